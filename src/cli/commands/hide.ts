import type { Command } from 'commander';
import { described } from '../help.ts';
import { tickItems } from '../ticks.ts';

export function define(command: Command): void {
  described(command, "Keep work, an event or a text's dates out of the lists", 'hide i42', 'hide i42 --undo')
    .argument('<ref...>', 'refs from `today` or `due`')
    .option('--undo', 'show it again')
    .action((refs: string[], options: { undo?: boolean }) => tickItems(refs, 'hidden', options));
}

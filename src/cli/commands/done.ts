import type { Command } from 'commander';
import { described } from '../help.ts';
import { tickItems } from '../ticks.ts';

export function define(command: Command): void {
  described(command, 'Tick off work, on this computer only', 'done i42', 'done i42 --undo')
    .argument('<ref...>', 'refs from `today` or `due`')
    .option('--undo', 'take the tick back')
    .action((refs: string[], options: { undo?: boolean }) => tickItems(refs, 'done', options));
}

import type { Command } from 'commander';
import { read } from '../../mcp/tools/read.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';

export function define(command: Command): void {
  described(command, 'Show any item in full', 'read i42', 'read i57 --section "page 4"')
    .argument('<ref>', 'as printed by the other commands')
    .option('--section <locator>', 'one page, slide or heading')
    .option('--version <n>', 'an earlier version', Number)
    .option('--json', 'print JSON')
    .action((ref: string, options: Options) => show(read, { ref, ...options }));
}

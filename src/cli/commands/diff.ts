import type { Command } from 'commander';
import { listChanges } from '../../mcp/tools/list-changes.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';

export function define(command: Command): void {
  described(command, 'Show what changed', 'diff --since 3d')
    .option('--since <when>', 'a date, yesterday or 3d')
    .option('--course <course>', 'a ref, code or name')
    .option('--json', 'print JSON')
    .action((options: Options) => show(listChanges, options));
}

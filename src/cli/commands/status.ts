import type { Command } from 'commander';
import { getStatus } from '../../mcp/tools/get-status.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';

export function define(command: Command): void {
  described(command, 'Show sign-ins, the last and next sync, and what could not be read', 'status')
    .option('--json', 'print JSON')
    .action((options: Options) => show(getStatus, options));
}

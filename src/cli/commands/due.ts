import type { Command } from 'commander';
import { listDeadlines } from '../../mcp/tools/list-deadlines.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';
import { wholeNumber } from '../whole-number.ts';

export function define(command: Command): void {
  described(command, 'Show what is due, and what is overdue', 'due', 'due --days 30 --course physics')
    .option('--days <n>', 'days ahead (default 14)', wholeNumber)
    .option('--from <date>', 'first day')
    .option('--to <date>', 'last day')
    .option('--course <course>', 'a ref, code or name')
    .option('--json', 'print JSON')
    .action((options: Options) => show(listDeadlines, options));
}

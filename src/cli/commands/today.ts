import type { Command } from 'commander';
import { getBriefing } from '../../mcp/tools/get-briefing.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';
import { wholeNumber } from '../whole-number.ts';

export function define(command: Command): void {
  described(command, 'Catch up: classes, what is due, exams, news and risks', 'today', 'today --since 1w')
    .option('--days <n>', 'days ahead (default 7)', wholeNumber)
    .option('--since <when>', 'news from a date, yesterday or 2w (default 3d)')
    .option('--course <course>', 'a ref, code or name')
    .option('--json', 'print JSON')
    .action((options: Options) => show(getBriefing, options));
}

import type { Command } from 'commander';
import { getGrades } from '../../mcp/tools/get-grades.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';

export function define(command: Command): void {
  described(command, 'Show released marks, weights and totals', 'grades', 'grades --course physics')
    .option('--course <course>', 'a ref, code or name')
    .option('--archived', 'include past courses')
    .option('--json', 'print JSON')
    .action((options: Options) => show(getGrades, options));
}

import type { Command } from 'commander';
import { search } from '../../mcp/tools/search.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';
import { wholeNumber } from '../whole-number.ts';

export function define(command: Command): void {
  described(
    command,
    'Search files, pages, announcements and all else',
    'search what is entropy',
    `search '"heat death"' --course physics`,
  )
    .argument('<query...>', 'words, a question, or a phrase in double quotes')
    .option('--course <course>', 'a ref, code or name')
    .option('--kind <kind>', 'such as file, page, assignment or announcement')
    .option('--limit <n>', 'how many passages to show', wholeNumber)
    .option('--json', 'print JSON')
    .action((words: string[], options: Options) => show(search, { query: words.join(' '), ...options }));
}

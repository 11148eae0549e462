import { type Command, Option } from 'commander';
import { read } from '../../mcp/tools/read.ts';
import { type Options, show } from '../ask.ts';
import { described } from '../help.ts';
import { wholeNumber } from '../whole-number.ts';

export function define(command: Command): void {
  described(command, 'Show any item in full', 'read i42', 'read i57 --section "page 4"')
    .argument('<ref>', 'as printed by the other commands')
    .option('--section <locator>', 'a page, slide, row or heading, or a range such as "pages 3-5"')
    .option('--version <n>', 'an earlier version', wholeNumber)
    .addOption(new Option('--ocr', 'recognise the text in the image of one page').conflicts('json'))
    .option('--json', 'print JSON')
    .action((ref: string, options: Options) => show(read, { ref, ...options }));
}

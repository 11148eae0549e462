import { mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { Command } from 'commander';
import { coverageLines } from '../../mcp/coverage/text.ts';
import { typedPath } from '../../model/typed-path.ts';
import { UserError } from '../../model/user-error.ts';
import { findHome, writePrivateFile } from '../../store/home.ts';
import { atDesk } from '../ask.ts';
import { openWithSystem } from '../dialogue.ts';
import { writingTo } from '../export/destination.ts';
import { described } from '../help.ts';
import { gatherOverview } from '../html/overview.ts';
import { GENERATOR } from '../html/page.ts';
import { reportPage } from '../html/report.ts';
import { printLines } from '../output.ts';

const FILE_NAME = 'report.html';

export function define(command: Command): void {
  described(command, 'Open a one-page overview in the browser', 'report', 'report --output ~/week.html')
    .option('--output <path>', 'write it to this file or folder, and do not open it')
    .option('--no-open', 'only write it')
    .action(async ({ output, open }: { output?: string; open: boolean }) => {
      const overview = await atDesk(gatherOverview);
      const place = output === undefined ? findHome() : typedPath(output);
      const path = await writingTo(place, () => save(place, reportPage(overview)));
      printLines([...coverageLines(overview.coverage, overview.view), `Wrote ${path}`]);
      if (open && output === undefined) openWithSystem(path);
    });
}

function save(place: string, page: string): string {
  const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory() ?? extname(place) === '';
  const path = isFolder ? join(place, FILE_NAME) : place;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !(stats.isFile() && (stats.size === 0 || readFileSync(path).includes(GENERATOR)))) {
    throw new UserError(
      `${path} is not a page that Coursepack wrote, so it was left alone. Choose another name.`,
    );
  }
  mkdirSync(dirname(path), { recursive: true });
  writePrivateFile(stats ? realpathSync(path) : path, page);
  return path;
}

import { mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { count } from '../../mcp/text/words.ts';
import { UserError } from '../../model/user-error.ts';
import { writePrivateFile } from '../../store/home.ts';
import type { Workspace } from '../../sync/run.ts';
import { findCalendarEntries } from './calendar-entries.ts';
import { writingTo } from './destination.ts';
import { calendarText, PRODUCT } from './icalendar.ts';

/** Writes every school's deadlines, classes and exams to one file. Gives the lines to show, coverage first. */
export async function exportCalendar(workspace: Workspace, place: string): Promise<string[]> {
  const { head, result } = await findCalendarEntries.answer({}, workspace);
  const text = calendarText(result.entries);
  const path = await writingTo(place, () => {
    const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory() ?? extname(place) === '';
    const file = isFolder ? join(place, 'coursepack.ics') : place;
    save(file, text);
    return file;
  });
  return [...head, `Wrote ${count(result.entries.length, 'entry', 'entries')} to ${path}`];
}

/** An unchanged file is left alone, so that a folder that syncs to a phone has nothing to do. */
function save(path: string, text: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  const before = stats?.isFile() ? readFileSync(path, 'utf8') : undefined;
  if (before === text) return;
  if (stats && before !== '' && !before?.includes(PRODUCT)) {
    throw new UserError(
      `${path} is not a calendar that Coursepack wrote, so it was left alone. Choose another name.`,
    );
  }
  mkdirSync(dirname(path), { recursive: true });
  writePrivateFile(stats ? realpathSync(path) : path, text);
}

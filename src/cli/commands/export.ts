import type { Command } from 'commander';
import * as z from 'zod';
import type { Settings } from '../../model/settings.ts';
import { typedPath } from '../../model/typed-path.ts';
import { findHome } from '../../store/home.ts';
import { updateSettings } from '../../store/settings-file.ts';
import { exportCalendar } from '../export/calendar.ts';
import { defineFilesExport } from '../export/files.ts';
import { described } from '../help.ts';
import { printLines } from '../output.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(
    command,
    'Write your calendar or your files out',
    'export calendar ~/courses.ics',
    'export files ~/Courses',
  );

  const calendar = command.command('calendar');
  described(
    calendar,
    'Write deadlines, classes and exams as one .ics file',
    'export calendar ~/courses.ics --refresh',
  )
    .argument('<path>', 'the file to write')
    .action((path: string) =>
      inOwnWorkspace(async (workspace) => printLines(await exportCalendar(workspace, typedPath(path)))),
    );
  offerRefresh(calendar, 'calendar');

  const files = command.command('files');
  defineFilesExport(files);
  offerRefresh(files, 'files');
}

/** The choice is saved only after the export has worked. */
function offerRefresh(command: Command, name: keyof Settings['export']): void {
  command
    .option('--refresh', 'do it again after every sync')
    .option('--no-refresh', 'stop doing so')
    .hook('postAction', () => {
      const { refresh, json } = command.opts<{ refresh?: boolean; json?: true }>();
      if (refresh === undefined) return;
      const path = typedPath(z.string().parse(command.args[0]));
      updateSettings(findHome(), 'export', { [name]: refresh ? path : undefined });
      if (!json) printLines([`It will ${refresh ? 'be' : 'no longer be'} refreshed after every sync.`]);
    });
}

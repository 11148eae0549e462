import { messageOf } from '../../model/user-error.ts';
import type { Workspace } from '../../sync/run.ts';
import { typedPath } from './destination.ts';

/** Brings the exports that the settings name up to date, and gives the failures, which never fail a sync. */
export async function refreshExports(workspace: Workspace): Promise<string[]> {
  const { calendar } = workspace.settings.export;
  const refreshes = {
    calendar:
      calendar &&
      (async () =>
        (await import('./calendar.ts')).exportCalendar(workspace, typedPath(calendar, workspace.home))),
  };
  const failures: string[] = [];
  for (const [name, refresh] of Object.entries(refreshes)) {
    if (!refresh) continue;
    await refresh().catch((error: unknown) =>
      failures.push(`The ${name} export was not refreshed. ${messageOf(error)}`),
    );
  }
  return failures;
}

import type { Settings } from '../../model/settings.ts';
import { typedPath } from '../../model/typed-path.ts';
import { messageOf } from '../../model/user-error.ts';
import type { Workspace } from '../../sync/run.ts';

type Export = (workspace: Workspace, path: string) => Promise<unknown>;

const EXPORTS: [keyof Settings['export'], () => Promise<Export>][] = [
  ['calendar', async () => (await import('./calendar.ts')).exportCalendar],
  ['files', async () => (await import('./files.ts')).exportFiles],
];

/** Brings the exports that the settings name up to date, and gives the failures, which never fail a sync. */
export async function refreshExports(workspace: Workspace): Promise<string[]> {
  const failures: string[] = [];
  for (const [name, load] of EXPORTS) {
    const path = workspace.settings.export[name];
    if (path === undefined) continue;
    try {
      const write = await load();
      await write(workspace, typedPath(path, workspace.home));
    } catch (error) {
      failures.push(`The ${name} export was not refreshed. ${messageOf(error)}`);
    }
  }
  return failures;
}

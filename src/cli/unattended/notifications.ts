import type { Settings } from '../../model/settings.ts';
import { messageOf } from '../../model/user-error.ts';
import { journalPosition } from '../../store/journal.ts';
import { getState, setState, type State, type Told } from '../../store/state.ts';
import type { Db } from '../../store/tables.ts';
import type { Workspace } from '../../sync/run.ts';
import { showNotification } from '../../sync/schedule/desktop.ts';
import { runExternal } from '../../sync/schedule/external.ts';
import { findNotices, type Notice } from './notices.ts';

/** A way to reach the student. `head` is the freshness and coverage behind the notice. */
type Channel = (notice: Notice, head: string[]) => Promise<void>;

function channelsIn({ notifications: { desktop, command } }: Settings): Map<string, Channel> {
  const channels = new Map<string, Channel>();
  if (desktop) {
    channels.set('desktop', async ({ title, brief }) => {
      if (brief.length > 0) await showNotification(title, brief.join('\n'));
    });
  }
  if (command) {
    channels.set('command', ({ title, report }, head) =>
      runExternal([command], {
        shell: true,
        input: `${[`${title}.`, ...head, ...report].join('\n')}\n`,
        env: { COURSEPACK_TITLE: title },
      }),
    );
  }
  return channels;
}

/** Comes before a sync: a channel that has just been switched on starts from here, not from the whole history. */
export async function openChannels({ db, settings }: Workspace): Promise<void> {
  const start = { position: await journalPosition(db), reminded: [] };
  const names = [...channelsIn(settings).keys()];
  await updateTold(db, (all) => Object.fromEntries(names.map((name) => [name, all[name] ?? start])));
}

/** Delivers what each channel still owes, and gives the failures. What failed is tried again on the next run. */
export async function notify(workspace: Workspace): Promise<string[]> {
  const { db, settings } = workspace;
  const failures: string[] = [];
  for (const [name, deliver] of channelsIn(settings)) {
    try {
      const told = (await getState(db, 'told'))?.[name];
      if (!told) continue;
      const { head, result } = await findNotices.answer({ told }, workspace);
      for (const notice of result.notices) {
        await deliver(notice, head);
        await updateTold(db, (all) => ({ ...all, [name]: { ...told, ...all[name], ...notice.told } }));
      }
    } catch (error) {
      failures.push(`Notifying by ${name} failed. ${messageOf(error)}`);
    }
  }
  return failures;
}

/** The student has watched the journal go from `since` to `position`, and needs no notification of that. */
export function markWatched(db: Db, since: number, position: number): Promise<void> {
  const caughtUp = (told: Told): Told => (told.position >= since ? { ...told, position } : told);
  return updateTold(db, (all) =>
    Object.fromEntries(Object.entries(all).map(([name, told]) => [name, caughtUp(told)])),
  );
}

function updateTold(db: Db, update: (all: State['told']) => State['told']): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await setState(transaction, 'told', update((await getState(transaction, 'told')) ?? {}));
  });
}

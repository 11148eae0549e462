import { type Account, loadMemory } from '../store/accounts.ts';
import type { Workspace } from '../sync/run.ts';
import { openSession } from '../sync/session.ts';
import type { Connection } from '../sync/source.ts';

/** Signs in as a sync would, for one question to the school. Nothing is stored but the newest cookies. */
export async function askSchool<T>(
  workspace: Workspace,
  account: Account,
  question: (connection: Connection) => Promise<T>,
): Promise<T> {
  const session = await openSession(workspace, account, await workspace.loadSource(account.source), {
    depth: 'quick',
    signal: new AbortController().signal,
    memory: await loadMemory(workspace.db, account.id),
    known: () => Promise.resolve(new Map()),
  });
  try {
    return await question(session.connection);
  } finally {
    await session.keepCredential();
  }
}

import { MINUTE } from '../../model/when.ts';
import { type Account, loadMemory, problemColumns, updateAccount } from '../../store/accounts.ts';
import type { Workspace } from '../run.ts';
import { openSession } from '../session.ts';
import { problemOf, stopsAccount } from '../source-error.ts';

/** Half of the shortest idle limit that a school is known to have. */
export const KEEP_ALIVE_EVERY = 5 * MINUTE;

/** Asks the school who we are, so that it does not end the sign-in as idle. Stops `limit` after the student signed in. */
export async function keepAlive(
  workspace: Workspace,
  account: Account,
  { limit, signal }: { limit: number; signal: AbortSignal },
): Promise<void> {
  const { db, vault, now } = workspace;
  if (account.problem_code && stopsAccount({ code: account.problem_code, cause: '' })) return;
  try {
    const { cookies = [], signedInAt = -Infinity } = (await vault.load(account.name)) ?? {};
    if (cookies.length === 0 || Math.abs(now - signedInAt) > limit) return;
    const session = await openSession(workspace, account, await workspace.loadSource(account.source), {
      depth: 'quick',
      memory: await loadMemory(db, account.id),
      known: () => Promise.resolve(new Map<never, never>()),
      signal,
    });
    await session.keepCredential();
  } catch (error) {
    const problem = problemOf(error);
    if (stopsAccount(problem)) await updateAccount(db, account.id, problemColumns(problem));
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { ProblemCode } from '../../model/listing.ts';
import { HOUR, type Instant, MINUTE } from '../../model/when.ts';
import { type Account, activeAccounts, updateAccount } from '../../store/accounts.ts';
import { sync } from '../engine.ts';
import type { AccountReport } from '../report.ts';
import type { Workspace } from '../run.ts';

/** Quizzes and discussions are among the slow resources, and their dates go stale in a day. */
const SLOW_EVERY = 6 * HOUR;
const LONGEST_REST = 8 * HOUR;
/** Faults on this side of the network. Trying again costs the school nothing. */
const LOCAL_PROBLEMS: (ProblemCode | null)[] = ['unreachable', 'interrupted', 'keychain-locked'];
/** A computer that has just woken takes a moment to get online. In multiples of the setting sync.retryDelayMs. */
const OFFLINE_WAITS = [15, 60];

export interface Turn {
  everyMinutes: number;
  signal?: AbortSignal;
}

export interface AccountTurn extends AccountReport {
  /** It is backing off, so only its feed was read. */
  rested: boolean;
}

/** Whether to leave the account's sign-in alone this turn. The wait doubles with each failure, and a login ends it. */
function isResting(
  { failures, attempted_at, problem_code }: Pick<Account, 'failures' | 'attempted_at' | 'problem_code'>,
  now: Instant,
  everyMinutes: number,
): boolean {
  if (failures < 2 || attempted_at === null || LOCAL_PROBLEMS.includes(problem_code)) return false;
  const every = everyMinutes * MINUTE;
  const age = now - attempted_at;
  return age >= 0 && age < toNearestTurn(Math.min(every * 2 ** (failures - 1), LONGEST_REST), every);
}

/** A sync that nobody asked for just now: it spares failing accounts and slow resources, and waits for the network. */
export async function politeSync(
  workspace: Workspace,
  { everyMinutes, signal }: Turn,
): Promise<AccountTurn[]> {
  const { db, now, settings } = workspace;
  const slowEvery = toNearestTurn(SLOW_EVERY, everyMinutes * MINUTE);
  let accounts = await activeAccounts(db);
  const resting = accounts.filter((account) => isResting(account, now, everyMinutes));
  const turns = new Map<string, AccountTurn>();

  for (const wait of [0, ...OFFLINE_WAITS]) {
    if (accounts.length === 0) break;
    const isStopped = await sleep(wait * settings.sync.retryDelayMs, false, { signal }).catch(() => true);
    if (isStopped) break;
    const report = await sync(workspace, {
      accounts,
      resting: resting.map(({ id }) => id),
      slowEvery,
      signal,
    });
    for (const each of report.accounts) {
      turns.set(each.name, { ...each, rested: resting.some(({ name }) => name === each.name) });
    }
    for (const { id, name, failures } of accounts) {
      // Hours offline must not lengthen the rest that follows a later fault of the school's.
      if (LOCAL_PROBLEMS.includes(turns.get(name)?.problem?.code ?? null))
        await updateAccount(db, id, { failures });
    }
    accounts = accounts.filter(({ name }) => turns.get(name)?.problem?.code === 'unreachable');
  }
  return [...turns.values()];
}

/** Turns come a little early or late, so a wait that ends on a turn must not depend on which. */
function toNearestTurn(wait: number, every: number): number {
  return wait - every / 2;
}

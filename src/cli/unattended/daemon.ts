import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { schedule } from 'node-cron';
import { type Clock, systemClock } from '../../model/clock.ts';
import { messageOf, UserError } from '../../model/user-error.ts';
import { type Instant, MINUTE } from '../../model/when.ts';
import { accountNamed, activeAccounts } from '../../store/accounts.ts';
import { tryLock } from '../../store/lock.ts';
import { getState, setState } from '../../store/state.ts';
import type { Workspace } from '../../sync/run.ts';
import { KEEP_ALIVE_EVERY, keepAlive } from '../../sync/schedule/keep-alive.ts';
import { logLine } from '../../sync/schedule/log.ts';
import { JITTER_MINUTES } from '../../sync/schedule/plan.ts';
import { DAEMON } from '../../sync/schedule/timer.ts';
import { inWorkspace } from '../../sync/workspace.ts';
import { runUnattended } from './run.ts';

export interface DaemonOptions {
  home: string;
  everyMinutes: number;
  /** Whose sign-ins to keep from idling out, and for how many milliseconds after each. */
  keepAlive: { accounts: string[]; limit: number };
  signal: AbortSignal;
  say(line: string): void;
}

/** Syncs at once, and then at intervals until the signal. */
export async function runDaemon(options: DaemonOptions): Promise<void> {
  const { home, signal } = options;
  const inHome = (work: (workspace: Workspace) => Promise<void>): Promise<void> =>
    inWorkspace({ home, now: systemClock() }, work);
  await inHome(async ({ db }) => {
    const accounts = await activeAccounts(db);
    for (const name of options.keepAlive.accounts) accountNamed(accounts, name);
  });
  const lock = await tryLock(home, DAEMON);
  if (!lock)
    throw new UserError('A daemon is already running for this store. `coursepack schedule status` shows it.');
  try {
    await everyMinute(daemonTick(options, systemClock), signal);
    await inHome(async ({ db }) => {
      if ((await getState(db, 'timer'))?.kind === DAEMON) await setState(db, 'timer', undefined);
    });
  } finally {
    lock.release();
  }
}

/** Gives a function that does whatever is due by the wall clock, so that a turn missed in sleep is made up at once. */
export function daemonTick(options: DaemonOptions, clock: Clock): () => Promise<void> {
  const { home, everyMinutes, signal } = options;
  const { accounts: names, limit } = options.keepAlive;
  let [syncedAt, touchedAt, jitter] = [-Infinity, -Infinity, 0];

  // The store, settings and credentials are opened afresh each time, so changes to them need no restart.
  async function act(now: Instant): Promise<void> {
    const isDue = (last: Instant, wait: number): boolean => now < last || now - last >= wait;
    if (isDue(syncedAt, everyMinutes * MINUTE + jitter)) {
      syncedAt = touchedAt = now;
      jitter = randomInt(JITTER_MINUTES * MINUTE);
      await inWorkspace({ home, now }, (workspace) => register(workspace, everyMinutes));
      options.say(logLine(now, await runUnattended({ home, now, everyMinutes, signal })));
    } else if (names.length > 0 && isDue(touchedAt, KEEP_ALIVE_EVERY)) {
      touchedAt = now;
      await inWorkspace({ home, now }, async (workspace) => {
        const accounts = await activeAccounts(workspace.db);
        for (const name of names) await keepAlive(workspace, accountNamed(accounts, name), { limit, signal });
      });
    }
  }
  return () =>
    act(clock()).catch((error: unknown) => options.say(logLine(clock(), `Failed: ${messageOf(error)}`)));
}

/** An installed timer keeps its place, as it will still be there when the daemon has gone. */
async function register({ db, now }: Workspace, everyMinutes: number): Promise<void> {
  const { kind = DAEMON } = (await getState(db, 'timer')) ?? {};
  if (kind === DAEMON) await setState(db, 'timer', { kind, everyMinutes, installedAt: now });
}

/** Ends after the signal, once the work in hand has ended. */
async function everyMinute(tick: () => Promise<void>, signal: AbortSignal): Promise<void> {
  let work: Promise<void> | undefined;
  let tickedAt = Date.now();
  function begin(): void {
    tickedAt = Date.now();
    work ??= tick().finally(() => (work = undefined));
  }
  const task = schedule(`${randomInt(60)} * * * * *`, begin, {
    missedExecutionTolerance: MINUTE,
    suppressMissedWarning: true,
  });
  // When the clock is set back, node-cron waits for it to return to where it was.
  const clockWatch = setInterval(() => {
    if (Date.now() >= tickedAt) return;
    void task.stop();
    void task.start();
  }, MINUTE);

  begin();
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(clockWatch);
  await task.destroy();
  await work;
}

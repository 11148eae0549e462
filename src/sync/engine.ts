import { setMaxListeners } from 'node:events';
import type { Depth } from '../model/run.ts';
import { UserError } from '../model/user-error.ts';
import { MINUTE } from '../model/when.ts';
import type { Account } from '../store/accounts.ts';
import { journalPosition } from '../store/journal.ts';
import { tryLock } from '../store/lock.ts';
import { endRun, startRun } from '../store/runs.ts';
import { compactIndex } from '../store/search/passages.ts';
import { syncAccount } from './account-sync.ts';
import { withIntake } from './files/intake.ts';
import { recordMentions } from './mentions/record.ts';
import { overallOutcome, type SyncReport } from './report.ts';
import type { Run, Workspace } from './run.ts';
import { SourceError } from './source-error.ts';

export interface SyncOptions extends Partial<Pick<Run, 'slowEvery' | 'resting' | 'progress' | 'signal'>> {
  accounts: Account[];
  depth?: Depth;
}

export class AlreadySyncingError extends UserError {
  constructor() {
    super('Another sync is running. It will finish by itself; `coursepack status` shows how far it has got.');
  }
}

/** Runs `work` with no sync beside it. Whatever adds or deletes stored files must. */
export async function exclusively<T>(home: string, work: () => Promise<T>): Promise<T> {
  const lock = await tryLock(home);
  if (!lock) throw new AlreadySyncingError();
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** Reads the accounts side by side. Only one sync runs at a time, and it may be killed at any point. */
export function sync(workspace: Workspace, options: SyncOptions): Promise<SyncReport> {
  return exclusively(workspace.home, () => syncAll(workspace, options));
}

async function syncAll(workspace: Workspace, options: SyncOptions): Promise<SyncReport> {
  const { db, now, settings } = workspace;
  const { accounts, depth = 'normal', slowEvery, resting, progress = () => undefined } = options;
  const { signal, dispose } = interruption(settings.sync.deadlineMinutes, options.signal);
  try {
    const startedAt = performance.now();
    const since = await journalPosition(db);
    const run: Run = {
      ...workspace,
      id: await startRun(db, depth, now),
      depth,
      slowEvery,
      resting,
      progress,
      signal,
    };
    const reports = await withIntake(run, async (intake) => {
      const syncs = accounts.map((account) => syncAccount(run, account, intake));
      // The lock must outlast every account, even where one of them has hit a full disk.
      await Promise.allSettled(syncs);
      return Promise.all(syncs);
    });
    await recordMentions(run);
    const reached = overallOutcome(reports);
    // It may have been stopped after the last download, with files still to read.
    const outcome = reached === 'complete' && signal.aborted ? 'partial' : reached;
    await compactIndex(db);
    await endRun(db, run.id, outcome, now + Math.round(performance.now() - startedAt));
    return { outcome, accounts: reports, since };
  } finally {
    dispose();
  }
}

function interruption(minutes: number, outer?: AbortSignal): { signal: AbortSignal; dispose: () => void } {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = (cause: string): void => controller.abort(new SourceError('interrupted', cause));
  const onAbort = (): void => stop('The sync was stopped before it finished.');
  const timer = setTimeout(stop, minutes * MINUTE, `The sync reached its limit of ${minutes} minutes.`);
  if (outer?.aborted) onAbort();
  outer?.addEventListener('abort', onAbort);
  return {
    signal: controller.signal,
    dispose() {
      clearTimeout(timer);
      outer?.removeEventListener('abort', onAbort);
    },
  };
}

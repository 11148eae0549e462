import { setTimeout as sleep } from 'node:timers/promises';
import { newsLines } from '../mcp/changes/text.ts';
import { fixFor } from '../mcp/coverage/fixes.ts';
import type { Gap } from '../mcp/coverage/gaps.ts';
import { gapLine } from '../mcp/coverage/text.ts';
import { Desk } from '../mcp/desk.ts';
import { count } from '../mcp/text/words.ts';
import { listChanges, markerAt } from '../mcp/tools/list-changes.ts';
import { AlreadySyncingError, sync, type SyncOptions } from '../sync/engine.ts';
import type { SyncReport } from '../sync/report.ts';
import type { Workspace } from '../sync/run.ts';
import { EXIT } from './exit-codes.ts';
import { refreshExports } from './export/refresh.ts';
import { printJson, printLines } from './output.ts';
import { progressDisplay } from './progress.ts';
import { untilStopped } from './stop-signal.ts';
import { markWatched } from './unattended/notifications.ts';

const VERDICTS = {
  complete: 'Sync complete',
  partial: 'Sync partly done',
  failed: 'Sync failed',
  'sign-in-needed': 'Sign-in needed',
};
const LOCK_POLL = 500;

/** A sync that someone is watching: with progress, Ctrl-C, and a summary of changes and gaps. Gives the exit code. */
export async function watchedSync(
  workspace: Workspace,
  options: SyncOptions & { json?: boolean },
): Promise<number> {
  const display = progressDisplay();
  const startedAt = performance.now();
  const report = await untilStopped((signal) =>
    syncInTurn(workspace, { ...options, progress: display.update, signal }),
  ).finally(display.clear);
  const elapsed = Math.round(performance.now() - startedAt);
  const afterwards = { ...workspace, now: workspace.now + elapsed };

  const desk = new Desk(workspace.home, () => afterwards.now);
  const { coverage, result } = await desk
    .ask(listChanges, { since: markerAt(report.since) })
    .finally(() => desk.close());
  const gaps = [...coverage.gaps, ...downloadGaps(report)];
  if (options.json) {
    const accounts = report.accounts.map(({ name, outcome }) => ({ name, outcome }));
    printJson({
      outcome: report.outcome,
      accounts,
      coverage: { ...coverage, gaps },
      changes: result.changes,
    });
  } else {
    const isFirst = options.accounts.every(({ signed_in_at }) => signed_in_at === null);
    const news = isFirst
      ? 'This first import is the baseline for changes.'
      : `${count(result.changes.length, 'change')} found.`;
    printLines([
      `${VERDICTS[report.outcome]} after ${(elapsed / 1000).toFixed(1)} s.${report.outcome === 'complete' || result.changes.length > 0 ? ` ${news}` : ''}`,
      ...gaps.map((gap) => gapLine(gap, afterwards)),
      ...newsLines(result.changes, afterwards),
    ]);
    await markWatched(workspace.db, report.since, result.position);
  }
  for (const failure of await refreshExports(afterwards)) console.error(failure);
  return EXIT[report.outcome];
}

/** Downloads belong to no scope, so the coverage does not have them. One gap for each account and cause. */
function downloadGaps({ accounts }: SyncReport): Gap[] {
  const gaps = accounts.flatMap(({ name: account, gaps }) =>
    gaps
      .filter(({ part }) => part === 'downloads')
      .map(({ problem }) => ({
        ...problem,
        account,
        places: [{ resource: 'downloads' }],
        fix: fixFor(problem.code, account),
      })),
  );
  return [...new Map(gaps.map((gap) => [`${gap.account} ${gap.cause}`, gap])).values()];
}

/** A timer may be in the middle of a sync, and the student cannot know that, so this one waits for it. */
async function syncInTurn(workspace: Workspace, options: SyncOptions): Promise<SyncReport> {
  for (let waited = 0; ; waited += LOCK_POLL) {
    try {
      return await sync({ ...workspace, now: workspace.now + waited }, options);
    } catch (error) {
      if (!(error instanceof AlreadySyncingError) || options.signal?.aborted) throw error;
      if (waited === 0) console.error('Another sync is running. Waiting for it; Ctrl-C gives up.');
      await sleep(LOCK_POLL);
    }
  }
}

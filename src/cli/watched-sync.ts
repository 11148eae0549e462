import { newsLines } from '../mcp/changes/text.ts';
import { gapLine } from '../mcp/coverage/text.ts';
import { Desk } from '../mcp/desk.ts';
import { count } from '../mcp/text/words.ts';
import { listChanges, markerAt } from '../mcp/tools/list-changes.ts';
import { sync, type SyncOptions } from '../sync/engine.ts';
import type { Workspace } from '../sync/run.ts';
import { EXIT } from './exit-codes.ts';
import { printJson, printLines } from './output.ts';
import { progressDisplay } from './progress.ts';

const VERDICTS = {
  complete: 'Sync complete',
  partial: 'Sync partly done',
  failed: 'Sync failed',
  'sign-in-needed': 'Sign-in needed',
};

/** A sync that someone is watching: with progress, Ctrl-C, and a summary of changes and gaps. Gives the exit code. */
export async function watchedSync(
  workspace: Workspace,
  options: SyncOptions & { json?: boolean },
): Promise<number> {
  const display = progressDisplay();
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  // A second Ctrl-C finds no listener and ends the process at once, which the store also survives.
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const startedAt = performance.now();
  const report = await sync(workspace, { ...options, progress: display.update, signal: stop.signal }).finally(
    () => {
      process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
      display.clear();
    },
  );
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);

  const desk = new Desk(workspace.home, () => workspace.now);
  const { coverage, result } = await desk
    .ask(listChanges, { since: markerAt(report.since) })
    .finally(() => desk.close());
  if (options.json) {
    const accounts = report.accounts.map(({ name, outcome }) => ({ name, outcome }));
    printJson({ outcome: report.outcome, accounts, coverage, changes: result.changes });
  } else {
    const isFirst = options.accounts.every(({ signed_in_at }) => signed_in_at === null);
    const news = isFirst
      ? 'This first import is the baseline for changes.'
      : `${count(result.changes.length, 'change')} found.`;
    printLines([
      `${VERDICTS[report.outcome]} after ${seconds} s.${report.outcome === 'complete' || result.changes.length > 0 ? ` ${news}` : ''}`,
      ...coverage.gaps.map((gap) => gapLine(gap, workspace)),
      ...newsLines(result.changes, workspace),
    ]);
  }
  return EXIT[report.outcome];
}

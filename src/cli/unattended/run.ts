import { existsSync } from 'node:fs';
import { count, joined } from '../../mcp/text/words.ts';
import { systemClock } from '../../model/clock.ts';
import { messageOf } from '../../model/user-error.ts';
import type { Instant } from '../../model/when.ts';
import { tryLock } from '../../store/lock.ts';
import { explainStoreFault } from '../../store/open.ts';
import { getState, setState } from '../../store/state.ts';
import { AlreadySyncingError } from '../../sync/engine.ts';
import { isFailure } from '../../sync/report.ts';
import type { Workspace } from '../../sync/run.ts';
import { HOURLY } from '../../sync/schedule/interval.ts';
import { appendToLog } from '../../sync/schedule/log.ts';
import { type AccountTurn, politeSync, type Turn } from '../../sync/schedule/polite-sync.ts';
import { inWorkspace } from '../../sync/workspace.ts';
import { refreshExports } from '../export/refresh.ts';
import { notify, openChannels } from './notifications.ts';

export interface UnattendedOptions extends Partial<Turn> {
  home: string;
  now?: Instant;
}

const BUSY = 'Skipped: another sync is running.';

/**
 * One turn of a timer: sync politely, refresh the exports, notify, and log. Gives the summary that it logged.
 * It prints nothing and starts no other Node. A school's fault is part of the summary; only our own are thrown.
 */
export async function runUnattended(options: UnattendedOptions): Promise<string> {
  const { home, now = systemClock(), everyMinutes = HOURLY, signal } = options;
  try {
    const summary = await inWorkspace({ home, now }, (workspace) =>
      takeTurn(workspace, { everyMinutes, signal }),
    );
    appendToLog(home, now, summary);
    return summary;
  } catch (error) {
    const fault = explainStoreFault(error, home);
    if (existsSync(home)) appendToLog(home, now, `Failed: ${messageOf(fault)}`);
    throw fault;
  }
}

async function takeTurn(workspace: Workspace, turn: Turn): Promise<string> {
  const { db, home, now } = workspace;
  // It outlasts the sync's own lock, so that a timer and a daemon never both send one notification.
  const lock = await tryLock(home, 'unattended');
  if (!lock) return BUSY;
  const record = (summary: string): Promise<void> => setState(db, 'lastUnattended', { at: now, summary });
  try {
    const timer = await getState(db, 'timer');
    if (timer) await setState(db, 'timer', { ...timer, firedAt: now });
    await record('Started, and has not finished.');
    const summary = await syncAndTell(workspace, turn);
    await record(summary);
    return summary;
  } finally {
    lock.release();
  }
}

async function syncAndTell(workspace: Workspace, turn: Turn): Promise<string> {
  await openChannels(workspace);
  try {
    const accounts = await politeSync(workspace, turn);
    const faults = turn.signal?.aborted
      ? []
      : [...(await notify(workspace)), ...(await refreshExports(workspace))];
    return [`${accounts.map(accountText).join('; ') || 'Nothing was synced'}.`, ...faults].join(' ');
  } catch (error) {
    if (error instanceof AlreadySyncingError) return BUSY;
    throw error;
  }
}

function accountText({ name, outcome, problem, gaps, rested }: AccountTurn): string {
  const failed = gaps.filter(isFailure).length;
  return joined(
    [
      `${name}: ${problem?.code ?? outcome}`,
      !problem && failed > 0 && count(failed, 'gap'),
      rested && 'backing off',
    ],
    ', ',
  );
}

import { runUnattended } from '../cli/unattended/run.ts';
import { systemClock } from '../model/clock.ts';
import { HOUR, type Instant } from '../model/when.ts';
import { activeAccounts } from '../store/accounts.ts';
import { lastRun } from '../store/runs.ts';
import { getState, isOverdue } from '../store/state.ts';
import type { Workspace } from '../sync/run.ts';
import { inWorkspace } from '../sync/workspace.ts';
import { applyForm } from './form-entries.ts';
import type { Form } from './form.ts';

export interface Turn {
  home: string;
  form: Form;
  /** The first since this copy started, when its form is the newest there is. */
  isFirst: boolean;
}

/** Acts on what is new in the form, and syncs if that is due. */
export async function takeTurn({ home, form, isFirst }: Turn, now: Instant = systemClock()): Promise<void> {
  const shouldSync = await inWorkspace({ home, now, create: true }, async (workspace) => {
    const isChanged = await applyForm(workspace, form, isFirst);
    return isChanged || isDue(workspace);
  });
  if (shouldSync) await runUnattended({ home, now });
}

/** By the store's own record, so that restarts, other copies and syncs in a terminal all count. */
async function isDue({ db, now }: Workspace): Promise<boolean> {
  const accounts = await activeAccounts(db);
  if (accounts.length === 0) return false;
  if (accounts.some(({ attempted_at }) => attempted_at === null)) return true;
  const [run, timer] = [await lastRun(db), await getState(db, 'timer')];
  // A timer can do more: it opens the keychain, renews sign-ins and runs OCR.
  if (timer && !isOverdue(timer, now)) return false;
  return !run?.outcome || now < run.started_at || now - run.started_at >= HOUR;
}

import { systemClock } from '../model/clock.ts';
import { findHome } from '../store/home.ts';
import type { Workspace } from '../sync/run.ts';
import { inWorkspace } from '../sync/workspace.ts';

/** The student's own workspace, now. Only a command that adds something may `create` the store. */
export function inOwnWorkspace<T>(
  work: (workspace: Workspace) => Promise<T>,
  { create = false } = {},
): Promise<T> {
  return inWorkspace({ home: findHome(), now: systemClock(), create }, work);
}

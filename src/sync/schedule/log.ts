import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Instant } from '../../model/when.ts';

const LARGEST_LOG = 128 * 1024;

export const logPath = (home: string): string => join(home, 'schedule.log');

export function logLine(at: Instant, text: string): string {
  return `${new Date(at).toISOString().slice(0, 19)}Z ${text.replace(/[\s\p{Cc}]+/gu, ' ')}`;
}

/** A full log takes the place of the one before it, so there are never more than two. */
export function appendToLog(home: string, at: Instant, text: string): void {
  const path = logPath(home);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG) renameSync(path, `${path}.1`);
  appendFileSync(path, `${logLine(at, text)}\n`, { mode: 0o600 });
}

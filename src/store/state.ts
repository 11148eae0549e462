import type { FormRecord } from '../model/extension.ts';
import { type Instant, MINUTE, type When } from '../model/when.ts';
import { fromJson, toJson } from './json.ts';
import type { Db } from './tables.ts';

/** Single facts that belong to no account. */
export interface State {
  /** The journal position up to which `diff` has shown the student everything. */
  lastLooked: number;
  lastLookedAt: Instant;
  /** Present while a timer or the daemon is meant to be running. */
  timer: Timer;
  /** How the newest unattended run went. */
  lastUnattended: { at: Instant; summary: string };
  /** One entry for each way of notifying that is switched on. */
  told: Record<string, Told>;
  /** What the Claude Desktop extension has made of its settings form. */
  form: FormRecord;
}

export interface Timer {
  /** A scheduler's name, or `daemon`. */
  kind: string;
  everyMinutes: number;
  installedAt: Instant;
  firedAt?: Instant;
  /** What the scheduler was told to run. */
  command?: string[];
}

/** What the student has been notified of, so that nothing is said twice. */
export interface Told {
  /** In the journal. */
  position: number;
  reminded: { ref: string; when: When }[];
  signInAt?: Instant;
}

export function nextFiring({ firedAt, installedAt, everyMinutes }: Timer): Instant {
  return (firedAt ?? installedAt) + everyMinutes * MINUTE;
}

/** A timer may be late by its jitter and by one missed turn, as after a short sleep. */
export function isOverdue(timer: Timer, now: Instant): boolean {
  return now - nextFiring(timer) > (timer.everyMinutes + 15) * MINUTE;
}

export async function getState<K extends keyof State>(db: Db, key: K): Promise<State[K] | undefined> {
  const row = await db.selectFrom('state').select('value').where('key', '=', key).executeTakeFirst();
  return row && fromJson<State[K]>(row.value);
}

export async function setState<K extends keyof State>(
  db: Db,
  key: K,
  value: State[K] | undefined,
): Promise<void> {
  if (value === undefined) await db.deleteFrom('state').where('key', '=', key).execute();
  else
    await db
      .replaceInto('state')
      .values({ key, value: toJson(value) })
      .execute();
}

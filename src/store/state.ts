import type { Instant } from '../model/when.ts';
import { fromJson, toJson } from './json.ts';
import type { Db } from './tables.ts';

/** Single facts that belong to no account. */
export interface State {
  /** The journal position up to which `diff` has shown the student everything. */
  lastLooked: number;
  /** Present while a timer or the daemon is meant to be running. */
  timer: { kind: string; everyMinutes: number; installedAt: Instant; firedAt?: Instant };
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

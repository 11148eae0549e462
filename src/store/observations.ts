import { sql } from 'kysely';
import type { ItemKey, Observation } from '../model/item.ts';
import type { Sighting } from '../model/merge.ts';
import { itemByKey, updateItem } from './items.ts';
import { fromJson, toJson } from './json.ts';
import type { Db, Flag } from './tables.ts';

/** Enough of a stored observation to tell whether a listing changes it. */
export interface Fingerprint {
  item_id: number;
  key: string;
  course_id: number | null;
  contested: Flag;
  state: Sighting['state'];
  hash: string;
}

export function fingerprintsOf(db: Db, scopeId: number): Promise<Fingerprint[]> {
  return db
    .selectFrom('observations')
    .innerJoin('items', 'items.id', 'item_id')
    .select(['item_id', 'key', 'course_id', 'contested', 'state', 'observations.hash'])
    .where('scope_id', '=', scopeId)
    .execute();
}

/** What the scope holds now, by key. */
export async function observationsOf(db: Db, scopeId: number): Promise<Map<string, Observation>> {
  const rows = await db
    .selectFrom('observations')
    .select('data')
    .where('scope_id', '=', scopeId)
    .where('state', '!=', 'gone')
    .execute();
  return new Map(rows.map(({ data }) => fromJson(data)).map((observation) => [observation.key, observation]));
}

export interface StoredSighting extends Sighting {
  scopeId: number;
}

export async function sightingsOf(db: Db, itemId: number): Promise<StoredSighting[]> {
  const rows = await db
    .selectFrom('observations')
    .innerJoin('scopes', 'scopes.id', 'scope_id')
    .select(['scope_id', 'data', 'observations.state', 'changed_run', 'complete_run', 'retired'])
    .where('item_id', '=', itemId)
    .orderBy('scope_id')
    .execute();
  return rows.map((row) => ({
    scopeId: row.scope_id,
    observation: fromJson(row.data),
    // A retired scope is never read again, so it must not keep an item visible for good.
    state: row.retired && row.state === 'seen' ? 'aged' : row.state,
    changedRun: row.changed_run,
    readRun: Math.max(row.changed_run, row.complete_run ?? 0),
  }));
}

export async function saveObservation(
  db: Db,
  place: { scope_id: number; item_id: number },
  { observation, hash, run }: { observation: Observation; hash: string; run: number },
): Promise<void> {
  await db
    .replaceInto('observations')
    .values({ ...place, state: 'seen', hash, changed_run: run, data: toJson(observation) })
    .execute();
}

/** Corrects what a scope holds. Its hash then matches no listing, so the scope's next read has the last word. */
export async function amendObservation(
  db: Db,
  { scope_id, item_id }: { scope_id: number; item_id: number },
  observation: Observation,
): Promise<void> {
  await db
    .updateTable('observations')
    .set({ data: toJson(observation), hash: '' })
    .where('scope_id', '=', scope_id)
    .where('item_id', '=', item_id)
    .execute();
}

/** Moves an item, with its ref and history, to a key that no other item has. */
export async function rekey(db: Db, accountId: number, from: ItemKey, to: ItemKey): Promise<void> {
  await db.transaction().execute(async (db) => {
    const [item, other] = await Promise.all([from, to].map((key) => itemByKey(db, accountId, key)));
    if (!item || other) return;
    await updateItem(db, item.id, { key: to });
    await db
      .updateTable('observations')
      .set({ data: sql`json_set(data, '$.key', ${to})` })
      .where('item_id', '=', item.id)
      .execute();
  });
}

export async function setObservationState(
  db: Db,
  { scope_id, item_id }: { scope_id: number; item_id: number },
  state: Sighting['state'],
): Promise<void> {
  await db
    .updateTable('observations')
    .set({ state })
    .where('scope_id', '=', scope_id)
    .where('item_id', '=', item_id)
    .execute();
}

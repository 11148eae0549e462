import { CompiledQuery } from 'kysely';
import type { Db } from '../tables.ts';

/**
 * What a remembered query reads. `lists` are accounts, courses, scopes and every item but a file. Triggers stamp
 * those, so that they stay remembered while a sync spends minutes on files.
 */
type Basis = 'store' | 'lists';

/** Each moves when its part is written to. */
type Stamps = Record<Basis, string>;

/** `data_version` moves when another connection writes, and `total_changes` when this one does. */
const STAMPS = CompiledQuery.raw(`
  select data_version || ' ' || total_changes() as store, cast(stamp as text) as lists
  from pragma_data_version, lists_stamp`);

const snapshots = new WeakMap<Db, { reader: Db; stamps?: Stamps }>();

/** Runs `work` on the store as it stands, whatever a sync writes meanwhile. `work` only reads. */
export function onSnapshot<T>(reader: Db, work: (db: Db) => Promise<T>): Promise<T> {
  return reader.transaction().execute(async (snapshot) => {
    const { rows } = await snapshot.executeQuery<Stamps>(STAMPS);
    snapshots.set(snapshot, { reader, stamps: rows[0] });
    return work(snapshot);
  });
}

/**
 * For facts that many questions start from. On snapshots, the query runs once until its basis is next written to.
 * Its callers then share one result, which they must not change.
 */
export function remembered<Args extends unknown[], T>(
  query: (db: Db, ...args: Args) => Promise<T>,
  basis: Basis = 'store',
): (db: Db, ...args: Args) => Promise<T> {
  const byReader = new WeakMap<Db, { stamp: string; results: Map<string, { result: T }> }>();
  return async (db, ...args) => {
    const { reader, stamps } = snapshots.get(db) ?? {};
    if (!reader || !stamps) return query(db, ...args);
    let memory = byReader.get(reader);
    if (memory?.stamp !== stamps[basis])
      byReader.set(reader, (memory = { stamp: stamps[basis], results: new Map() }));
    const key = JSON.stringify(args);
    const known = memory.results.get(key) ?? { result: await query(db, ...args) };
    memory.results.set(key, known);
    return known.result;
  };
}

import { CompiledQuery } from 'kysely';
import type { Db } from '../tables.ts';

/** The store between two writes. */
interface Edition {
  version?: string;
}

/** The first number moves when another connection writes, and the second when this one does. */
const VERSION = CompiledQuery.raw(
  "select data_version || ' ' || total_changes() as version from pragma_data_version",
);

const latestOfReader = new WeakMap<Db, Edition>();
const editionOfSnapshot = new WeakMap<Db, Edition>();

/** Runs `work` on the store as it stands, whatever a sync writes meanwhile. `work` only reads. */
export function onSnapshot<T>(reader: Db, work: (db: Db) => Promise<T>): Promise<T> {
  return reader.transaction().execute(async (snapshot) => {
    const { rows } = await snapshot.executeQuery<Edition>(VERSION);
    const version = rows[0]?.version;
    const latest = latestOfReader.get(reader);
    const edition = latest && latest.version === version ? latest : { version };
    latestOfReader.set(reader, edition);
    editionOfSnapshot.set(snapshot, edition);
    return work(snapshot);
  });
}

/**
 * For facts that many questions start from. On snapshots, the query runs once until the store is next written to.
 * Its callers then share one result, which they must not change.
 */
export function remembered<Args extends unknown[], T>(
  query: (db: Db, ...args: Args) => Promise<T>,
): (db: Db, ...args: Args) => Promise<T> {
  const byEdition = new WeakMap<Edition, Map<string, { result: T }>>();
  return async (db, ...args) => {
    const edition = editionOfSnapshot.get(db);
    if (!edition) return query(db, ...args);
    const results = byEdition.get(edition) ?? new Map<string, { result: T }>();
    const key = JSON.stringify(args);
    const known = results.get(key) ?? { result: await query(db, ...args) };
    byEdition.set(edition, results.set(key, known));
    return known.result;
  };
}

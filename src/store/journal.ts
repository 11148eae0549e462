import { sql } from 'kysely';
import type { ChangeType, FieldChange } from '../model/change.ts';
import type { Resource } from '../model/listing.ts';
import type { Instant } from '../model/when.ts';
import { toJson } from './json.ts';
import type { Db } from './tables.ts';

export interface JournalEntry {
  account_id: number;
  course_id: number | null;
  item_id?: number;
  resource?: Resource;
  type: ChangeType;
  fields?: FieldChange[];
}

export async function journal(db: Db, run: { id: number; now: Instant }, entry: JournalEntry): Promise<void> {
  await db
    .insertInto('changes')
    .values({ ...entry, run_id: run.id, at: run.now, fields: toJson(entry.fields ?? []) })
    .execute();
}

/** Takes back what this run said of the item, and tells whether it had said it. */
export async function retract(db: Db, runId: number, itemId: number, type: ChangeType): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('changes')
    .where('item_id', '=', itemId)
    .where('run_id', '=', runId)
    .where('type', '=', type)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

export async function isInJournal(db: Db, itemId: number): Promise<boolean> {
  return (
    (await db.selectFrom('changes').select('id').where('item_id', '=', itemId).executeTakeFirst()) !==
    undefined
  );
}

/** The number of the newest change, or 0. Numbers only grow, whatever the clock does. */
export async function journalPosition(db: Db): Promise<number> {
  const { rows } = await sql<{ seq: number }>`select seq from sqlite_sequence where name = 'changes'`.execute(
    db,
  );
  return rows[0]?.seq ?? 0;
}

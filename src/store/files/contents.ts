import { type Selectable, sql, type Updateable } from 'kysely';
import type { Instant } from '../../model/when.ts';
import { fromJson } from '../json.ts';
import { listOf } from '../search/passages.ts';
import type { Db } from '../tables.ts';
import { type Arrival, deleteBytes, keepBytes } from './bytes.ts';
import type { ContentsTable } from './tables.ts';

export type Content = Omit<Selectable<ContentsTable>, 'scans' | 'omissions'> & {
  scans: number[];
  omissions: string[];
};

const parsed = (row: Selectable<ContentsTable>): Content => ({
  ...row,
  scans: fromJson(row.scans),
  omissions: fromJson(row.omissions),
});

/** An item has it now, as against in an earlier version only. */
const isInUse = sql<boolean>`exists (select 1 from items where items.sha256 = contents.sha256)`;

export async function contentOf(db: Db, sha256: string): Promise<Content | undefined> {
  const row = await db.selectFrom('contents').selectAll().where('sha256', '=', sha256).executeTakeFirst();
  return row && parsed(row);
}

/** The bytes go first: a kill between the two steps leaves a stray file, never a row without one. */
export async function keepContent(
  db: Db,
  home: string,
  arrival: Arrival,
  { name, now }: { name: string; now: Instant },
): Promise<void> {
  keepBytes(home, arrival);
  await db
    .insertInto('contents')
    .values({ sha256: arrival.sha256, size: arrival.size, name, added_at: now, kept: 1 })
    .onConflict((conflict) => conflict.doUpdateSet({ kept: 1 }))
    .execute();
}

export async function updateContent(
  db: Db,
  sha256: string,
  fields: Updateable<ContentsTable>,
): Promise<void> {
  await db.updateTable('contents').set(fields).where('sha256', '=', sha256).execute();
}

/** Those that no reader has read, or only one that has since improved. */
export async function contentsToRead(db: Db, currentReaders: string[]): Promise<string[]> {
  const rows = await db
    .selectFrom('contents')
    .select('sha256')
    .where('kept', '=', 1)
    .where(sql`ifnull(reader, '')`, 'not in', listOf(currentReaders))
    .orderBy(sql`rowid`)
    .execute();
  return rows.map(({ sha256 }) => sha256);
}

export async function forgetTimeOuts(db: Db): Promise<void> {
  await db.updateTable('contents').set({ reader: null }).where('problem', '=', 'timed-out').execute();
}

/** Those with pages that OCR has not seen in these languages: of current courses first, then the shortest. */
export async function contentsToRecognise(db: Db, languages: string): Promise<Content[]> {
  const isOfPastCourse = sql`(
    select min(ifnull(courses.status, 'current') != 'current')
    from items left join courses on courses.id = course_id where items.sha256 = contents.sha256)`;
  const rows = await db
    .selectFrom('contents')
    .selectAll()
    .where('kept', '=', 1)
    .where((where) => where('scans_left', '>', 0).or('languages', '!=', languages))
    .where(isInUse)
    .orderBy(isOfPastCourse)
    .orderBy('scans_left')
    .execute();
  return rows.map(parsed);
}

/** Whether the files in use can grow by this much within `limit`, once earlier versions have made way. */
export async function hasRoom(db: Db, growth: number, limit: number): Promise<boolean> {
  const room = limit - growth;
  return growth <= 0 || (await keptSize(db)) <= room || (await keptSize(db, { inUseOnly: true })) <= room;
}

export async function keptSize(db: Db, { inUseOnly = false } = {}): Promise<number> {
  const { size } = await db
    .selectFrom('contents')
    .select(sql<number>`total(size)`.as('size'))
    .where('kept', '=', 1)
    .$if(inUseOnly, (query) => query.where(isInUse))
    .executeTakeFirstOrThrow();
  return size;
}

/** Deletes the bytes of earlier versions, oldest first, until the rest is within `limit`. Their text stays. */
export async function dropSuperseded(
  db: Db,
  home: string,
  limit: number,
): Promise<{ files: number; size: number }> {
  const excess = (await keptSize(db)) - limit;
  const dropped = { files: 0, size: 0 };
  if (excess <= 0) return dropped;
  const superseded = await db
    .selectFrom('contents')
    .select(['sha256', 'size'])
    .where('kept', '=', 1)
    .where((where) => where.not(isInUse))
    .orderBy('added_at')
    .execute();
  for (const { sha256, size } of superseded) {
    if (dropped.size >= excess) break;
    await updateContent(db, sha256, { kept: 0 });
    deleteBytes(home, sha256);
    dropped.files++;
    dropped.size += size;
  }
  return dropped;
}

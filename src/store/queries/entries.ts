import { type Expression, type ExpressionBuilder, sql, type SqlBool } from 'kysely';
import type { ItemKind } from '../../model/item.ts';
import type { MergedItem } from '../../model/merge.ts';
import { DAY, type Instant } from '../../model/when.ts';
import type { StoredItem } from '../items.ts';
import { fromJson, type Json } from '../json.ts';
import { listOf } from '../search/passages.ts';
import type { DatesTable, Db, Tables } from '../tables.ts';

/** Which items a question is about: those of these courses, and those of these accounts that have no course. */
export interface Selection {
  courseIds: number[];
  accountIds: number[];
}

const COLUMNS = [
  'id',
  'account_id',
  'course_id',
  'key',
  'gone_at',
  'tick',
  'first_seen_at',
  'sha256',
  'data',
] as const;

/** An item as lists need it: with no sections, and with at most the start of its body. */
export type Entry = Pick<StoredItem, Exclude<(typeof COLUMNS)[number], 'data'> | 'item'>;

const OPENING_LENGTH = 700;
const opening = sql<string | null>`substr(body, 1, ${sql.lit(OPENING_LENGTH)})`.as('opening');

/** Visible items with a deadline or occurrence in or within a day of the range. The caller knows the zone. */
export async function entriesDated(
  db: Db,
  selection: Selection,
  kind: DatesTable['kind'],
  { from, to }: { from: Instant; to: Instant },
): Promise<Entry[]> {
  const dated = db
    .selectFrom('dates')
    .select('item_id')
    .where('kind', '=', kind)
    .where('at', '>=', from - DAY)
    .where('at', '<', to + DAY);
  const rows = await db.selectFrom('items').select(COLUMNS).where('id', 'in', dated).execute();
  return rows.filter((row) => row.gone_at === null && isSelected(row, selection)).map(toEntry);
}

export async function entriesOfKinds(
  db: Db,
  selection: Selection,
  kinds: readonly ItemKind[],
  { withOpening = false, withGone = false, postedSince = -Infinity } = {},
): Promise<Entry[]> {
  const rows = await db
    .selectFrom('items')
    .select(COLUMNS)
    .$if(withOpening, (query) => query.select(opening))
    .where((where) => within(where, selection))
    .where('kind', 'in', kinds)
    .$if(!withGone, (query) => query.where('gone_at', 'is', null))
    .$if(postedSince > -Infinity, (query) =>
      query.where(sql`ifnull(posted_at, first_seen_at)`, '>=', postedSince),
    )
    .execute();
  return rows.map(toEntry).sort((a, b) => a.id - b.id);
}

export async function entriesById(db: Db, ids: number[]): Promise<Map<number, Entry>> {
  const rows = await db
    .selectFrom('items')
    .select(COLUMNS)
    .select(opening)
    .where('id', 'in', listOf(ids))
    .execute();
  return new Map(rows.map((row) => [row.id, toEntry(row)]));
}

/** In the order of `keys`. */
export async function entriesByKey(db: Db, accountId: number, keys: string[]): Promise<Entry[]> {
  const rows = await db
    .selectFrom('items')
    .select(COLUMNS)
    .where('account_id', '=', accountId)
    .where('key', 'in', listOf(keys))
    .execute();
  const byKey = new Map(rows.map((row) => [row.key, toEntry(row)]));
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

export function isSelected(row: Pick<Entry, 'account_id' | 'course_id'>, selection: Selection): boolean {
  return row.course_id === null
    ? selection.accountIds.includes(row.account_id)
    : selection.courseIds.includes(row.course_id);
}

function within(
  where: ExpressionBuilder<Tables, 'items'>,
  { courseIds, accountIds }: Selection,
): Expression<SqlBool> {
  // The plus keeps SQLite from walking a whole account's items, archive and all, by its other index.
  const courseless = where('course_id', 'is', null).and(sql`+account_id`, 'in', accountIds);
  // An empty list would make it walk the whole table.
  const ofCourses = where('course_id', 'in', listOf(courseIds));
  return accountIds.length > 0 ? ofCourses.or(courseless) : ofCourses;
}

function toEntry(row: Omit<Entry, 'item'> & { data: Json<MergedItem>; opening?: string | null }): Entry {
  // Named one by one, since a rest and a spread would take longer than parsing the item does.
  const { id, account_id, course_id, key, gone_at, tick, first_seen_at, sha256 } = row;
  const item = fromJson(row.data);
  if (row.opening) item.body = row.opening;
  return { id, account_id, course_id, key, gone_at, tick, first_seen_at, sha256, item };
}

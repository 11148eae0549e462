import type { Insertable, Selectable, Updateable } from 'kysely';
import { deadlineOf } from '../model/deadline.ts';
import { digestOf } from '../model/digest.ts';
import type { Occurrence } from '../model/item.ts';
import type { MergedItem } from '../model/merge.ts';
import { DAY, type Instant, roughly } from '../model/when.ts';
import { fromJson, toJson } from './json.ts';
import { indexItem } from './search/passages.ts';
import { type DatesTable, type Db, flag, type ItemsTable } from './tables.ts';

const LONGEST_EVENT_DAYS = 400;

type ItemRow = Selectable<ItemsTable>;
type ContentColumn = 'kind' | 'title' | 'hash' | 'posted_at' | 'contested' | 'data' | 'body' | 'sections';

/** An item in full, with the store's own facts about it. */
export type StoredItem = Omit<ItemRow, 'data' | 'body' | 'sections'> & { item: MergedItem };

export interface Version {
  version: number;
  version_at: Instant;
  sha256: string | null;
  item: MergedItem;
}

export async function itemById(db: Db, id: number): Promise<StoredItem | undefined> {
  const row = await db.selectFrom('items').selectAll().where('id', '=', id).executeTakeFirst();
  return row && parsed(row);
}

export async function itemByKey(db: Db, accountId: number, key: string): Promise<StoredItem | undefined> {
  const row = await db
    .selectFrom('items')
    .selectAll()
    .where('account_id', '=', accountId)
    .where('key', '=', key)
    .executeTakeFirst();
  return row && parsed(row);
}

export async function insertItem(
  db: Db,
  fields: Omit<Insertable<ItemsTable>, ContentColumn>,
  item: MergedItem,
): Promise<number> {
  const { id } = await db
    .insertInto('items')
    .values({ ...fields, ...contentColumns(item) })
    .returning('id')
    .executeTakeFirstOrThrow();
  await indexDates(db, id, item);
  await indexItem(db, { id, item, sha256: fields.sha256 ?? null });
  return id;
}

/** Replaces the item's content or its file's bytes, and all that is derived from them. */
export async function rewriteItem(
  db: Db,
  stored: StoredItem,
  { item = stored.item, sha256 = stored.sha256 }: { item?: MergedItem; sha256?: string | null },
): Promise<void> {
  await updateItem(db, stored.id, { ...contentColumns(item), sha256 });
  await db.deleteFrom('dates').where('item_id', '=', stored.id).execute();
  await indexDates(db, stored.id, item);
  await indexItem(db, { id: stored.id, item, sha256 });
}

export async function updateItem(db: Db, id: number, fields: Updateable<ItemsTable>): Promise<void> {
  await db.updateTable('items').set(fields).where('id', '=', id).execute();
}

/** Keeps the item as it stands among its earlier versions. Call it before the rewrite. */
export async function startVersion(db: Db, stored: StoredItem, at: Instant): Promise<void> {
  const { id, version, version_at, sha256, item } = stored;
  await db
    .insertInto('versions')
    .values({ item_id: id, version, version_at, sha256, item: toJson(item) })
    .execute();
  await updateItem(db, id, { version: version + 1, version_at: at });
}

/** Oldest first, ending with the item as it stands. */
export async function versionsOf(db: Db, stored: StoredItem): Promise<Version[]> {
  const rows = await db
    .selectFrom('versions')
    .selectAll()
    .where('item_id', '=', stored.id)
    .orderBy('version')
    .execute();
  return [...rows.map((row) => ({ ...row, item: fromJson(row.item) })), stored];
}

function parsed({ data, body, sections, ...row }: ItemRow): StoredItem {
  const text = { body: body ?? undefined, sections: sections === null ? undefined : fromJson(sections) };
  return { ...row, item: { ...fromJson(data), ...text } };
}

function contentColumns(item: MergedItem): Pick<ItemRow, ContentColumn> {
  const { body, sections, ...data } = item;
  return {
    kind: item.kind,
    title: item.title,
    hash: digestOf(item),
    posted_at: item.postedAt === undefined ? null : Math.round(item.postedAt),
    contested: flag(item.conflicts !== undefined || item.datedBy !== undefined),
    data: toJson(data),
    body: body ?? null,
    sections: sections ? toJson(sections) : null,
  };
}

async function indexDates(db: Db, id: number, item: MergedItem): Promise<void> {
  const deadline = deadlineOf(item);
  const rivals = item.conflicts?.filter(({ kind }) => kind === deadline?.kind) ?? [];
  const row = (kind: DatesTable['kind'], at: Instant): DatesTable => ({
    kind,
    at: Math.round(at),
    item_id: id,
  });
  const rows = [
    ...(deadline ? [deadline, ...rivals] : []).map(({ when }) => row('deadline', roughly(when))),
    ...(item.event?.occurrences ?? []).flatMap(daysTouched).map((at) => row('occurrence', at)),
  ];
  for (const each of rows) await db.insertInto('dates').orIgnore().values(each).execute();
}

/** An instant in each day of the occurrence, so that a window in the middle of a long event finds it. */
function daysTouched({ starts, ends = starts }: Occurrence): Instant[] {
  const days = Math.min(Math.floor((roughly(ends) - roughly(starts)) / DAY), LONGEST_EVENT_DAYS);
  return Array.from({ length: Math.max(days, 0) + 1 }, (_, day) => roughly(starts) + day * DAY);
}

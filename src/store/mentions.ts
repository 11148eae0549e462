import { type Selectable, sql } from 'kysely';
import type { ItemKind } from '../model/item.ts';
import type { Mention } from '../model/mention.ts';
import { DAY, type Instant, roughly, type When } from '../model/when.ts';
import { fromJson, type Json, toJson } from './json.ts';
import { listOf } from './search/passages.ts';
import type { Db, ItemsTable } from './tables.ts';

export interface MentionTables {
  /** Everything that the finder saw in one item. `basis` is a digest of all that went into it. */
  mention_sources: { item_id: number; basis: string; found: Json<Mention[]> };
  /** A digest of the texts and listed dates from which a course's `mentions` were worked out. */
  mention_weighings: Place & { basis: string };
  /** Those that add to what the school lists. The two times span the mention's dates and the one it contradicts. */
  mentions: { item_id: number; first_at: Instant; last_at: Instant; data: Json<KeptMention> };
}

/** A course, or the part of an account that is in no course. */
export interface Place {
  account_id: number;
  course_id: number | null;
}

/** A date in another item. */
export interface Rival {
  itemId: number;
  when: When;
}

export interface KeptMention extends Mention {
  itemId: number;
  /** The listed date that it disagrees with. */
  contradicts?: Rival;
  /** A later post that gives the same assessment another date. */
  revisedBy?: Rival;
}

export interface ItemStamp
  extends Place, Pick<Selectable<ItemsTable>, 'id' | 'kind' | 'title' | 'hash' | 'sha256'> {
  /** Moves when more of its file's text has been read. */
  reading: string | null;
  /** From the last time that the finder read it. */
  basis: string | null;
}

/** Enough to tell, without any text, which visible items outside the archive have changed. */
export function itemStamps(db: Db, kinds: readonly ItemKind[]): Promise<ItemStamp[]> {
  const live = db.selectFrom('courses').select('id').where('status', '!=', 'archived');
  return db
    .selectFrom('items')
    .leftJoin('contents', 'contents.sha256', 'items.sha256')
    .leftJoin('mention_sources', 'item_id', 'items.id')
    .select(['id', 'account_id', 'course_id', 'kind', 'title', 'hash', 'items.sha256', 'basis'])
    .select(sql<string | null>`reader || ' ' || scans_left || ' ' || ifnull(languages, '')`.as('reading'))
    .where((where) => where.or([where('course_id', 'in', live), where('course_id', 'is', null)]))
    .where('kind', 'in', kinds)
    .where('gone_at', 'is', null)
    .orderBy('id')
    .execute();
}

export async function saveFound(db: Db, item_id: number, basis: string, found: Mention[]): Promise<void> {
  await db
    .replaceInto('mention_sources')
    .values({ item_id, basis, found: toJson(found) })
    .execute();
}

export async function foundIn(db: Db, itemIds: number[]): Promise<Map<number, Mention[]>> {
  const rows = await db
    .selectFrom('mention_sources')
    .select(['item_id', 'found'])
    .where('item_id', 'in', listOf(itemIds))
    .where('found', '!=', '[]')
    .execute();
  return new Map(rows.map(({ item_id, found }) => [item_id, fromJson(found)]));
}

export function allWeighings(db: Db): Promise<MentionTables['mention_weighings'][]> {
  return db.selectFrom('mention_weighings').selectAll().execute();
}

export async function replaceMentions(
  db: Db,
  { account_id, course_id }: Place,
  basis: string,
  mentions: KeptMention[],
): Promise<void> {
  const own = db
    .selectFrom('items')
    .select('id')
    .where('account_id', '=', account_id)
    .where('course_id', 'is', course_id);
  await db.deleteFrom('mentions').where('item_id', 'in', own).execute();
  for (const mention of mentions) {
    const times = datesOfMention(mention).map((when) => Math.round(roughly(when)));
    const span = { first_at: Math.min(...times), last_at: Math.max(...times) };
    await db
      .insertInto('mentions')
      .values({ item_id: mention.itemId, ...span, data: toJson(mention) })
      .execute();
  }
  await db.replaceInto('mention_weighings').values({ account_id, course_id, basis }).execute();
}

/** Each date on which the mention matters. */
export function datesOfMention({ when, alternative, contradicts }: KeptMention): When[] {
  return [when, alternative, contradicts?.when].filter((each) => each !== undefined);
}

/** Those in or near the range. The caller knows the zone. */
export async function mentionsNear(db: Db, range: { from: Instant; to: Instant }): Promise<KeptMention[]> {
  const rows = await db
    .selectFrom('mentions')
    .select('data')
    .where('last_at', '>=', range.from - DAY)
    .where('first_at', '<', range.to + DAY)
    .execute();
  return rows.map(({ data }) => fromJson(data));
}

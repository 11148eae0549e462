import { type RawBuilder, sql } from 'kysely';
import { digestOf } from '../../model/digest.ts';
import { itemPassages, withoutMarkup } from '../../model/item-text.ts';
import type { Item } from '../../model/item.ts';
import type { Passage } from '../../model/passage.ts';
import type { Db } from '../tables.ts';
import { ROWS_PER_DOCUMENT } from './tables.ts';
import { isCorrectable, wordsOf } from './terms.ts';

/** Marks the digest of an item's own text, as against a file's. */
const OWN_TEXT = 'text:';
const ROWS_PER_INSERT = 500;
/** About 80 MB, or a second or two. The next call carries on. */
const MOST_MERGED_PAGES = 20_000;
const LONGEST_HEADING = 80;
/** Long text is cut at the end of a line, else of a word, so that no passage is slow to rank. */
const PIECE = /[^]{1,3000}$|[^]{1000,3000}\n|[^]{1,3000}\s|[^]{1,3000}/gu;

interface Document {
  id: number;
  digest: string;
  title: string;
}

/** Replaces the passages of a file, in the index too where an item has that file now. */
export async function savePassages(db: Db, digest: string, passages: Passage[]): Promise<void> {
  await db.deleteFrom('passages').where('digest', '=', digest).execute();
  await insertPassages(db, digest, passages);
  const documents = await db
    .selectFrom('search_documents')
    .selectAll()
    .where('digest', '=', digest)
    .execute();
  for (const document of documents) {
    await deleteRows(db, document);
    await insertRows(db, document, passages);
  }
}

export async function passagesOf(db: Db, digest: string): Promise<Passage[]> {
  const rows = await db
    .selectFrom('passages')
    .select(['locator', 'text', 'page', 'ocr'])
    .where('digest', '=', digest)
    .orderBy('position')
    .execute();
  return rows.map(({ locator, text, page, ocr }) => ({
    locator,
    text,
    ...(page !== null && { page }),
    ...(ocr === 1 && { ocr: true }),
  }));
}

/** Makes the index hold exactly this item's title, its own text and its file's. Writes nothing if it already does. */
export async function indexItem(
  db: Db,
  { id, item, sha256 }: { id: number; item: Item; sha256?: string | null },
): Promise<void> {
  const own = itemPassages(item).flatMap(({ locator, text }) =>
    (text.match(PIECE) ?? []).map((piece) => ({ locator, text: piece })),
  );
  const ownDigest = OWN_TEXT + digestOf(own);
  const missing = new Set(sha256 ? [ownDigest, sha256] : [ownDigest]);

  for (const held of await documentsOf(db, id)) {
    const isCurrent = held.title === item.title && missing.delete(held.digest);
    if (!isCurrent) await deleteDocument(db, held);
  }
  for (const digest of missing) {
    if (digest === ownDigest) await insertPassages(db, digest, own);
    const document = await db
      .insertInto('search_documents')
      .values({ item_id: id, digest, title: item.title })
      .returningAll()
      .executeTakeFirstOrThrow();
    await insertRows(db, document, digest === ownDigest ? own : await passagesOf(db, digest));
  }
}

/** Takes items out of the index. The passages of their files stay. */
export async function unindexItems(db: Db, ids: number[]): Promise<void> {
  for (const id of ids) {
    for (const document of await documentsOf(db, id)) await deleteDocument(db, document);
  }
}

/** Erases every passage that is neither indexed nor of a file in `keep`, and the traces of its words. */
export async function eraseUnreferencedPassages(db: Db, keep: string[]): Promise<void> {
  await db
    .deleteFrom('passages')
    .where('digest', 'not in', db.selectFrom('search_documents').select('digest'))
    .where('digest', 'not in', listOf(keep))
    .execute();
  // FTS5 only marks a row as deleted, and the spellings do not say where they came from.
  await sql`insert into search_index (search_index) values ('delete-all')`.execute(db);
  await db.deleteFrom('search_words').execute();
  for (const document of await db.selectFrom('search_documents').selectAll().orderBy('id').execute()) {
    await insertRows(db, document, await passagesOf(db, document.digest));
  }
  await compactIndex(db);
}

/** For after a run of writes: a query looks up each of its words in every segment, and each write adds one. */
export async function compactIndex(db: Db): Promise<void> {
  await sql`insert into search_index (search_index, rank) values ('merge', ${sql.lit(MOST_MERGED_PAGES)})`.execute(
    db,
  );
}

/** A list of any length as one parameter. */
export function listOf<T extends string | number>(values: T[]): RawBuilder<T> {
  return sql<T>`(select value from json_each(${JSON.stringify(values)}))`;
}

function documentsOf(db: Db, itemId: number): Promise<Document[]> {
  return db.selectFrom('search_documents').selectAll().where('item_id', '=', itemId).execute();
}

async function insertPassages(db: Db, digest: string, passages: Passage[]): Promise<void> {
  const rows = passages.map(({ locator, text, page, ocr }, position) => ({
    digest,
    position,
    locator,
    text,
    page: page ?? null,
    ocr: ocr ? 1 : 0,
  }));
  for (const batch of batchesOf(rows)) await db.insertInto('passages').orIgnore().values(batch).execute();
}

async function insertRows(db: Db, { id, digest, title }: Document, passages: Passage[]): Promise<void> {
  const spellings = new Set<string>();
  const indexed = (text: string): string => {
    const words = wordsOf(text);
    for (const word of words) spellings.add(word.spelling);
    return words.map((word) => word.term).join(' ');
  };
  const isOwn = digest.startsWith(OWN_TEXT);
  const titleTerms = indexed(title);
  // An item with no text still gets a row, to be found by its title.
  const texts = isOwn && passages.length === 0 ? [''] : passages.map(({ text }) => withoutMarkup(text));
  const rows = texts.slice(0, ROWS_PER_DOCUMENT).map((text, position) => {
    const opensItem = isOwn && position === 0;
    return {
      rowid: id * ROWS_PER_DOCUMENT + position,
      title: opensItem ? titleTerms : '',
      context: opensItem ? '' : `${titleTerms} ${indexed(headingOf(text))}`,
      text: indexed(text),
    };
  });
  for (const batch of batchesOf(rows)) await db.insertInto('search_index').values(batch).execute();
  await sql`insert or ignore into search_words select * from ${listOf([...spellings].filter(isCorrectable))}`.execute(
    db,
  );
}

/** A short first line is a heading or the title of a slide. */
function headingOf(text: string): string {
  const end = text.indexOf('\n');
  return end > 0 && end <= LONGEST_HEADING ? text.slice(0, end) : '';
}

async function deleteRows(db: Db, { id }: Document): Promise<void> {
  // FTS5 narrows by rowid only when given integers, and a bound number arrives as a float.
  const firstRow = (document: number): RawBuilder<number> =>
    sql`cast(${document * ROWS_PER_DOCUMENT} as integer)`;
  await db
    .deleteFrom('search_index')
    .where('rowid', '>=', firstRow(id))
    .where('rowid', '<', firstRow(id + 1))
    .execute();
}

async function deleteDocument(db: Db, document: Document): Promise<void> {
  const { id, digest } = document;
  await deleteRows(db, document);
  await db.deleteFrom('search_documents').where('id', '=', id).execute();
  if (!digest.startsWith(OWN_TEXT)) return;
  // An item's earlier text is kept with its earlier versions, so this copy can go with its last user.
  const user = await db
    .selectFrom('search_documents')
    .select('id')
    .where('digest', '=', digest)
    .limit(1)
    .execute();
  if (user.length === 0) await db.deleteFrom('passages').where('digest', '=', digest).execute();
}

function* batchesOf<T>(rows: T[]): Generator<T[]> {
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT)
    yield rows.slice(from, from + ROWS_PER_INSERT);
}

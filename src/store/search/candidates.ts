import { type RawBuilder, sql } from 'kysely';
import type { ItemKind } from '../../model/item.ts';
import { fromJson, type Json } from '../json.ts';
import { remembered } from '../queries/snapshot.ts';
import type { Db } from '../tables.ts';
import { listOf } from './passages.ts';
import type { Keyword, Phrase } from './query.ts';
import { ROWS_PER_DOCUMENT } from './tables.ts';

export interface SearchFilter {
  courseIds?: number[];
  kinds?: ItemKind[];
}

export interface CountedKeyword extends Keyword {
  /** How many passages have it. */
  count: number;
  /** Rarer words weigh more. */
  weight: number;
}

export interface Candidate {
  row: number;
  score: number;
}

/** For the columns title, context (the item's title and the passage's heading) and text. */
const BM25 = sql<number>`-bm25(search_index, 6.0, 1.5, 1.0)`;
const CURRENT_COURSE_BOOST = 1.6;
const ROWS_PER_EXPRESSION = 100;
/** Scoring is what costs, so a query of several words scores about this share of the passages at most. */
const SCORED_SHARE = 0.08;
const ALWAYS_AFFORDABLE = 800;

export const documentOf = (row: number): number => Math.floor(row / ROWS_PER_DOCUMENT);

const among = (documents: number[]): RawBuilder<boolean> =>
  sql`rowid / ${sql.lit(ROWS_PER_DOCUMENT)} in ${listOf(documents)}`;

/** The index as one search sees it. */
export interface Index {
  count(keywords: Keyword[]): Promise<CountedKeyword[]>;
  /** The passages with the best BM25 scores, best first. */
  candidates(keywords: CountedKeyword[], phrase?: Phrase): Promise<Candidate[]>;
}

export async function openIndex(db: Db, filter: SearchFilter = {}): Promise<Index> {
  const size = await indexSize(db);
  const allowed = await allowedDocuments(db, filter);
  const matching = (expression: string | RawBuilder<unknown>): RawBuilder<boolean> =>
    allowed
      ? sql`search_index match ${expression} and ${among(allowed)}`
      : sql`search_index match ${expression}`;

  async function count(keywords: Keyword[]): Promise<CountedKeyword[]> {
    const { rows } = await sql<{ count: number }>`
      select (select count(*) from search_index where ${matching(sql`asked.value`)}) as count
      from json_each(${JSON.stringify(keywords.map((keyword) => anyOf([keyword])))}) as asked
      order by asked.key`.execute(db);
    return keywords.map((keyword, at) => {
      const found = rows[at]?.count ?? 0;
      return { count: found, weight: Math.log(1 + size / (found + 0.5)), ...keyword };
    });
  }

  async function candidates(keywords: CountedKeyword[], phrase?: Phrase): Promise<Candidate[]> {
    const current = await currentDocuments(db);
    const boost = current.length > 0 ? sql`iif(${among(current)}, ${CURRENT_COURSE_BOOST}, 1)` : sql`1`;
    const expressions = expressionsFor(keywords, Math.max(ALWAYS_AFFORDABLE, size * SCORED_SHARE));
    if (phrase) expressions.push(`${literal(phrase)} AND ${anyOf(keywords)}`);

    const scores = new Map<number, number>();
    async function score(expression: string, except?: number[]): Promise<Candidate[]> {
      const query = sql<Candidate>`
        select rowid as row, ${BM25} * ${boost} as score
        from search_index where ${matching(expression)} and ${except ? sql`not ${among(except)}` : sql`true`}
        order by score desc limit ${sql.lit(ROWS_PER_EXPRESSION)}`;
      const best = (await query.execute(db)).rows;
      for (const { row, score } of best) scores.set(row, Math.max(score, scores.get(row) ?? 0));
      return best;
    }
    for (const expression of expressions) {
      const best = await score(expression);
      const documents = [...new Set(best.map(({ row }) => documentOf(row)))];
      // A textbook or two can take every place, and hide the rest.
      if (best.length === ROWS_PER_EXPRESSION && documents.length < 4) await score(expression, documents);
    }
    return [...scores].map(([row, score]) => ({ row, score })).sort((a, b) => b.score - a.score);
  }

  return { count, candidates };
}

/**
 * FTS5 expressions that between them match the passages worth scoring. Where there are too many, a passage needs
 * one of the rarer words or several of the common ones.
 */
function expressionsFor(keywords: CountedKeyword[], affordable: number): string[] {
  const [quoted, loose] = [keywords.filter((each) => each.quoted), keywords.filter((each) => !each.quoted)];
  if (quoted.length > 0) return withOptional(allOf(quoted), loose);
  if (sum(loose, 'count') <= affordable) return [anyOf(loose)];

  const byRarity = loose.toSorted((a, b) => a.count - b.count);
  const rare = byRarity.filter(
    (_, at) => at === 0 || sum(byRarity.slice(0, at + 1), 'count') <= affordable / 2,
  );
  const common = byRarity.slice(rare.length);
  const expressions = withOptional(anyOf(rare), common);
  if (common.length >= 2 && sum(common, 'weight') > sum(rare, 'weight') / 2) {
    const others = common.slice(2);
    expressions.push(allOf(common.slice(0, 2)) + (others.length > 0 ? ` AND ${anyOf(others)}` : ''));
  }
  return expressions;
}

/** FTS5 has no optional term, so that takes two expressions. */
function withOptional(required: string, optional: Keyword[]): string[] {
  return optional.length > 0 ? [required, `${required} AND ${anyOf(optional)}`] : [required];
}

const sum = (keywords: CountedKeyword[], field: 'count' | 'weight'): number =>
  keywords.reduce((total, keyword) => total + keyword[field], 0);

/** A term never holds a quote, so inside quotes it is only ever text. */
const literal = (phrase: Phrase): string => `"${phrase.join(' ')}"`;
const anyOf = (keywords: Keyword[]): string =>
  `(${keywords.flatMap(({ forms }) => forms.map(literal)).join(' OR ')})`;
const allOf = (keywords: Keyword[]): string => keywords.map((keyword) => anyOf([keyword])).join(' AND ');

const indexSize = remembered(async (db) => {
  const { rows } = await sql<{ size: number }>`select count(*) as size from search_index_docsize`.execute(db);
  return rows[0]?.size ?? 0;
});

const allowedDocuments = remembered(async (db, { courseIds, kinds }: SearchFilter) => {
  if (!courseIds && !kinds) return undefined;
  return documentsWhere(
    db,
    sql.join(
      [
        ...(courseIds ? [sql`items.course_id in ${listOf(courseIds)}`] : []),
        ...(kinds ? [sql`items.kind in ${listOf(kinds)}`] : []),
      ],
      sql` and `,
    ),
  );
});

/** None where every course is current, as a boost for all would change nothing. */
const currentDocuments = remembered(async (db) => {
  const courses = await db.selectFrom('courses').select(['id', 'status']).execute();
  const current = courses.filter(({ status }) => status === 'current').map(({ id }) => id);
  if (current.length === courses.length) return [];
  return documentsWhere(db, sql`items.course_id is null or items.course_id in ${listOf(current)}`);
});

async function documentsWhere(db: Db, condition: RawBuilder<unknown>): Promise<number[]> {
  const { rows } = await sql<{ ids: Json<number[]> }>`
    select json_group_array(search_documents.id) as ids
    from items cross join search_documents on search_documents.item_id = items.id where ${condition}`.execute(
    db,
  );
  return rows.flatMap(({ ids }) => fromJson(ids));
}

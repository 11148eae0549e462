import { sql } from 'kysely';
import { withoutMarkup } from '../../model/item-text.ts';
import type { ItemKind } from '../../model/item.ts';
import type { Db } from '../tables.ts';
import {
  type Candidate,
  type CountedKeyword,
  documentOf,
  type Index,
  openIndex,
  type SearchFilter,
} from './candidates.ts';
import { type Match, matcherFor, snippetOf } from './match.ts';
import { listOf } from './passages.ts';
import { keywordFor, parseQuery, type Query } from './query.ts';
import { nearSpellings } from './spelling.ts';
import { ROWS_PER_DOCUMENT } from './tables.ts';
import { isCorrectable } from './terms.ts';

export interface Place {
  itemId: number;
  kind: ItemKind;
  title: string;
  courseId: number | null;
  /** Empty for the opening of an item's own text. */
  locator: string;
}

export interface Hit extends Place {
  snippet: string;
  ocr: boolean;
  gone: boolean;
  /** Passages that say nearly the same. */
  copies: Place[];
  /** On an item's last hit: its further matches, which had to make room for other items. */
  further: string[];
}

export interface SearchResult {
  hits: Hit[];
  /** More passages match than are shown. */
  more: boolean;
  /** Words that are nowhere in the searched text, each with the stored word that took its place, if any. */
  unknown: { word: string; replacement?: string }[];
  /** No passage has the quoted phrases, so their words were searched for separately. */
  loosened: boolean;
}

export const DEFAULT_HITS = 10;
const HITS_PER_ITEM = 3;
/** Candidates that are read and ranked closely, for each hit that is shown. */
const READ_PER_HIT = 2;
const READ_PER_DOCUMENT = 10;
const MOST_KEYWORDS = 16;
const MOST_CORRECTIONS = 3;
const MINOR_PENALTY = 0.5;
/** The share of words in which copies may differ. */
const COPY_TOLERANCE = 0.08;

export async function search(
  db: Db,
  text: string,
  { limit = DEFAULT_HITS, ...filter }: SearchFilter & { limit?: number } = {},
): Promise<SearchResult> {
  const index = await openIndex(db, filter);
  const query = parseQuery(text);
  const result = await run(db, index, query, limit);
  if (result.hits.length > 0 || !query.keywords.some((keyword) => keyword.quoted)) return result;
  return { ...(await run(db, index, parseQuery(text, { quotes: false }), limit)), loosened: true };
}

async function run(db: Db, index: Index, query: Query, limit: number): Promise<SearchResult> {
  const { keywords, unknown } = await lookUp(db, index, query);
  if (keywords.length === 0) return { hits: [], more: false, unknown, loosened: false };

  const candidates = await index.candidates(keywords, query.mayBeQuotation ? query.whole : undefined);
  const shortlist = spread(candidates).slice(0, limit * READ_PER_HIT);
  const scores = new Map(shortlist.map(({ row, score }) => [row, score]));
  const matchOf = matcherFor(keywords, query.whole);
  const ranked = (await load(db, [...scores.keys()]))
    .map((passage) => {
      const text = withoutMarkup(passage.text);
      const match = matchOf(text, passage.title);
      const score = (scores.get(passage.row) ?? 0) * match.strength * (isMinor(passage) ? MINOR_PENALTY : 1);
      return Object.assign(passage, { text, match, score });
    })
    .sort((a, b) => b.score - a.score || a.row - b.row);

  const entries = entriesFrom(ranked);
  const more = entries.length > limit || candidates.length > shortlist.length;
  return { hits: entries.slice(0, limit).map(hitOf), more, unknown, loosened: false };
}

/** The keywords that the index has, with typos mended. A quoted phrase stays, so that it can fail. */
async function lookUp(
  db: Db,
  index: Index,
  query: Query,
): Promise<Pick<SearchResult, 'unknown'> & { keywords: CountedKeyword[] }> {
  const keywords: CountedKeyword[] = [];
  const unknown: SearchResult['unknown'] = [];
  for (const typed of await index.count(query.keywords)) {
    if (typed.count > 0 || typed.quoted) {
      keywords.push(typed);
      continue;
    }
    // Among other words, a short unknown one is more often just absent than mistyped.
    const isTypo =
      isCorrectable(typed.spelling) && (query.keywords.length === 1 || typed.spelling.length > 4);
    const spellings =
      isTypo && unknown.length < MOST_CORRECTIONS ? await nearSpellings(db, typed.spelling) : [];
    const guesses = await index.count(spellings.map(keywordFor));
    const [likeliest] = guesses.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
    if (likeliest) keywords.push(likeliest);
    unknown.push({ word: typed.spelling, replacement: likeliest?.spelling });
  }
  const rarest = keywords
    .toSorted((a, b) => Number(b.quoted) - Number(a.quoted) || a.count - b.count)
    .slice(0, MOST_KEYWORDS);
  return { keywords: keywords.filter((keyword) => rarest.includes(keyword)), unknown };
}

/** With no text, a gradebook row or a module only repeats the titles of other items. */
const isMinor = ({ gone, kind, text }: Found): boolean =>
  gone === 1 || (text === '' && (kind === 'grade' || kind === 'module'));

function spread(candidates: Candidate[]): Candidate[] {
  const taken = new Map<number, number>();
  return candidates.filter(({ row }) => {
    const count = (taken.get(documentOf(row)) ?? 0) + 1;
    taken.set(documentOf(row), count);
    return count <= READ_PER_DOCUMENT;
  });
}

interface Found extends Place {
  row: number;
  text: string;
  ocr: number;
  gone: number;
}

async function load(db: Db, rows: number[]): Promise<Found[]> {
  const size = sql.lit(ROWS_PER_DOCUMENT);
  const query = sql<Found>`
    select found.value as row, items.id as itemId, items.kind, items.title, items.course_id as courseId,
      items.gone_at is not null as gone,
      ifnull(passages.locator, '') as locator, ifnull(passages.text, '') as text, ifnull(passages.ocr, 0) as ocr
    from ${listOf(rows)} as found
    cross join search_documents as document on document.id = found.value / ${size}
    cross join items on items.id = document.item_id
    left join passages on passages.digest = document.digest and passages.position = found.value % ${size}`;
  return (await query.execute(db)).rows;
}

type Ranked = Found & { match: Match };

type Entry = Pick<Hit, 'copies' | 'further'> & { passage: Ranked };

/** Folds copies and an item's surplus into the better hits. */
function entriesFrom(ranked: Ranked[]): Entry[] {
  const shown: Entry[] = [];
  for (const passage of ranked) {
    const siblings = shown.filter((each) => each.passage.itemId === passage.itemId);
    const [first] = siblings;
    // An item that is already shown is not shown again for its title alone.
    if (first && passage.match.at === undefined) continue;
    if (first?.passage.text === '') {
      // The file was found by its name, and now has something to show.
      first.passage = passage;
      continue;
    }
    if (siblings.some((each) => each.passage.locator === passage.locator)) continue;

    const original = shown.find((each) => isCopy(each.passage, passage));
    if (original) original.copies.push(placeOf(passage));
    else if (siblings.length >= HITS_PER_ITEM) siblings.at(-1)?.further.push(passage.locator);
    else shown.push({ passage, copies: [], further: [] });
  }
  return shown;
}

function hitOf({ passage, copies, further }: Entry): Hit {
  return Object.assign(placeOf(passage), {
    snippet: snippetOf(passage.text, passage.match.at),
    ocr: passage.ocr === 1,
    gone: passage.gone === 1,
    copies,
    further: [...new Set(further)],
  });
}

const placeOf = ({ itemId, kind, title, courseId, locator }: Place): Place => ({
  itemId,
  kind,
  title,
  courseId,
  locator,
});

/** A slide that is revealed line by line, or a deck that was also exported as a PDF. */
function isCopy(a: Ranked, b: Ranked): boolean {
  const [first, second] = [a.match.words, b.match.words];
  const [shorter, longer] = first.length < second.length ? [first, second] : [second, first];
  if (a.kind !== 'file' || b.kind !== 'file' || shorter.length === 0) return false;
  const isBuildUp = a.itemId === b.itemId && shorter.slice(0, 3).every((word, at) => word === longer[at]);
  let allowance = COPY_TOLERANCE * shorter.length - (isBuildUp ? 0 : longer.length - shorter.length);
  return allowance >= 0 && shorter.every((word) => longer.includes(word) || --allowance >= 0);
}

import { sql } from 'kysely';
import type { Db } from '../tables.ts';
import { listOf } from './passages.ts';

const MOST_GUESSES = 6;
const LONG_ENOUGH_FOR_TWO_SLIPS = 8;

/** Stored words that may be what was meant: those one slip away, else those that it starts, else two slips away. */
export async function nearSpellings(db: Db, spelling: string): Promise<string[]> {
  const words = db.selectFrom('search_words').select('word');
  const slips = slipsOf(spelling);
  for (const guesses of [slips, slips.map((slip) => (slip.endsWith('s') ? slip.slice(0, -1) : `${slip}s`))]) {
    const near = await words.where('word', 'in', listOf(guesses)).limit(MOST_GUESSES).execute();
    if (near.length > 0) return near.map(({ word }) => word);
  }

  const start = spelling.slice(0, 3);
  const rows = await words
    .where('word', '>=', start)
    .where('word', '<', `${start}\u{10ffff}`)
    .orderBy(sql`length(word)`)
    .execute();
  const alike = rows.map(({ word }) => word);
  const completions = alike.filter((word) => word.startsWith(spelling));
  if (completions.length > 0) return completions.slice(0, MOST_GUESSES);

  const { default: SearchableMap } = await import('minisearch/SearchableMap');
  const distance = spelling.length >= LONG_ENOUGH_FOR_TWO_SLIPS ? 2 : 1;
  const found = SearchableMap.from(alike.map((word) => [word, true])).fuzzyGet(spelling, distance);
  return [...found.keys()].slice(0, MOST_GUESSES);
}

/** With two letters swapped, or one dropped, added or replaced. */
function slipsOf(word: string): string[] {
  const letters = [...new Set(`abcdefghijklmnopqrstuvwxyz${word}`)];
  return Array.from({ length: word.length + 1 }, (_, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    return [
      head + tail.charAt(1) + tail.charAt(0) + tail.slice(2),
      head + tail.slice(1),
      ...letters.flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]),
    ];
  }).flat();
}

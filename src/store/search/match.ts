import { singleSpaced } from '../../model/item-text.ts';
import type { CountedKeyword } from './candidates.ts';
import type { Phrase } from './query.ts';
import { offsetOf, placesOf, writtenWords } from './terms.ts';

/** About a sentence, in words. */
const WINDOW = 16;
const SNIPPET_LENGTH = 260;
const SNIPPET_LEAD = 70;

/** How a passage holds the query, in ways that BM25 cannot see. */
export interface Match {
  words: string[];
  /** A factor for the passage's score. */
  strength: number;
  /** The word at which the best stretch starts. Absent where only the title matches. */
  at?: number;
}

export function matchOf(text: string, title: string, keywords: CountedKeyword[], whole: Phrase): Match {
  const words = writtenWords(text);
  const titleWords = writtenWords(title);
  const found: { keyword: CountedKeyword; at: number }[] = [];
  for (const keyword of keywords) {
    for (const form of keyword.forms) for (const at of placesOf(form, words)) found.push({ keyword, at });
  }
  found.sort((a, b) => a.at - b.at);
  const wholeWeight = weightOf(keywords);
  const share = (some: Iterable<CountedKeyword>): number => weightOf(new Set(some)) / wholeWeight;

  let best: { share: number; at?: number } = { share: 0 };
  const neighbours = new Set<CountedKeyword>();
  for (const [index, { keyword, at }] of found.entries()) {
    const near = found.slice(index, index + WINDOW).filter((other) => other.at < at + WINDOW);
    const nearShare = share(near.map((other) => other.keyword));
    if (nearShare > best.share) best = { share: nearShare, at };
    const next = near[1];
    const follows = next?.keyword === keywords[keywords.indexOf(keyword) + 1];
    if (next && follows && next.at - at <= (keyword.forms[0]?.length ?? 1) + 1)
      neighbours.add(keyword).add(next.keyword);
  }

  const inTitle = keywords.filter(({ forms }) => forms.some((form) => placesOf(form, titleWords).length > 0));
  const coverage = share([...inTitle, ...found.map(({ keyword }) => keyword)]);
  const [verbatim] = whole.length > 1 ? placesOf(whole, words) : [];
  const isVerbatim = verbatim !== undefined || (whole.length > 1 && placesOf(whole, titleWords).length > 0);
  const closeness = Math.max(best.share, share(inTitle));
  const strength = (1 + coverage + closeness / 2 + share(neighbours) / 2) * (isVerbatim ? 1.5 : 1);
  return { words, strength, at: verbatim ?? best.at };
}

function weightOf(keywords: Iterable<CountedKeyword>): number {
  let weight = 0;
  for (const keyword of keywords) weight += keyword.weight;
  return weight;
}

/** One line of the text around word number `at`, starting at a sentence where one is near. */
export function snippetOf(text: string, at = 0): string {
  const offset = offsetOf(text, at);
  const earliest = text.length <= SNIPPET_LENGTH ? 0 : Math.max(0, offset - SNIPPET_LEAD);
  const lead = text.slice(earliest, offset);
  const boundary = /[.!?]\s|[\n。]/.exec(lead) ?? /\s|$/.exec(lead);
  const from = earliest === 0 ? 0 : earliest + (boundary ? boundary.index + boundary[0].length : 0);
  const rest = singleSpaced(text.slice(from, from + 2 * SNIPPET_LENGTH));
  const cut =
    rest.length > SNIPPET_LENGTH || from + 2 * SNIPPET_LENGTH < text.length
      ? `${rest.slice(0, SNIPPET_LENGTH).replace(/ \S{0,20}$|\p{Cs}$/u, '')}…`
      : rest;
  return from > 0 ? `…${cut}` : cut;
}

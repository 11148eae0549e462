import { singleSpaced } from '../../model/item-text.ts';
import type { CountedKeyword } from './candidates.ts';
import type { Phrase } from './query.ts';
import { initialOf, offsetOf, standsAt, writtenWords } from './terms.ts';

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

/** A keyword, or else the whole query, at a word of a text. */
interface Occurrence {
  keyword?: CountedKeyword;
  at: number;
}

type KeywordOccurrence = Required<Occurrence>;

const isKeyword = (found: Occurrence): found is KeywordOccurrence => found.keyword !== undefined;

export function matcherFor(
  keywords: CountedKeyword[],
  whole: Phrase,
): (text: string, title: string) => Match {
  const occurrencesIn = finderOf(keywords, whole);
  const wholeWeight = weightOf(keywords);
  const share = (found: KeywordOccurrence[]): number =>
    weightOf(keywords.filter((keyword) => found.some((each) => each.keyword === keyword))) / wholeWeight;

  return (text, title) => {
    const words = writtenWords(text);
    const [inText, inTitle] = [occurrencesIn(words), occurrencesIn(writtenWords(title))];
    const [found, foundInTitle] = [inText.filter(isKeyword), inTitle.filter(isKeyword)];

    let best: { share: number; at?: number } = { share: 0 };
    const neighbours: KeywordOccurrence[] = [];
    found.forEach((first, index) => {
      const { keyword, at } = first;
      const near = found.slice(index, index + WINDOW).filter((other) => other.at < at + WINDOW);
      const nearShare = share(near);
      if (nearShare > best.share) best = { share: nearShare, at };
      const next = near[1];
      const follows = next?.keyword === keywords[keywords.indexOf(keyword) + 1];
      if (next && follows && next.at - at <= (keyword.forms[0]?.length ?? 1) + 1)
        neighbours.push(first, next);
    });

    const verbatim = inText.find((each) => !isKeyword(each));
    const isVerbatim = verbatim !== undefined || !inTitle.every(isKeyword);
    const coverage = share([...foundInTitle, ...found]);
    const closeness = Math.max(best.share, share(foundInTitle));
    const strength = (1 + coverage + closeness / 2 + share(neighbours) / 2) * (isVerbatim ? 1.5 : 1);
    return { words, strength, at: verbatim?.at ?? best.at };
  };
}

/** One pass over the words, which tries at each only the phrases that start with its letter. */
function finderOf(keywords: CountedKeyword[], whole: Phrase): (words: string[]) => Occurrence[] {
  const byInitial = new Map<number | undefined, { phrase: Phrase; keyword?: CountedKeyword }[]>();
  function seek(phrase: Phrase, keyword?: CountedKeyword): void {
    const initial = phrase[0]?.charCodeAt(0);
    byInitial.set(initial, [...(byInitial.get(initial) ?? []), { phrase, keyword }]);
  }
  for (const keyword of keywords) for (const form of keyword.forms) seek(form, keyword);
  if (whole.length > 1) seek(whole);

  return (words) => {
    const found: Occurrence[] = [];
    words.forEach((word, at) => {
      const sought = byInitial.get(initialOf(word));
      if (!sought) return;
      for (const { phrase, keyword } of sought) if (standsAt(phrase, words, at)) found.push({ keyword, at });
    });
    return found;
  };
}

const weightOf = (keywords: CountedKeyword[]): number =>
  keywords.reduce((sum, { weight }) => sum + weight, 0);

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

import { diffArrays } from 'diff';
import { placesText, spanOf } from './locator.ts';
import { singleSpaced } from './item-text.ts';
import type { Passage } from './passage.ts';

/** A page, slide, section, row or line of one version. */
export type Part = Pick<Passage, 'locator' | 'text'>;

export type Difference =
  | { type: 'added'; after: Part }
  | { type: 'removed'; before: Part }
  | { type: 'changed' | 'moved'; before: Part; after: Part };

interface Compared extends Part {
  /** The text whatever its layout. */
  words: string;
  /** The same whatever its place, too: an inserted slide renumbers the later ones without changing them. */
  placeless: string;
}

/** Past this many edits a document has been rewritten, and the best alignment would take long to find. */
const MOST_EDITS = 1500;
const LEAST_LIKENESS = 0.5;
/** How far among the added parts a removed one looks for its edited self. */
const REACH = 12;
const MOST_PLACES = 6;

/** What differs between two versions, in reading order. Parts are matched by their text, not by their numbers. */
export function compare(before: Passage[], after: Passage[]): Difference[] {
  const [was, is] = [partsOf(before), partsOf(after)];
  const stretches = stretchesBetween(was, is);
  const gone = new Map(stretches.flatMap(({ removed }) => removed).map((part) => [part.placeless, part]));
  const movedFrom = new Map<Compared, Compared>();
  for (const part of stretches.flatMap(({ added }) => added)) {
    const origin = gone.get(part.placeless);
    if (origin && gone.delete(part.placeless)) movedFrom.set(part, origin);
  }
  const origins = new Set(movedFrom.values());
  return stretches.flatMap(({ removed, added }) => [
    ...paired(
      removed.filter((part) => !origins.has(part)),
      added.filter((part) => !movedFrom.has(part)),
    ),
    ...added.flatMap((part): Difference[] => {
      const origin = movedFrom.get(part);
      return origin ? [{ type: 'moved', before: bare(origin), after: bare(part) }] : [];
    }),
  ]);
}

/** `slide 4 changed, slides 7-8 added`. Headings are the document's own words, so they are only counted. */
export function summaryOf(differences: Difference[]): string {
  const phrases = (['changed', 'added', 'removed', 'moved'] as const).flatMap((type) => {
    const locators = differences
      .filter((each) => each.type === type)
      .map((each) => (each.type === 'removed' ? each.before : each.after).locator);
    if (locators.length === 0) return [];
    const spans = locators.map(spanOf);
    const places = placesText(locators);
    const isPlain = places.length <= MOST_PLACES && spans.every((span) => span?.within === '');
    if (isPlain) return `${type === 'removed' ? 'old ' : ''}${places.join(', ')} ${type}`;
    const [unit = 'section', ...others] = new Set(spans.map((span) => span?.unit));
    const noun = others.length > 0 ? 'section' : unit.replace('time', 'caption');
    return `${locators.length} ${noun}${locators.length === 1 ? '' : 's'} ${type}`;
  });
  return phrases.join('; ');
}

const bare = ({ locator, text }: Part): Part => ({ locator, text });

function partsOf(passages: Passage[]): Compared[] {
  const wholes: Passage[] = [];
  for (const passage of passages) {
    const previous = wholes.at(-1);
    if (previous?.locator === passage.locator) previous.text += `\n${passage.text}`;
    else wholes.push({ ...passage });
  }
  const lastPage = wholes.at(-1)?.page ?? 0;
  return wholes.flatMap(linesOfRange).map(({ locator, text, page }) => {
    const placeless = page ? withRelativeNumbers(text, page, lastPage) : withoutRowNumbers(text, locator);
    return { locator, text, words: singleSpaced(text), placeless: singleSpaced(placeless) };
  });
}

/** One inserted line shifts every later range of lines, so these are compared line by line. */
function linesOfRange(passage: Passage): Passage[] {
  const span = spanOf(passage.locator);
  if (!span || span.first === span.last || span.unit === 'time') return [passage];
  const prefix = passage.locator.replace(/s \d+-\d+$/, '');
  const lines = passage.text.split('\n');
  const isCounted = lines.length === span.last - span.first + 1;
  return lines.flatMap((text, index) => {
    const row = span.unit === 'row' ? /^[A-Z]+(\d+):/.exec(text)?.[1] : undefined;
    const number = row ?? (isCounted ? span.first + index : undefined);
    return text.trim() ? { text, locator: number ? `${prefix} ${number}` : passage.locator } : [];
  });
}

/** Gives a running head's or foot's `12` or `12 / 40` by its distance from the page's own number. */
function withRelativeNumbers(text: string, page: number, pages: number): string {
  const relative = (_: string, number: string, total?: string): string =>
    `#${Number(number) - page}/${Number(total ?? pages) - pages}`;
  return text.replace(/^.*$/gm, (line, at: number) => {
    const isEdge = at === 0 || at + line.length === text.length || /^[\d /]+$/.test(line);
    return isEdge ? line.replace(/(?<![\d.,])(\d{1,4})(?: ?(?:\/|of) ?(\d{1,4}))?$/, relative) : line;
  });
}

function withoutRowNumbers(text: string, locator: string): string {
  const span = spanOf(locator);
  return span?.unit === 'row' ? text.replace(new RegExp(`(?<=[A-Z])${span.first}\\b`, 'g'), '#') : text;
}

interface Stretch {
  removed: Compared[];
  added: Compared[];
}

/** What lies between the parts that both versions share. */
function stretchesBetween(before: Compared[], after: Compared[]): Stretch[] {
  const runs = diffArrays(before, after, {
    comparator: (a, b) => a.words === b.words || a.placeless === b.placeless,
    maxEditLength: MOST_EDITS,
  });
  if (!runs) return [{ removed: unshared(before, after), added: unshared(after, before) }];
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const { added, removed, value } of runs) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) stretches.push((open = { removed: [], added: [] }));
      open[added ? 'added' : 'removed'].push(...value);
    }
  }
  return stretches;
}

function unshared(parts: Compared[], others: Compared[]): Compared[] {
  const known = new Set(others.map(({ placeless }) => placeless));
  return parts.filter(({ placeless }) => !known.has(placeless));
}

/** Within one stretch, a removed part and a like added one are one part, edited. */
function paired(removed: Compared[], added: Compared[]): Difference[] {
  const differences: Difference[] = [];
  let next = 0;
  const addUpTo = (end: number): void => {
    for (const part of added.slice(next, end)) differences.push({ type: 'added', after: bare(part) });
  };
  for (const [position, before] of removed.entries()) {
    const candidates = added.slice(next, next + REACH);
    const scores = candidates.map((after) => likeness(before, after));
    const best = scores.indexOf(Math.max(...scores));
    const after = candidates[best];
    const score = scores[best] ?? 0;
    const isOnlyPair = removed.length === 1 && added.length === 1 && before.locator === after?.locator;
    // The steps of a slide that builds up are all alike, so a later one may be the better match.
    const rivals = removed.slice(position + 1, position + REACH);
    const isMatch =
      after && score >= LEAST_LIKENESS && rivals.every((each) => likeness(each, after) <= score);
    if (after && (isMatch || isOnlyPair)) {
      addUpTo(next + best);
      next += best + 1;
      differences.push({ type: 'changed', before: bare(before), after: bare(after) });
    } else {
      differences.push({ type: 'removed', before: bare(before) });
    }
  }
  addUpTo(added.length);
  return differences;
}

const vocabularies = new WeakMap<Part, Set<string>>();

function vocabularyOf(part: Part): Set<string> {
  const words =
    vocabularies.get(part) ?? new Set(part.text.toLowerCase().match(/\p{Ideographic}|[\p{L}\p{N}]+/gu));
  vocabularies.set(part, words);
  return words;
}

/** The share of their words that two parts have in common. Under one heading they are the same section. */
function likeness(a: Part, b: Part): number {
  if (a.locator === b.locator && !spanOf(a.locator)) return 1;
  const [first, second] = [vocabularyOf(a), vocabularyOf(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

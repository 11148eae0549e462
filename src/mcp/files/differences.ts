import { diffArrays } from 'diff';
import type { Difference } from '../../model/comparison.ts';
import { blockQuoted } from '../text/quoting.ts';
import { locatorText } from './document.ts';

/** Beyond this many changed words a text is shown twice over, which is easier to read. */
const LONGEST_EDIT = 300;
/** How much unchanged text stays on each side of an edit. */
const CONTEXT = 120;

/** Each with the space before it. A number or a time is one word, so that 37.5 never changes into 62 and .5. */
const wordsOf = (text: string): string[] =>
  text.trimEnd().match(/\s*(?:\d+(?:[.,:]\d+)*|\p{Ideographic}|[\p{L}\p{M}]+|\S)/gu) ?? [];

const placeText = (locator: string): string => (locator ? locatorText(locator) : 'text');

export function differenceLines(difference: Difference): string[] {
  if (difference.type === 'added')
    return ['', `## ${placeText(difference.after.locator)} added`, ...blockQuoted(difference.after.text)];
  const { before } = difference;
  if (difference.type === 'removed')
    return ['', `## old ${placeText(before.locator)} removed`, ...blockQuoted(before.text)];
  const { type, after } = difference;
  const origin = before.locator === after.locator ? '' : ` (was ${placeText(before.locator)})`;
  const heading = `## ${placeText(after.locator)} ${type}${origin}`;
  return ['', heading, ...(type === 'moved' ? [] : editLines(before.text, after.text))];
}

function editLines(before: string, after: string): string[] {
  const parts = diffArrays(wordsOf(before), wordsOf(after), {
    comparator: (a, b) => a.trim() === b.trim(),
    maxEditLength: LONGEST_EDIT,
  });
  if (!parts?.some(({ added, removed }) => added || removed))
    return ['Before:', ...blockQuoted(before), 'After:', ...blockQuoted(after)];
  const marked = parts.map(({ added, removed, value }, index) => {
    const text = value.join('');
    if (!added && !removed) return shortened(text);
    const words = text.trimStart();
    const space = added && parts[index - 1]?.removed ? '' : text.slice(0, -words.length);
    return space + (added ? `{+${words}+}` : `[-${words}-]`);
  });
  return blockQuoted(marked.join(''));
}

function shortened(text: string): string {
  if (text.length < 3 * CONTEXT) return text;
  const [start, end] = [text.slice(0, CONTEXT), text.slice(-CONTEXT)];
  return `${start.replace(/\s\S{0,20}$|\p{Cs}$/u, '')} … ${end.replace(/^\S{0,20}\s|^\p{Cs}/u, '')}`;
}

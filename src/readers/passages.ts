import type { Passage } from '../model/passage.ts';
import { LIMITS } from './limits.ts';
import type { Content } from './reading.ts';

/** Short enough that a match says where to look, long enough to hold a paragraph with its context. */
const PASSAGE_LENGTH = 2000;

/** Ligatures, maths italics and radicals stand in for ordinary letters. NFKC on everything would turn x² into x2. */
const LETTER_VARIANTS = /[\u2f00-\u2fd5\u210e\ufb00-\ufdff\ufe70-\ufefc\u{1d400}-\u{1d7ff}]+/gu;
const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

const tidy = (text: string): string =>
  text
    .replace(/\r\n?|[\v\f]/g, '\n')
    .replace(INVISIBLE, '')
    .replaceAll('\u00a0', ' ')
    .replace(LETTER_VARIANTS, (letters) => letters.normalize('NFKC'))
    .normalize('NFC');

/** The last good place to cut: between paragraphs, else sentences, lines or words. */
function cutIn(text: string): number {
  for (const boundary of ['\n\n', '.\n', '. ', '。', '\n', ' ']) {
    const at = text.lastIndexOf(boundary);
    if (at > text.length / 2) return at + boundary.length;
  }
  return text.replace(/\p{Cs}$/u, '').length;
}

/** Tidies a passage and cuts it to a size that suits search. One without text gives none. */
export function searchable(passage: Passage): Passage[] {
  const pieces: string[] = [];
  let rest = tidy(passage.text);
  while (rest.length > PASSAGE_LENGTH * 1.5) {
    const cut = cutIn(rest.slice(0, PASSAGE_LENGTH));
    pieces.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  const locator = tidy(passage.locator).replace(/\s+/g, ' ').trim();
  return [...pieces, rest]
    .map((text) => ({ ...passage, locator, text: text.replace(/^\s*\n/, '').trimEnd() }))
    .filter(({ text }) => text);
}

/** The content as it is stored: searchable passages, up to the limit on text. */
export function finished(content: Content): Content {
  const passages: Passage[] = [];
  let length = 0;
  for (const { text, ...place } of content.passages) {
    const room = LIMITS.characters - length;
    for (const piece of searchable({ ...place, text: text.slice(0, room) })) passages.push(piece);
    length += text.length;
    if (length > LIMITS.characters) {
      const omission = `The text is too long: reading stopped at ${place.locator}.`;
      return { ...content, passages, omissions: [...(content.omissions ?? []), omission] };
    }
  }
  return { ...content, passages };
}

/** Gathers neighbours into runs of about one passage. */
export function runsOf<T extends { text: string }>(parts: T[], maxParts = Infinity): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  let length = 0;
  for (const part of parts) {
    const run = runs.at(-1);
    length += part.text.length + 1;
    if (run && length <= PASSAGE_LENGTH && run.length < maxParts) {
      run.push(part);
    } else {
      runs.push([part]);
      length = part.text.length;
    }
  }
  return runs;
}

export interface Numbered {
  number: number;
  text: string;
}

/** Passages such as `line 7` and `lines 8-40`. */
export const byRange = (unit: string, parts: Numbered[], maxParts?: number): Passage[] =>
  runsOf(parts, maxParts).map((run) => {
    const [first, last] = [run[0].number, run.at(-1)?.number ?? 0];
    return {
      locator: first === last ? `${unit} ${first}` : `${unit}s ${first}-${last}`,
      text: run.map(({ text }) => text).join('\n'),
    };
  });

const LIST_ITEM = /^ *(?:-|\d+\.) /;

export interface Block {
  text: string;
  /** The title, if this block opens a section. */
  heading?: string;
}

/** A passage for each heading. What comes before the first goes by paragraph number. */
export function byHeading(blocks: Block[]): Passage[] {
  const opening: Numbered[] = [];
  const sections: Passage[] = [];
  const seen = new Map<string, number>();
  for (const { text, heading } of blocks.filter((block) => block.text.trim())) {
    const section = sections.at(-1);
    if (heading) {
      const title = heading.slice(0, 120);
      const count = (seen.get(title) ?? 0) + 1;
      seen.set(title, count);
      sections.push({ locator: count > 1 ? `${title} (${count})` : title, text });
    } else if (section) {
      section.text += (LIST_ITEM.test(text) ? '\n' : '\n\n') + text;
    } else {
      opening.push({ number: opening.length + 1, text });
    }
  }
  return [...byRange('paragraph', opening), ...sections];
}

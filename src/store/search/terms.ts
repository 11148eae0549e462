import { stem } from 'porter2';

/** Scripts that put no spaces between words, or glue endings on. Each character is a term, and a word is a phrase. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}`;
const LETTER = String.raw`[^\P{L}${UNSPACED}]`;

const WORD = new RegExp(
  [
    // The common case first, for speed.
    String.raw`[A-Za-z]{2,}(?![A-Za-z\u00aa-\u{10ffff}])`,
    String.raw`[A-Za-z](?:\+\+|#(?![A-Za-z]))`,
    String.raw`(?<!\*)[Aa]\\?[*∗](?![*\p{L}\p{N}])`,
    // Digits stand alone, so that CS101, CS-101 and CS 101 are one phrase.
    String.raw`\p{Nd}+`,
    String.raw`[${UNSPACED}][\p{M}ﾞﾟ]*`,
    String.raw`${LETTER}(?:${LETTER}|[\p{M}\u00ad\u200c\u200d])*`,
  ].join('|'),
  'gu',
);

/** Accents, Hebrew and Arabic vowel points, and invisible joiners. Other marks, as in kana and Devanagari, are spelling. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\u00ad\u200c\\ ]|\u200d|\u0640/g;
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '∗': '*',
};

export interface Word {
  /** In lower case, without accents or ligatures. */
  spelling: string;
  /** What the index holds: the same for every form of an English word. */
  term: string;
}

const ENGLISH = /^[A-Za-z]+$/;
const MOST_REMEMBERED = 50_000;
const remembered = new Map<string, Word>();

function wordOf(written: string): Word {
  let word = remembered.get(written);
  if (!word) {
    const spelling = ENGLISH.test(written) ? written.toLowerCase() : folded(written);
    word = { spelling, term: ENGLISH.test(spelling) ? stem(spelling) : spelling };
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(written, word);
  }
  return word;
}

function folded(written: string): string {
  return written
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARKS, '')
    .replace(/[^a-z]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC');
}

export function writtenWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function wordsOf(text: string): Word[] {
  return writtenWords(text).map(wordOf);
}

/** The first character of a word's term, without the cost of stemming. */
export function initialOf(written: string): number {
  const code = written.charCodeAt(0);
  return code > 0x7f ? wordOf(written).term.charCodeAt(0) : code | 0x20;
}

/** Whether the terms follow one another from this place among `writtenWords`. */
export function standsAt(terms: string[], words: string[], at: number): boolean {
  return terms.every((term, next) => hasTerm(words[at + next], term));
}

/** Stemming is slow, and leaves the start of a word alone, so two letters rule out nearly every word. */
function hasTerm(written: string | undefined, term: string): boolean {
  if (written === undefined) return false;
  for (let at = 0; at < (term.length > 3 ? 2 : 1); at++) {
    const code = written.charCodeAt(at);
    if (code > 0x7f) break;
    if ((code | 0x20) !== term.charCodeAt(at)) return false;
  }
  return wordOf(written).term === term;
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.term);
}

/** Where word number `place` starts. */
export function offsetOf(text: string, place: number): number {
  // matchAll would copy the expression, and V8 takes milliseconds to compile a copy anew.
  WORD.lastIndex = 0;
  for (let passed = 0; passed < place; passed++) WORD.test(text);
  return WORD.exec(text)?.index ?? 0;
}

const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, 'u');

export const isUnspaced = (text: string): boolean => UNSPACED_LETTER.test(text);

/** Short words and numbers have too many neighbours to be corrected. */
export const isCorrectable = (spelling: string): boolean => /^[\p{L}\p{M}]{4,24}$/u.test(spelling);

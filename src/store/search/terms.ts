import { stem } from 'porter2';

/** Scripts that put no spaces between words, or glue endings on. Each character is a term, and a word is a phrase. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}`;
const LETTER = String.raw`[^\P{L}${UNSPACED}]`;

const WORD = new RegExp(
  [
    // The common case first, for speed.
    String.raw`[A-Za-z]{2,}(?![A-Za-z\u00aa-\u{10ffff}])`,
    String.raw`[A-Za-z](?:\+\+|#(?![A-Za-z]))`,
    String.raw`(?<!\*)A\\?[*∗](?![*\p{L}\p{N}])`,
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

const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, Word>();

export function wordOf(written: string): Word {
  let word = remembered.get(written);
  if (!word) {
    const spelling = written
      .normalize('NFKD')
      .toLowerCase()
      .replace(OPTIONAL_MARKS, '')
      .replace(/[^a-z]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
      .normalize('NFC');
    word = { spelling, term: /^[a-z]+$/.test(spelling) ? stem(spelling) : spelling };
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(written, word);
  }
  return word;
}

export function wordsOf(text: string): Word[] {
  return (text.match(WORD) ?? []).map(wordOf);
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.term);
}

/** Where each of `wordsOf(text)` starts. */
export function offsetsOf(text: string): number[] {
  return Array.from(text.matchAll(WORD), (match) => match.index);
}

const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, 'u');

export const isUnspaced = (text: string): boolean => UNSPACED_LETTER.test(text);

/** Short words and numbers have too many neighbours to be corrected. */
export const isCorrectable = (spelling: string): boolean => /^\D{4,24}$/.test(spelling);

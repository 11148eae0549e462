import type { Item } from '../../model/item.ts';
import { singleSpaced, withoutMarkup } from '../../model/item-text.ts';

/** Control characters and direction overrides, with which text could redraw a terminal or pose as ours. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
const LONGEST_TITLE = 200;

export function oneLine(text: string, longest = Infinity): string {
  const line = singleSpaced(text).replace(UNSAFE, '').trim();
  return line.length > longest
    ? `${line.slice(0, longest).replace(/ \S{0,20}$|[\ud800-\udbff]$/, '')}…`
    : line;
}

/** A short text from a school, inside marks that it cannot close. */
export function quoted(text: string, longest = LONGEST_TITLE): string {
  return `“${oneLine(text, longest).replace(/[“”]/g, '"')}”`;
}

/** A short value from a school: bare where it is plainly a code, a number or a name, and otherwise quoted. */
export function plainOrQuoted(text: string): string {
  return /^[\p{L}\p{N}_ .&/%+()-]{1,32}$/u.test(text) ? text : quoted(text);
}

/** A longer text from a school, every line of it marked. */
export function blockQuoted(text: string): string[] {
  return text.split(LINE_BREAK).map((line) => `> ${line.replace(UNSAFE, '')}`.trimEnd());
}

/** The start of a Markdown text, as one marked line. */
export function excerpt(markdown: string, longest: number): string {
  return `> ${oneLine(withoutMarkup(markdown), longest)}`;
}

/** A message with no subject is titled by its first words, which its excerpt need not repeat. */
export function openingOf({ kind, title, body }: Pick<Item, 'kind' | 'title' | 'body'>): string | undefined {
  const firstWords = title.replace(/…$/, '');
  const isRepeated =
    kind === 'message' && body?.startsWith(firstWords) && !/^\S/.test(body.slice(firstWords.length));
  return isRepeated ? body?.slice(firstWords.length).trim() : body;
}

/** A school's link, if it is one that a browser should open. */
export function safeLink(url: string | undefined): string | undefined {
  return url && /^https?:\/\//i.test(url) ? URL.parse(url)?.href : undefined;
}

export function factText([label, value]: [string, string]): string {
  return `${plainOrQuoted(label)}: ${plainOrQuoted(value)}`;
}

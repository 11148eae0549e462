import { load, type Cheerio } from 'cheerio';
import { HtmlTooLargeError, parseHtml } from '../../../../readers/html/tree.ts';
import { SourceError } from '../../../source-error.ts';

/** A whole page, or some of its elements. */
export type Markup = ReturnType<Cheerio<never>['children']>;

/** One kind of answer from VTOP: where to ask for it, and how to read it. */
export interface Page<T> {
  /** For the student, after "VTOP's", such as `attendance page`. */
  name: string;
  path: string;
  /** The menu that must be open first. Where it equals `path`, the menu's own answer is the page. */
  menu?: string;
  /** The menu opens without `verifyMenu`. */
  bareMenu?: boolean;
  /** Some campuses or students do not have it, so that a refusal is no failure. */
  optional?: boolean;
  /** Any text is its data, so a whole HTML document in its place is somebody else's, such as a proxy's. */
  fragment?: boolean;
  /** Throws `UnknownLayout` unless it finds the data, or the page's own way of saying that there is none. */
  parse(page: Markup): T;
}

export class UnknownLayout extends Error {
  override name = 'UnknownLayout';
}

/** Thrown for an optional page that shows nothing of its kind, as some campuses and students will see it. */
export class NothingOffered extends UnknownLayout {}

export function expected<T>(value: T | undefined): T {
  if (value === undefined) throw new UnknownLayout();
  return value;
}

export function parseMarkup(html: string): Markup {
  try {
    // Lines and blocks must not run together in their text.
    const $ = load(parseHtml(html.replace(/<\/?(br|p|div|td|th|li)\b/gi, ' $&')));
    $('script, style, noscript').remove();
    return $.root().children();
  } catch (error) {
    if (!(error instanceof HtmlTooLargeError)) throw error;
    throw new SourceError('too-large', 'The page is too large or too deeply nested to read.');
  }
}

export function each(elements: Markup): Markup[] {
  return Array.from({ length: elements.length }, (_, index) => elements.eq(index));
}

export function has(markup: Markup, selector: string): boolean {
  return markup.find(selector).length > 0;
}

export function textOf(markup: Markup): string {
  return markup.text().replace(/\s+/g, ' ').trim();
}

export function attribute(markup: Markup, name: string): string | undefined {
  return markup.attr(name)?.trim() || undefined;
}

export const NO_RECORDS = /\bno (data|records?|record\(s\)) found\b/i;

/** For a page without its data: an empty list if the page says so, and otherwise we cannot tell. */
export function emptyIfMarked(page: Markup, marker = NO_RECORDS): never[] {
  if (!marker.test(textOf(page))) throw new UnknownLayout();
  return [];
}

/** The arguments of every link or button within that calls the named script function. */
export function callsIn(markup: Markup, name: string): string[][] {
  const call = new RegExp(`\\b${name}\\s*\\(([^)]*)\\)`);
  return each(markup.find('[onclick], [href]')).flatMap((element) => {
    const list = call.exec(`${element.attr('onclick') ?? ''} ${element.attr('href') ?? ''}`)?.[1];
    return list === undefined ? [] : [list.split(',').map((part) => part.replace(/^[\s'"]+|[\s'"]+$/g, ''))];
  });
}

/** The path that the first `vtopDownload` link within would fetch. */
export function downloadPathIn(markup: Markup): string | undefined {
  return callsIn(markup, 'vtopDownload')[0]?.[0]?.replace(/^\/?/, '/');
}

export function webLinkIn(markup: Markup): string | undefined {
  return each(markup.find('a'))
    .map((link) => attribute(link, 'href') ?? '')
    .find((href) => /^https?:\/\//i.test(href));
}

export interface Choice {
  id: string;
  label: string;
}

/** The options of a `select`, without its placeholder. */
export function choicesOf(page: Markup, select: string): (Choice & { option: Markup })[] {
  if (!has(page, select)) throw new UnknownLayout();
  return each(page.find(select).first().find('option')).flatMap((option) => {
    const id = attribute(option, 'value');
    return id ? [{ id, label: textOf(option), option }] : [];
  });
}

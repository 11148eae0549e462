import type { Document, Element } from 'domhandler';
import { textContent } from 'domutils';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { UserError } from '../../model/user-error.ts';

const MAX_CHARACTERS = 30_000_000;
/** Browsers stop nesting here too. */
const MAX_DEPTH = 512;

const ADDRESS_ATTRIBUTES = new Map([
  ['a', 'href'],
  ['object', 'data'],
  ...['img', 'iframe', 'embed', 'source', 'video', 'audio', 'track'].map((name) => [name, 'src'] as const),
]);

export class HtmlTooLargeError extends UserError {}

export function parseHtml(html: string): Document {
  if (html.length > MAX_CHARACTERS) {
    throw new HtmlTooLargeError('The HTML is longer than 30 million characters. Read it in a browser.');
  }
  let depth = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    onItemPop: () => depth--,
    onItemPush: () => {
      if (++depth <= MAX_DEPTH) return;
      throw new HtmlTooLargeError(`The HTML nests more than ${MAX_DEPTH} levels deep. Read it in a browser.`);
    },
  };
  return parse(html, { treeAdapter, scriptingEnabled: false });
}

export const hasClass = (element: Element, pattern: RegExp): boolean =>
  element.attribs.class?.split(/\s+/).some((name) => pattern.test(name)) ?? false;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** What an element links to or embeds. Moodle's filters add links to names as they appear; the author made none. */
export function addressOf(element: Element): string | undefined {
  const attribute = ADDRESS_ATTRIBUTES.get(element.name);
  const address = attribute && element.attribs[attribute]?.trim();
  return address && !address.startsWith('#') && !hasClass(element, /^autolink$/) ? address : undefined;
}

export function labelOf(element: Element): string {
  const { alt, title } = element.attribs;
  const text = element.name === 'a' ? oneLine(textContent(element)) : '';
  return text || oneLine(alt ?? title ?? '');
}

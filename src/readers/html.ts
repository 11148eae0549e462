import { findAll } from 'domutils';
import { toMarkdown } from './html/markdown.ts';
import { addressOf, labelOf, parseHtml } from './html/tree.ts';
import { withoutSecrets } from './html/secrets.ts';

export interface HtmlOptions {
  /** The address of the page, against which relative links are resolved. */
  baseUrl?: string;
  /** Changes a link, or drops it and keeps its text. Known secrets are removed from the result. */
  rewriteUrl?: (url: URL) => URL | undefined;
}

export interface Link {
  url: URL;
  text: string;
}

const SCRIPT_OR_DATA = /^(?:javascript|vbscript|data|blob|about):/i;

/**
 * Markdown for people and models to read and search. Prose is never escaped, so it is not fit to be rendered as HTML.
 * Throws a `UserError` for HTML of absurd size or depth.
 */
export function htmlToMarkdown(
  html: string,
  { baseUrl, rewriteUrl = (url) => url }: HtmlOptions = {},
): string {
  return toMarkdown(parseHtml(html), (address) => {
    const url = URL.parse(address, baseUrl);
    if (!url) return withoutSecrets(address);
    const target = SCRIPT_OR_DATA.test(url.protocol) ? undefined : rewriteUrl(url);
    return target && withoutSecrets(target.href);
  });
}

/** Every web address that the HTML links to or embeds, once each. Secrets stay in: a download may need them. */
export function linksIn(html: string, baseUrl: string): Link[] {
  const links = new Map<string, Link>();
  for (const element of findAll(() => true, parseHtml(html).children)) {
    const address = addressOf(element);
    const url = address === undefined ? null : URL.parse(address, baseUrl);
    if (url && /^https?:$/.test(url.protocol) && !links.get(url.href)?.text) {
      links.set(url.href, { url, text: labelOf(element) });
    }
  }
  return [...links.values()];
}

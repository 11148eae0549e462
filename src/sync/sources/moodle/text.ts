import { findAll, removeElement, textContent } from 'domutils';
import { htmlToMarkdown } from '../../../readers/html.ts';
import { hasClass, oneLine, parseHtml } from '../../../readers/html/tree.ts';

/** A name, which Moodle sends as HTML. Grade items keep all their languages, of which one is chosen. */
export function plain(html: string, language?: string): string {
  if (!/[<&]/.test(html)) return oneLine(html);
  const document = parseHtml(html);
  const versions = findAll((element) => hasClass(element, /^multilang$/), document.children);
  const chosen = versions.find(({ attribs }) => attribs.lang === language) ?? versions[0];
  for (const version of versions) {
    if (version.attribs.lang !== chosen?.attribs.lang) removeElement(version);
  }
  return oneLine(textContent(document));
}

/** Links to files take the form that works in a browser, with no key and no revision that moves by itself. */
function forPeople(url: URL): URL {
  const link = new URL(url);
  link.pathname = url.pathname
    .replace(/\/(?:webservice\/pluginfile\.php|tokenpluginfile\.php\/\w+)\//, '/pluginfile.php/')
    .replace(/(?<area>\/pluginfile\.php\/\d+\/mod_\w+\/content\/)\d+\//, '$<area>0/');
  return link;
}

export function markdown(html: string, baseUrl: string): string {
  return html && htmlToMarkdown(html, { baseUrl, rewriteUrl: forPeople });
}

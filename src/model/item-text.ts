import type { Item } from './item.ts';
import type { Passage } from './passage.ts';

/** A fenced block is matched whole, so that a comment in code is not taken for a heading. */
const FENCE_OR_HEADING = /^(`{3,}|~{3,})[^]*?(?:^\1|(?![^]))|^#{1,6}[ \t]+(?<heading>\S.*)$/gm;

/** An item's own text: its body and sections split by heading, then its facts. The opening has no locator. */
export function itemPassages(item: Item): Passage[] {
  const facts = Object.entries({
    Author: item.author,
    Location: item.event?.location,
    'File name': item.file?.name === item.title ? undefined : item.file?.name,
    ...item.facts,
  }).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []));
  return [
    ...byHeading(item.body ?? '', ''),
    ...Object.entries(item.sections ?? {}).flatMap(([name, text]) =>
      byHeading(`## ${name}\n\n${text}`, name),
    ),
    { locator: 'details', text: facts.join('\n') },
  ].filter((passage) => passage.text !== '');
}

function byHeading(markdown: string, opening: string): Passage[] {
  const starts = [{ locator: opening, at: 0 }];
  for (const match of markdown.matchAll(FENCE_OR_HEADING)) {
    const heading = match.groups?.heading;
    if (heading) starts.push({ locator: withoutMarkup(heading).trim(), at: match.index });
  }
  return starts.map(({ locator, at }, index) => ({
    locator,
    text: markdown.slice(at, starts[index + 1]?.at).trim(),
  }));
}

/** The words that a reader of Markdown sees: no link targets, heading marks, bold marks or escapes. */
export function withoutMarkup(markdown: string): string {
  return markdown
    .replace(/!?\[([^[\]\n]*)\]\((?:https?:|mailto:|[/#])[^\s()]*(?: "[^"\n]*")?\)/g, '$1')
    .replace(/^#{1,6} |<br>/gm, ' ')
    .replace(/\*\*(?=\S)([^*\n]+)\*\*/g, '$1')
    .replace(/\\([*_#.[\]+>-])/g, '$1');
}

/** A lone space is not matched, which spares most texts a copy. */
export const singleSpaced = (text: string): string =>
  text.replace(/[\s\u0085]{2,}|[^\S ]|\u0085/g, ' ').trim();

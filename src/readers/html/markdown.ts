import { isTag, isText, type AnyNode, type Element, type ParentNode } from 'domhandler';
import { gridOf, markdownTable } from '../table.ts';
import { latexOf, repeatsFormula } from './maths.ts';
import { withoutPastedSecrets } from './secrets.ts';
import { addressOf, labelOf, oneLine } from './tree.ts';

/** The address to print for a link, if any. */
type Resolve = (address: string) => string | undefined;

/** Text that flows with its neighbours, or a block that stands apart from them. */
type Piece = string | { block: string; isList?: boolean };

const names = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = names('head script style title template svg');
const EMBEDS = names('iframe embed object video audio source');
const BLOCKS = names(
  'address article aside body caption center dd details div dl dt fieldset figcaption figure footer form header ' +
    'legend li main nav option p section summary td th tr',
);
const MARKS = new Map(
  Object.entries({ strong: '**', b: '**', em: '*', i: '*', del: '~~', s: '~~', strike: '~~' }),
);

export const toMarkdown = (root: ParentNode, resolve: Resolve): string => join(inside(root, resolve));

const inside = (parent: ParentNode, resolve: Resolve): Piece[] =>
  parent.children.flatMap((child) => render(child, resolve));

function render(node: AnyNode, resolve: Resolve): Piece | Piece[] {
  if (isText(node))
    return withoutPastedSecrets(node.data.replace(/[\u00ad\u200b]/g, '').replace(/\s+/g, ' '));
  if (!isTag(node)) return [];
  const latex = latexOf(node);
  if (latex) return `\\(${oneLine(latex)}\\)`;
  const { name } = node;
  if (UNSEEN.has(name) || repeatsFormula(node)) return [];
  if (BLOCKS.has(name)) return { block: toMarkdown(node, resolve) };
  if (EMBEDS.has(name)) return embed(node, resolve);
  if (/^h[1-6]$/.test(name)) return heading(node, resolve);
  const mark = MARKS.get(name);
  if (mark) return wrap(inside(node, resolve), (text) => mark + text.replaceAll(mark, '') + mark);
  switch (name) {
    case 'br':
      return '\n';
    case 'hr':
      return { block: '---' };
    case 'a':
      return link(node, resolve);
    case 'img':
      return image(node, resolve);
    case 'code':
      return wrap(inside(node, resolve), (text) => `\`${text}\``);
    case 'sup':
      // Without the mark, 10² would read as 102.
      return wrap(inside(node, resolve), (text) =>
        /^(?:st|nd|rd|th)$/.test(text) ? text : `^${grouped(text)}`,
      );
    case 'sub':
      return wrap(inside(node, resolve), (text) => `_${grouped(text)}`);
    case 'pre':
      return { block: fenced(withoutPastedSecrets(verbatim(node))) };
    case 'blockquote':
      return { block: toMarkdown(node, resolve).replace(/^(?=.)/gm, '> ') };
    case 'ul':
    case 'ol':
      return list(node, resolve);
    case 'table':
      return table(node, resolve);
    default:
      return inside(node, resolve);
  }
}

function join(pieces: Piece[], { tight = false } = {}): string {
  const output: string[] = [];
  let flow = '';
  const add = (text: string, gap = '\n\n'): void => {
    if (text) output.push(output.length > 0 ? gap + text : text);
  };
  for (const piece of [...pieces, { block: '' }]) {
    if (typeof piece === 'string') {
      flow += piece;
      continue;
    }
    add(
      flow
        // Editors often split one bold word in two.
        .replace(/(?<=[^\s*])\*{4}(?=[^\s*])/g, '')
        .replace(/ {2,}/g, ' ')
        .replace(/ ?\n ?/g, '\n')
        .replace(/\n{3,}/g, '\n\n')
        .trim(),
    );
    add(piece.block, tight && piece.isList ? '\n' : '\n\n');
    flow = '';
  }
  return output.join('');
}

/** Marks up running text, and leaves the space around it outside the marks. */
function wrap(pieces: Piece[], markUp: (text: string) => string): Piece | Piece[] {
  if (!pieces.every((piece) => typeof piece === 'string')) return pieces;
  const text = pieces.join('');
  const core = text.trim();
  return core ? text.replace(core, () => markUp(core)) : text;
}

const grouped = (text: string): string => (/^\w+$/.test(text) ? text : `(${text})`);

function targetOf(element: Element, resolve: Resolve): string | undefined {
  const address = addressOf(element);
  return address && resolve(address)?.replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

function link(element: Element, resolve: Resolve): Piece | Piece[] {
  const target = targetOf(element, resolve);
  const content = inside(element, resolve);
  if (!target) return content;
  const markUp = (text: string): string => (text === target ? target : `[${text}](${target})`);
  const label = oneLine(join(content));
  if (!label) return markUp(withoutPastedSecrets(labelOf(element)) || target);
  return wrap(content.every((piece) => typeof piece === 'string') ? content : [` ${label} `], markUp);
}

function image(element: Element, resolve: Resolve): Piece {
  const target = targetOf(element, resolve);
  const label = withoutPastedSecrets(labelOf(element));
  return target ? `![${label}](${target})` : label && `[Image: ${label}]`;
}

function embed(element: Element, resolve: Resolve): Piece[] {
  const target = targetOf(element, resolve);
  if (!target) return inside(element, resolve);
  return [` [${withoutPastedSecrets(labelOf(element)) || 'Embedded content'}](${target}) `];
}

function heading(element: Element, resolve: Resolve): Piece {
  const text = oneLine(toMarkdown(element, resolve)).replaceAll('**', '');
  return { block: text && `${'#'.repeat(Number(element.name.charAt(1)))} ${text}` };
}

function verbatim(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || UNSEEN.has(node.name)) return '';
  return node.name === 'br' ? '\n' : node.children.map(verbatim).join('');
}

function fenced(code: string): string {
  const fence = code.includes('```') ? '~~~~' : '```';
  return code.trim() && `${fence}\n${code.replace(/^\n+/, '').trimEnd()}\n${fence}`;
}

function list(element: Element, resolve: Resolve): Piece {
  let number = Number.parseInt(element.attribs.start ?? '', 10) || 1;
  const items = element.children.map((child) => {
    // Editors often put a sublist straight into the list, beside the item that it belongs to.
    if (!isTag(child) || child.name !== 'li')
      return join([render(child, resolve)].flat()).replace(/^(?=.)/gm, '  ');
    const marker = element.name === 'ol' ? `${number++}. ` : '- ';
    const text = join(inside(child, resolve), { tight: true });
    return text && marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
  });
  return { block: items.filter(Boolean).join('\n'), isList: true };
}

const span = (attribute = ''): number => Math.max(Number.parseInt(attribute, 10) || 1, 1);
const isCell = (node: AnyNode): node is Element => isTag(node) && (node.name === 'td' || node.name === 'th');
const isRow = (node: AnyNode): node is Element => isTag(node) && node.name === 'tr';
const holdsTable = (node: AnyNode): boolean =>
  isTag(node) && (node.name === 'table' || node.children.some(holdsTable));

function table(element: Element, resolve: Resolve): Piece[] {
  const parts = element.children.flatMap((child) =>
    isTag(child) && /^t(?:head|body|foot)$/.test(child.name) ? child.children : child,
  );
  const rows = parts.filter(isRow);
  const isLayout = rows.every((row) => row.children.filter(isCell).length < 2) || rows.some(holdsTable);
  if (isLayout) return inside(element, resolve);
  const cells = rows.map((row) =>
    row.children.filter(isCell).map((cell) => ({
      text: toMarkdown(cell, resolve),
      columns: span(cell.attribs.colspan),
      rows: span(cell.attribs.rowspan),
    })),
  );
  const captions = parts.filter((part) => !isRow(part)).flatMap((part) => render(part, resolve));
  return [...captions, { block: markdownTable(gridOf(cells)) }];
}

import type { OfficeAttachment, OfficeContentNode as Node, OfficeParserAST } from 'officeparser';
import { withoutSecrets } from '../html/secrets.ts';
import { gridOf, markdownTable } from '../table.ts';

const MAX_CHART_POINTS = 30;

/** Writes the parser's nodes as Markdown, and numbers the pictures as it meets them. */
export class ContentWriter {
  /** The file name of picture 1, 2 and so on. */
  readonly pictures: string[] = [];
  readonly #attachments: OfficeParserAST['attachments'];

  constructor({ attachments }: OfficeParserAST) {
    this.#attachments = attachments;
  }

  blocks(nodes: Node[] = []): string {
    return nodes
      .map((node) => (node.type === 'table' ? `\n${this.block(node)}\n` : this.block(node)))
      .filter((text) => text.trim())
      .join('\n')
      .replace(/\n{3,}/g, '\n\n');
  }

  /** A node, followed by its footnotes and comments. */
  block(node: Node): string {
    const asides: string[] = [];
    return [this.#body(node, asides).trimEnd(), ...asides].join('\n');
  }

  #body(node: Node, asides: string[]): string {
    const noteLabel = node.type === 'slide' ? 'Speaker notes' : 'Note';
    const text = this.#text(node, asides);
    for (const [label, notes] of [
      [noteLabel, node.notes],
      ['Comment', node.comments],
    ] as const) {
      for (const note of notes ?? []) {
        const words = this.block(note);
        if (words.trim()) asides.push(`${label}: ${words}`);
      }
    }
    return text;
  }

  #text(node: Node, asides: string[]): string {
    switch (node.type) {
      case 'text':
        return node.metadata?.field ? '' : styled(node);
      case 'break':
        return '\n';
      case 'code':
        return node.metadata?.math
          ? `\\(${node.text?.trim() ?? ''}\\)${node.text?.endsWith(' ') ? ' ' : ''}`
          : (node.text ?? '');
      case 'image': {
        const number = this.pictures.push(node.metadata?.attachmentName ?? '');
        const description = node.metadata?.altText?.replace(/\s+/g, ' ').trim();
        return description ? `[Picture ${number}: ${description}]` : `[Picture ${number}]`;
      }
      case 'chart':
        return chart(this.#attachments.find(({ name }) => name === node.metadata?.attachmentName)?.chartData);
      case 'table':
        return this.#table(node);
      case 'heading':
        return prefixed(`${'#'.repeat(Math.min(node.metadata?.level ?? 1, 6))} `, this.#flow(node, asides));
      case 'list': {
        const { indentation = 0, listType, marker, itemIndex = 0 } = node.metadata ?? {};
        const bullet = listType === 'ordered' ? (marker ?? `${itemIndex + 1}.`) : '-';
        return prefixed(`${'  '.repeat(Math.min(indentation, 9))}${bullet} `, this.#flow(node, asides));
      }
      default:
        return this.#flow(node, asides);
    }
  }

  #flow({ type, children, text = '' }: Node, asides: string[]): string {
    if (!children?.length) return text;
    const isParagraph = type === 'paragraph' || type === 'heading' || type === 'list';
    if (!isParagraph && !children.some((child) => child.type === 'text')) return this.blocks(children);
    return children
      .map((child, index) => {
        const words = this.#body(child, asides);
        if (!/^(?:text|code|break|image)$/.test(child.type)) return words && `\n${words}\n`;
        const link = linkOf(child);
        const endsLink =
          link &&
          link !== linkOf(children[index + 1]) &&
          !text.includes(link.replace(/^(?:mailto:|https?:\/\/)|\/$/g, ''));
        return endsLink ? `${words} (${withoutSecrets(link)})` : words;
      })
      .join('');
  }

  #table({ children: rows = [] }: Node): string {
    const cells = rows.map(({ children = [] }) =>
      children.map((cell) => {
        const { colSpan = 1, rowSpan = 1 } = (cell.type === 'cell' && cell.metadata) || {};
        return { text: this.block(cell), columns: colSpan, rows: rowSpan };
      }),
    );
    return markdownTable(gridOf(cells));
  }
}

const prefixed = (prefix: string, text: string): string => text.trim() && prefix + text.trim();

const linkOf = (node: Node | undefined): string | undefined =>
  node?.type === 'text' && node.metadata?.linkType === 'external' ? node.metadata.link : undefined;

/** Only the formatting that changes the meaning: a struck-out date, an exponent. */
function styled({ text = '', formatting }: Node): string {
  if (!text.trim()) return text;
  if (formatting?.strikethrough) return `~~${text}~~`;
  return formatting?.superscript && /^[-−+]?\d|^[a-z]$/.test(text) ? `^${text}` : text;
}

function chart(data: OfficeAttachment['chartData']): string {
  if (!data) return '[Chart]';
  const row = (name: string, values: string[]): string[] => [
    name,
    ...values.slice(0, MAX_CHART_POINTS),
    ...(values.length > MAX_CHART_POINTS ? ['…'] : []),
  ];
  const series = data.dataSets.map(({ name = '', values, shownValues }) => row(name, shownValues ?? values));
  const table = markdownTable([row(data.xAxisTitle ?? '', data.shownLabels ?? data.labels), ...series]);
  return `[Chart${data.title ? `: ${data.title}` : ''}]\n${table}`;
}

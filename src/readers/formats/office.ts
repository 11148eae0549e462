import type { OfficeContentNode as Node, OfficeParserAST } from 'officeparser';
import type { Passage } from '../../model/passage.ts';
import type { OfficeKind } from '../kind.ts';
import type { Workshop } from '../libreoffice.ts';
import { ContentWriter } from '../office/content.ts';
import { modernised, parsePackage, slideCount } from '../office/package.ts';
import { byHeading, byRange } from '../passages.ts';
import type { Content } from '../reading.ts';

/** Past this, a sheet is a data set, and its rows are grouped so that they do not swamp the index. */
const SINGLE_ROWS = 1000;

export async function readOffice(original: Buffer, kind: OfficeKind, workshop: Workshop): Promise<Content> {
  const bytes = await modernised(original, kind, workshop);
  const tree = await parsePackage(bytes, kind.type);
  const isCut = tree.warnings.some(({ code }) => /LIMIT_EXCEEDED|ALT_CHUNK_NOT_READ/.test(code));
  const omissions = isCut ? ['Part of the file was too large or too unusual to read.'] : [];
  switch (kind.format) {
    case 'slides':
      return { passages: slides(tree), pages: slideCount(bytes), omissions };
    case 'document':
      return { passages: sections(tree), omissions };
    case 'spreadsheet':
      return { passages: sheets(tree), omissions };
  }
}

function slides(tree: OfficeParserAST): Passage[] {
  return tree.content.flatMap((slide) => {
    if (slide.type !== 'slide' || !slide.metadata) return [];
    const { slideNumber: page, hidden } = slide.metadata;
    const text = new ContentWriter(tree).block(slide);
    return { locator: `slide ${page}`, page, text: hidden ? `[Hidden slide]\n${text}` : text };
  });
}

function sections(tree: OfficeParserAST): Passage[] {
  const writer = new ContentWriter(tree);
  const blocks = tree.content.map((node) => ({
    text: writer.block(node),
    heading: node.type === 'heading' ? node.text?.trim() : undefined,
  }));
  const { headers = [], footers = [] } = tree.auxiliary ?? {};
  const margins = new Set(
    [...headers, ...footers].map(({ text = '' }) => text.trim()).filter((text) => /\p{L}/u.test(text)),
  );
  return [...byHeading(blocks), { locator: 'header and footer', text: [...margins].join('\n') }];
}

const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function sheets(tree: OfficeParserAST): Passage[] {
  const writer = new ContentWriter(tree);
  return tree.content.flatMap((sheet) => rows(sheet, writer));
}

function rows(sheet: Node, writer: ContentWriter): Passage[] {
  if (sheet.type !== 'sheet') return [];
  const name = `sheet "${sheet.metadata?.sheetName ?? ''}"`;
  const children = sheet.children ?? [];
  const filled = children.flatMap((row) => {
    const cells = (row.children ?? []).flatMap((cell) => cellOf(cell, writer));
    return cells[0] ? { number: cells[0].row, text: cells.map(({ text }) => text).join(' | ') } : [];
  });
  return [
    ...byRange(`${name} row`, filled.slice(0, SINGLE_ROWS), 1),
    ...byRange(`${name} row`, filled.slice(SINGLE_ROWS)),
    { locator: name, text: writer.blocks(children.filter(({ type }) => type !== 'row')) },
  ];
}

function cellOf(cell: Node, writer: ContentWriter): { row: number; text: string } | [] {
  if (cell.type !== 'cell' || !cell.metadata) return [];
  const { row, col, formula, shownText = '', valueType, value } = cell.metadata;
  const text = writer.block(cell).replace(/\s+/g, ' ').trim();
  const day = valueType === 'date' && value ? dayOf(Number(value)) : '';
  const parts = [
    text,
    // A date shown as 02/03 is ambiguous, and a weight of 0.25 is searched for as 25%.
    day && !/^\d{4}-\d\d-\d\d/.test(text) && `(${day})`,
    /[%\p{Sc}]/u.test(shownText) && shownText !== text && `(${shownText.trim()})`,
    formula && `(=${formula.replace(/^=/, '')})`,
  ].filter(Boolean);
  return parts.length > 0 ? { row: row + 1, text: `${columnName(col)}${row + 1}: ${parts.join(' ')}` } : [];
}

/** Spreadsheets count days from the end of 1899. */
const dayOf = (serial: number): string | undefined =>
  serial >= 1 && serial < 3e6
    ? new Date(Date.UTC(1899, 11, 30 + Math.floor(serial))).toISOString().slice(0, 10)
    : undefined;

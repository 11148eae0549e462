import { each, expected, textOf, UnknownLayout, type Markup } from './markup.ts';
import { typeName, valueOf } from './values.ts';

/** Patterns for the headers, which are compared in lower case with only their letters and digits. */
type Columns<K extends string> = Record<K, RegExp>;

export interface Row<K extends string> {
  element: Markup;
  /** Empty where the table has no such column. */
  cell(column: K): Markup;
  /** Undefined for a missing column, and for VTOP's ways of writing "no value". */
  text(column: K): string | undefined;
  /** The nearest row above that spans the table, such as the name of an exam. */
  heading?: string;
  /** The spanning rows between this row and the next, which hold its nested tables. */
  below: Markup[];
}

interface Layout<K extends string, O extends string> {
  needs: Columns<K>;
  may?: Columns<O>;
  /** How many of the last cells a row may lack. */
  short?: number;
}

/** The rows of the first table that has the needed headers, or undefined if none has. */
export function rowsOf<K extends string, O extends string = never>(
  within: Markup,
  layout: Layout<K, O>,
): Row<K | O>[] | undefined {
  for (const table of each(within.find('table'))) {
    const lines = linesOf(table);
    for (const [index, line] of lines.entries()) {
      const { headers, height } = headersOf(line, lines[index + 1]);
      if (Object.values<RegExp>(layout.needs).every((need) => headers.some((header) => need.test(header)))) {
        return readRows(lines.slice(index + height), headers, layout);
      }
    }
  }
  return undefined;
}

/** Undefined for a table with no rows, which on most pages proves nothing: a skipped menu gives one too. */
export function filled<T>(rows: T[] | undefined): T[] | undefined {
  return rows?.length ? rows : undefined;
}

/** A table's own rows, not those of the tables inside it. */
export function linesOf(table: Markup): Markup[] {
  return each(table.children().children('tr')).filter((line) => cellsOf(line).length > 0);
}

export function cellsOf(line: Markup): Markup[] {
  return each(line.children('td, th'));
}

const widthOf = (cell: Markup): number => Number(cell.attr('colspan') ?? 1);

const headerOf = (cell: Markup): string =>
  cell.find('table').length > 0
    ? ''
    : cell
        .text()
        .toLowerCase()
        .replace(/[^a-z\d]/g, '');

/** In a header of two rows, the second row's cells take the place of the wide cells above them. */
function headersOf(line: Markup, next: Markup | undefined): { headers: string[]; height: number } {
  const cells = cellsOf(line);
  const isTall = cells.some((cell) => cell.attr('rowspan')) && cells.some((cell) => widthOf(cell) > 1);
  if (!isTall || !next) return { headers: cells.map(headerOf), height: 1 };
  const lower = cellsOf(next).map(headerOf);
  const headers = cells.flatMap((cell) => {
    const below = cell.attr('rowspan') ? [] : lower.splice(0, widthOf(cell));
    return below.length > 0 ? below : [headerOf(cell)];
  });
  return { headers, height: 2 };
}

function readRows<K extends string, O extends string>(
  lines: Markup[],
  headers: string[],
  { needs, may, short = 0 }: Layout<K, O>,
): Row<K | O>[] {
  const patterns = Object.entries<RegExp>({ ...needs, ...may });
  const places = new Map(
    patterns.map(([name, pattern]) => [name, headers.findIndex((h) => pattern.test(h))]),
  );
  const rows: Row<K | O>[] = [];
  let heading: string | undefined;
  for (const element of lines) {
    const cells = cellsOf(element);
    const wide = cells.length === 1 ? cells[0] : cells.find((cell) => widthOf(cell) > headers.length / 2);
    if (wide) {
      heading = textOf(wide);
      rows.at(-1)?.below.push(wide);
    } else if (cells.map(headerOf).join() !== headers.join()) {
      // With a cell too many or too few, every value after it would be read from the wrong column.
      if (cells.length > headers.length || cells.length < headers.length - short) throw new UnknownLayout();
      const cell = (column: K | O): Markup => cells[places.get(column) ?? -1] ?? element.slice(0, 0);
      rows.push({ element, heading, below: [], cell, text: (column) => valueOf(textOf(cell(column))) });
    }
  }
  return rows;
}

/** Headers that several pages share. */
export const CODE = /^coursecode$/;
export const TITLE = /^course(title|name)$/;
export const TYPE = /^(course)?type$/;
export const CLASS_ID = /^class(nbr|id|number)$/;

/** One component of a course, such as its theory or its lab. Its id joins all the pages of a semester. */
export interface ClassName {
  id: string;
  code: string;
  title: string;
  type: string;
}

export const CLASS_COLUMNS = { id: CLASS_ID, code: CODE, title: TITLE, type: TYPE };

export function classIn(row: Row<keyof ClassName>, id = row.text('id')): ClassName {
  const code = expected(row.text('code'));
  return {
    id: expected(id),
    code,
    title: row.text('title') ?? code,
    type: typeName(expected(row.text('type'))),
  };
}

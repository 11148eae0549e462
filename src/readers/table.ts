/** One row of a Markdown table. */
const tableRow = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').trim().replaceAll('|', '\\|')).join(' | ')} |`;

/** A Markdown table. Its first row serves as the header, since authors seldom mark one. */
export function markdownTable(rows: string[][]): string {
  const [header, ...body] = rows.filter((cells) => cells.some((cell) => cell.trim()));
  if (!header) return '';
  const width = body.reduce((widest, cells) => Math.max(widest, cells.length), header.length);
  const columns = Array.from({ length: width }, (_, column) => header[column] ?? '');
  return [columns, columns.map(() => '---'), ...body].map(tableRow).join('\n');
}

export interface Cell {
  text: string;
  columns: number;
  rows: number;
}

const MAX_SPAN = 50;

/** Lays out merged cells so that each value stays under its heading, and beside every row that it spans. */
export function gridOf(rows: Cell[][]): string[][] {
  const grid = rows.map((): (string | undefined)[] => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      for (const row of grid.slice(top, top + Math.min(cell.rows, MAX_SPAN))) {
        for (let offset = 0; offset < Math.min(cell.columns, MAX_SPAN); offset++) {
          row[left + offset] = offset === 0 ? cell.text : '';
        }
      }
    }
  });
  return grid.map((row) => Array.from(row, (text) => text ?? ''));
}

import { escapeHtml } from '../../markup.ts';
import { officePackage, RELATIONSHIPS, SCHEMAS } from './office-package.ts';

export type Cell = string | number | { formula: string; value: number };

export interface Sheet {
  name: string;
  rows: Cell[][];
}

const NAMESPACE = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;

function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function cellXml(cell: Cell, address: string): string {
  if (typeof cell === 'string')
    return `<c r="${address}" t="inlineStr"><is><t>${escapeHtml(cell)}</t></is></c>`;
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  return `<c r="${address}"><f>${escapeHtml(cell.formula)}</f><v>${cell.value}</v></c>`;
}

function sheetXml({ rows }: Sheet): string {
  const data = rows.map((cells, row) => {
    const filled = cells.map((cell, column) => cellXml(cell, `${columnName(column)}${row + 1}`));
    return `<row r="${row + 1}">${filled.join('')}</row>`;
  });
  return `<worksheet ${NAMESPACE}><sheetData>${data.join('')}</sheetData></worksheet>`;
}

export function xlsx(sheets: Sheet[]): Uint8Array {
  const parts = sheets.map((sheet, index) => ({
    path: `xl/worksheets/sheet${index + 1}.xml`,
    type: 'spreadsheetml.worksheet',
    xml: sheetXml(sheet),
  }));
  const list = sheets.map(
    ({ name }, index) => `<sheet name="${escapeHtml(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return officePackage(
    {
      path: 'xl/workbook.xml',
      type: 'spreadsheetml.sheet.main',
      xml: `<workbook ${NAMESPACE} xmlns:r="${RELATIONSHIPS}"><sheets>${list.join('')}</sheets></workbook>`,
      links: parts.map(({ path }) => ['worksheet', path]),
    },
    parts,
  );
}

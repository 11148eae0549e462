import {
  emptyIfMarked,
  expected,
  NO_RECORDS,
  NothingOffered,
  textOf,
  type Markup,
  type Page,
} from './markup.ts';
import { cellsOf, linesOf } from './table.ts';
import { DATE, valueOf } from './values.ts';

export interface Leave {
  place?: string;
  reason?: string;
  type?: string;
  from: string;
  to: string;
  status: string;
}

const menu = '/hostels/student/leave/1';
const leave = { name: 'leave page', menu, optional: true, parse: leavesIn };

export const leaveStatusPage: Page<Leave[]> = { ...leave, path: '/hostels/student/leave/4' };
export const leaveHistoryPage: Page<Leave[]> = { ...leave, path: '/hostels/student/leave/6' };

const BARCODES = '/hostels/student/barcodeleave';
export const bhopalLeaveStatusPage: Page<Leave[]> = { ...leaveStatusPage, bareMenu: true };
export const bhopalLeaveHistoryPage: Page<Leave[]> = { ...leave, path: BARCODES, menu: BARCODES };

const STATUS = /request|pending|approv|reject|cancel|closed/i;

/** The headers are unknown and the leading cells differ by campus, so a row is read outwards from its two dates. */
function leavesIn(page: Markup): Leave[] {
  const table = page.find('table#LeaveAppliedTable, table#LeaveHistoryTable');
  if (table.length === 0) {
    // A student who lives off campus has no such table.
    if (!DATE.test(textOf(page)) && !NO_RECORDS.test(textOf(page))) throw new NothingOffered();
    return emptyIfMarked(page);
  }
  const isDate = (text = ''): boolean => DATE.exec(text)?.index === 0;
  return linesOf(table).flatMap((line, index) => {
    const texts = cellsOf(line).map(textOf);
    const at = texts.findIndex((text, cell) => isDate(text) && isDate(texts[cell + 1]));
    const isHeader = index === 0 && !texts.some((text) => /\d/.test(text));
    if (at < 0 && (isHeader || texts.length === 1)) return [];
    const after = texts.slice(at + 2);
    return {
      place: valueOf(texts[at - 3]),
      reason: valueOf(texts[at - 2]),
      type: valueOf(texts[at - 1]),
      from: expected(texts[at]),
      to: expected(texts[at + 1]),
      status: expected(after.find((text) => STATUS.test(text)) ?? after[0]),
    };
  });
}

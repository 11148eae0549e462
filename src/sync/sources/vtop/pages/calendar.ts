import { callsIn, choicesOf, each, textOf, UnknownLayout } from './markup.ts';
import type { Choice, Markup, Page } from './markup.ts';
import { dayIn } from './values.ts';

/** One line in a day's cell, such as `Holiday` with the note `Gandhi Jayanthi`. */
export interface CalendarEntry {
  label: string;
  note?: string;
}

const menu = '/academics/common/CalendarPreview';
const name = 'academic calendar';

/** As VTOP wants them back, such as `01-JUL-2026`. */
function monthsIn(page: Markup): string[] {
  const months = callsIn(page, 'processViewCalendar').flatMap((call) => call.slice(0, 1));
  if (months.length === 0 || !months.every((month) => dayIn(month))) throw new UnknownLayout();
  return months;
}

export const calendarChoicesPage: Page<{ groups: Choice[]; months: string[] }> = {
  name,
  path: '/getDateForSemesterPreview',
  menu,
  parse: (page) => ({
    groups: choicesOf(page, 'select#classGroupId').map(({ id, label }) => ({ id, label })),
    months: monthsIn(page),
  }),
};

export const groupMonthsPage: Page<string[]> = { name, path: '/getListForSemester', menu, parse: monthsIn };

export const monthPage: Page<{ date: number; entries: CalendarEntry[] }[]> = {
  name,
  path: '/processViewCalendar',
  menu,
  parse(page) {
    const days = each(page.find('table.calendar-table td')).flatMap((cell) => {
      const [date = '', ...texts] = each(cell.find('span:not(:has(span))')).map(textOf);
      return /^\d\d?$/.test(date) ? [{ date: Number(date), entries: entriesOf(texts) }] : [];
    });
    if (days.length === 0) throw new UnknownLayout();
    return days;
  },
};

function entriesOf(texts: string[]): CalendarEntry[] {
  const entries: CalendarEntry[] = [];
  for (const text of texts.filter(Boolean)) {
    const [note, last] = [/^\( ?(.*?) ?\)$/.exec(text)?.[1], entries.at(-1)];
    if (note === undefined) entries.push({ label: text });
    else if (last && note) last.note = note;
  }
  return entries;
}

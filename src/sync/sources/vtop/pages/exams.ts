import type { Day } from '../../../../model/when.ts';
import { emptyIfMarked, expected, type Page } from './markup.ts';
import { CLASS_COLUMNS, classIn, filled, rowsOf, type ClassName } from './table.ts';
import { dayIn, timesIn } from './values.ts';

export interface Exam extends ClassName {
  /** Such as `CAT1` or `FAT`. */
  name: string;
  day?: Day;
  /** The start and the end, in minutes after midnight, as far as they are known. */
  times: number[];
  session?: string;
  reporting?: string;
  venue?: string;
  seatLocation?: string;
  seat?: string;
}

/** The exact words are not known, but they are not those of an error page. */
const NONE = /^(?!.*\b(404|page not found)\b).*(not found|no (data|records?) found)/i;

export const examsPage: Page<Exam[]> = {
  name: 'exam schedule',
  path: '/examinations/doSearchExamScheduleForStudent',
  menu: '/examinations/StudExamSchedule',
  parse(page) {
    const rows = rowsOf(page, {
      needs: { ...CLASS_COLUMNS, day: /^examdate$/, time: /^examtime$/, venue: /^venue/ },
      may: {
        session: /^examsession$/,
        reporting: /^reportingtime$/,
        seatLocation: /^seatlocation$/,
        seat: /^seat(no|number)$/,
      },
    });
    return (filled(rows) ?? emptyIfMarked(page, NONE)).map((row) => ({
      name: expected(row.heading),
      ...classIn(row),
      day: dayIn(row.text('day')),
      times: timesIn(row.text('time')),
      session: row.text('session'),
      reporting: row.text('reporting'),
      venue: row.text('venue'),
      seatLocation: row.text('seatLocation'),
      seat: row.text('seat'),
    }));
  },
};

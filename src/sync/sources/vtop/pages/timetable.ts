import type { Day } from '../../../../model/when.ts';
import { emptyIfMarked, expected, textOf, type Markup, type Page } from './markup.ts';
import { cellsOf, CLASS_ID, filled, linesOf, rowsOf, type ClassName } from './table.ts';
import {
  COURSE_CODE,
  DATE,
  dayIn,
  personOf,
  timesIn,
  typeName,
  valueOf,
  weekdayIn,
  type Person,
} from './values.ts';

export interface Class extends ClassName {
  slots: string[];
  venue?: string;
  group?: string;
  teacher?: Person;
  credits?: number;
  /** When attendance began to count. */
  since?: Day;
}

/** A weekly meeting. Times are in minutes after midnight. */
export interface Period {
  code: string;
  slot: string;
  weekday: number;
  starts: number;
  ends: number;
  venue?: string;
}

export interface Timetable {
  classes: Class[];
  /** Undefined where the weekly grid could not be read. */
  periods?: Period[];
}

export const TIMETABLE_MENU = '/academics/common/StudentTimeTable';
export const CHENNAI_TIMETABLE_MENU = '/academics/common/StudentTimeTableChn';

export function timetablePage(menu: string): Page<Timetable> {
  return {
    name: 'timetable',
    path: '/processViewTimeTable',
    menu,
    parse: (page) => ({ classes: classesIn(page), periods: periodsIn(page.find('table#timeTableStyle')) }),
  };
}

export function slotsOf(text: string | undefined): string[] {
  return valueOf(text)?.split(/ ?[+/] ?/) ?? [];
}

const GIVEN_UP = /\b(dropped|rejected|withdrawn)\b/i;

function classesIn(page: Markup): Class[] {
  const rows = rowsOf(page, {
    needs: { course: /^course$/, id: CLASS_ID, place: /^slot.*venue$/ },
    may: {
      group: /^classgroup$/,
      credits: /^ltpjc$/,
      teacher: /^faculty/,
      since: /^attendancedate/,
      status: /^status/,
    },
  });
  // A class that is only "Subject to Offering" already meets, so all are kept but those that are over.
  const taken = (filled(rows) ?? emptyIfMarked(page)).filter(
    (row) => !GIVEN_UP.test(row.text('status') ?? ''),
  );
  return taken.map((row) => {
    const [, code, title, type] = /^(\S+) - (.+?) ?\( ?([^()]+?) ?\)$/.exec(row.text('course') ?? '') ?? [];
    const [, slots, venue] = /^([\w+]*) ?[-/]? ?(.*)$/.exec(row.text('place') ?? '') ?? [];
    const credits = /[\d.]+$/.exec(row.text('credits') ?? '')?.[0];
    return {
      id: expected(row.text('id')),
      code: expected(code),
      title: expected(title),
      type: typeName(expected(type)),
      slots: slotsOf(slots),
      venue: valueOf(venue),
      group: row.text('group'),
      teacher: personOf(row.text('teacher')?.replace(/^.*Guide ?: ?/, '')),
      credits: credits === undefined ? undefined : Number(credits),
      since: dayIn(DATE.exec(row.text('since') ?? '')?.[0]),
    };
  });
}

const LABEL = /^(theory|lab|start|end)$/i;
/** Slot, course code, type, venue and class group. */
const BOOKED = /^(\w+)-(\w+)-\w+-(.*?)(?:-[^-]*)?$/;
const EARLIEST_CLASS = 8 * 60;
const LONGEST_BREAK_IN_A_LAB = 15;

/** After its labels, a row's nth cell belongs to the nth start and end time of its kind, theory or lab. */
function periodsIn(grid: Markup): Period[] | undefined {
  const times = new Map<string, (number | undefined)[]>();
  const periods: Period[] = [];
  let kind = 'theory';
  let weekday: number | undefined;
  for (const line of linesOf(grid)) {
    const texts = cellsOf(line).map(textOf);
    const labels = texts.splice(0, texts.findLastIndex((text) => LABEL.test(text)) + 1).join(' ');
    kind = /theory|lab/i.exec(labels)?.[0].toLowerCase() ?? kind;
    weekday = weekdayIn(labels) ?? weekday;
    const edge = /start|end/i.exec(labels)?.[0].toLowerCase();
    if (edge) times.set(`${kind} ${edge}`, texts.map(timeOf));

    for (const [index, text] of texts.entries()) {
      const [, slot, code, venue] = BOOKED.exec(text.replace(/ ?- ?/g, '-')) ?? [];
      if (!slot && COURSE_CODE.test(text)) return undefined;
      if (!slot || !code) continue;
      const starts = times.get(`${kind} start`)?.[index];
      const ends = times.get(`${kind} end`)?.[index];
      if (weekday === undefined || starts === undefined || ends === undefined) return undefined;
      const last = periods.at(-1);
      const goesOn =
        kind === 'lab' && last?.code === code && last.weekday === weekday && isLabSlot(last.slot);
      if (goesOn && starts - last.ends <= LONGEST_BREAK_IN_A_LAB) last.ends = ends;
      else periods.push({ code, slot, weekday, starts, ends, venue: valueOf(venue) });
    }
  }
  return times.size > 0 ? periods : undefined;
}

export function isLabSlot(slot: string): boolean {
  return /^L\d/.test(slot);
}

/** Chennai mixes 12-hour and 24-hour times, with nothing to tell them apart. */
function timeOf(text: string): number | undefined {
  const [time] = timesIn(text);
  return time !== undefined && time < EARLIEST_CLASS && !/am/i.test(text) ? time + 12 * 60 : time;
}

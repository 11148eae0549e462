import { addDays, inZone, startOfDay, type Day, type Instant } from '../../../model/when.ts';
import { once } from '../../once.ts';
import { SourceError } from '../../source-error.ts';
import { ZONE } from './campuses.ts';
import { calendarChoicesPage, groupMonthsPage, monthPage, type CalendarEntry } from './pages/calendar.ts';
import { expected, type Page } from './pages/markup.ts';
import { dayIn, weekdayIn, weekdayOf } from './pages/values.ts';
import type { Session } from './session.ts';

export interface CalendarDay {
  day: Day;
  entries: CalendarEntry[];
  /** The weekday whose timetable runs. Undefined on a day without classes. */
  follows?: number;
}

export interface AcademicCalendar {
  /** From the start of a semester's first month to the end of its last. */
  span(semester: string): Promise<{ startsAt: Instant; endsAt: Instant }>;
  /** `group` is a class group as the timetable prints it. */
  days(semester: string, group: string | undefined): Promise<CalendarDay[]>;
}

const COMBINED = 'COMB';
const TEACHING = /^((first|last) )?instructional day/i;

export function academicCalendar(session: Session): AcademicCalendar {
  const choicesOf = once((semSubId: string) =>
    session.read(calendarChoicesPage, { semSubId, paramReturnId: 'getDateForSemesterPreview' }),
  );

  async function readDays(semSubId: string, group: string | undefined): Promise<CalendarDay[]> {
    const { groups, months: everyMonth } = await choicesOf(semSubId);
    const classGroupId = groups.find(({ label }) => label === group)?.id ?? COMBINED;
    const months =
      classGroupId === COMBINED
        ? everyMonth
        : await session.read(groupMonthsPage, {
            semSubId,
            classGroupId,
            paramReturnId: 'getListForSemester',
          });
    const days: CalendarDay[] = [];
    for (const calDate of months) {
      const names = { own: group, all: groups.map(({ label }) => label) };
      days.push(...(await session.read(daysPage(calDate, names), { calDate, semSubId, classGroupId })));
    }
    if (days.some(({ follows }) => follows !== undefined)) return days;
    throw new SourceError(
      'unrecognised',
      "VTOP's academic calendar shows no day with classes for your group.",
    );
  }
  const started = new Map<string, Promise<CalendarDay[]>>();

  return {
    async span(semester) {
      const starts = (await choicesOf(semester)).months.map((month) => startOfDay(firstDayOf(month), ZONE));
      const endsAt = inZone(Math.max(...starts), ZONE)
        .endOf('month')
        .toMillis();
      return { startsAt: Math.min(...starts), endsAt };
    },
    days(semester, group) {
      const id = `${semester} ${group ?? ''}`;
      const days = started.get(id) ?? readDays(semester, group);
      started.set(id, days);
      return days;
    },
  };
}

const firstDayOf = (calDate: string): Day => expected(dayIn(calDate));

/** One month, for a student in the class group `own`. The page's own heading is misplaced at some campuses. */
export function daysPage(calDate: string, groups: { own?: string; all: string[] }): Page<CalendarDay[]> {
  return {
    ...monthPage,
    parse: (page) =>
      monthPage.parse(page).map(({ date, entries: everyGroup }) => {
        const day = addDays(firstDayOf(calDate), date - 1);
        const entries = entriesFor(everyGroup, groups);
        const teaching = entries.filter(({ label }) => TEACHING.test(label));
        const swap = weekdayIn(teaching.map(({ note }) => note).join(' '));
        return { day, entries, follows: teaching.length > 0 ? (swap ?? weekdayOf(day)) : undefined };
      }),
  };
}

/** Bhopal lists every group in a cell, each label ending in its group's name. */
function entriesFor(
  entries: CalendarEntry[],
  { own, all }: { own?: string; all: string[] },
): CalendarEntry[] {
  return entries.flatMap((entry) => {
    if (own && entry.label.endsWith(` - ${own}`))
      return { ...entry, label: entry.label.slice(0, -own.length - 3) };
    return own && all.some((other) => entry.label.endsWith(` - ${other}`)) ? [] : entry;
  });
}

import type { Observation, Occurrence } from '../../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../../model/listing.ts';
import { addDays, dayAt, dayOf, exactly, onDay, type Day } from '../../../../model/when.ts';
import { labelled } from '../../../item-fields.ts';
import { attempt } from '../../../source-error.ts';
import type { ScopeReader } from '../../../source.ts';
import type { AcademicCalendar, CalendarDay } from '../academic-calendar.ts';
import { ZONE } from '../campuses.ts';
import { eventsWidget } from '../pages/dashboard.ts';
import type { Exam } from '../pages/exams.ts';
import type { Class, Period } from '../pages/timetable.ts';
import { instantAt, weekdayName, weekdayOf } from '../pages/values.ts';
import { failWith, keyFrom, withDistinctKeys, type Reading } from '../reading.ts';
import { semesterOf } from '../term-pages.ts';
import { titleIn, type Course, type Term, type Terms } from '../terms.ts';

export interface ScheduleScopes {
  exams: (course: Course) => ScopeReader;
  classes: (course: Course) => ScopeReader;
  specialDays: ScopeReader;
  events: ScopeReader;
}

const SPECIAL_DAYS: Scope = { resource: 'calendar', part: 'academic calendar' };
const EVENTS: Scope = { resource: 'calendar', part: 'campus events' };
const WEEKS_IN_A_TERM = 20;
const WITHOUT_CALENDAR = {
  Dates: 'From the weekly timetable alone: holidays and swapped days are not known',
};

export function scheduleScopes(reading: Reading, terms: Terms, calendar: AcademicCalendar): ScheduleScopes {
  const { session } = reading;
  const today = dayAt(reading.now, ZONE);

  async function readExams(course: Course): Promise<Listing<Observation>> {
    const exams = (await terms.pages.exams(course.term)).filter(({ code }) => code === course.code);
    return listingOf(withDistinctKeys(exams.map((exam) => examEvent(course, exam))));
  }

  async function readClasses(course: Course, scope: Scope): Promise<Listing<Observation>> {
    const { term } = course;
    if (term.problem) failWith(term.problem);
    const known = await reading.known(scope);
    const items: Observation[] = [];
    const problems = [];
    for (const each of course.classes.filter(({ slots }) => slots.length > 0)) {
      if (!term.periods?.length) {
        failWith({ code: 'unrecognised', cause: "VTOP's weekly timetable has a layout that is not known." });
      }
      const periods = term.periods.filter(
        ({ code, slot }) => code === each.code && each.slots.includes(slot),
      );
      const { value, problem } = await attempt(() => calendar.days(term.id, each.group));
      const item = classEvent(course, each, periods, value ?? plainWeeks(term));
      problems.push(
        problem && { ...problem, cause: `${problem.cause} Holidays and swapped days may be wrong.` },
      );
      if (value) items.push(item);
      else if (!known.has(item.key) || known.get(item.key)?.facts?.Dates) {
        items.push({ ...item, facts: { ...item.facts, ...WITHOUT_CALENDAR } });
      }
    }
    return listingOf(items, problems);
  }

  function plainWeeks({ startsAt = reading.now }: Term): CalendarDay[] {
    return Array.from({ length: WEEKS_IN_A_TERM * 7 }, (_, index) => {
      const day = addDays(dayAt(startsAt, ZONE), index);
      return { day, entries: [], follows: weekdayOf(day) };
    });
  }

  async function readSpecialDays(): Promise<Listing<Observation>> {
    const running = terms.taken().filter((term) => !terms.isOver(term));
    const items: Observation[] = [];
    for (const term of running) {
      const days = await calendar.days(semesterOf(term), term.classes[0]?.group);
      items.push(...days.flatMap((day) => specialDay(day, running.length > 1 ? term : undefined)));
    }
    return withPast(SPECIAL_DAYS, items, today);
  }

  async function readEvents(): Promise<Listing<Observation>> {
    const days = await session.read(eventsWidget);
    const items = days.flatMap(({ day, events }) =>
      events.map(({ title, category, organiser }): Observation => ({
        key: keyFrom('event', day, title, organiser),
        kind: 'event',
        title,
        facts: labelled({ Category: category, Organiser: organiser }),
        event: { type: 'event', occurrences: [{ starts: onDay(day) }] },
      })),
    );
    return withPast(EVENTS, withDistinctKeys(items), days[0]?.day ?? today);
  }

  /** VTOP stops showing a day once it, or its term, is over. That does not undo what was on it. */
  async function withPast(scope: Scope, items: Observation[], from: Day): Promise<Listing<Observation>> {
    const past = [...(await reading.known(scope)).values()].filter(({ event }) =>
      event?.occurrences.every(({ starts }) => dayOf(starts, ZONE) < from),
    );
    return listingOf([...new Map([...past, ...items].map((item) => [item.key, item])).values()]);
  }

  return {
    exams: (course) => ({
      resource: 'calendar',
      course: course.key,
      part: 'exam schedule',
      read: () => readExams(course),
    }),
    classes(course) {
      const scope: Scope = { resource: 'calendar', course: course.key, part: 'timetable' };
      return { ...scope, read: () => readClasses(course, scope) };
    },
    specialDays: { ...SPECIAL_DAYS, read: readSpecialDays },
    events: { ...EVENTS, read: readEvents },
  };
}

function examEvent(course: Course, exam: Exam): Observation {
  const { id, name, type, day, times } = exam;
  const [starts, ends] = times.map((time) => (day ? exactly(instantAt(day, time)) : undefined));
  return {
    key: `exam:${id}:${name}`,
    kind: 'event',
    title: titleIn(course, name, type),
    event: {
      type: 'exam',
      location: exam.venue,
      occurrences: day ? [{ starts: starts ?? onDay(day), ends }] : [],
    },
    facts: labelled({
      Seat: exam.seat,
      'Seat location': exam.seatLocation,
      'Reporting time': exam.reporting,
      Session: exam.session,
    }),
  };
}

function classEvent(course: Course, each: Class, periods: Period[], days: CalendarDay[]): Observation {
  const inOrder = periods.toSorted((a, b) => a.starts - b.starts);
  const location = each.venue ?? periods[0]?.venue;
  const occurrences = days.flatMap(({ day, follows }) =>
    inOrder
      .filter(({ weekday }) => weekday === follows)
      .map(({ starts, ends, venue }): Occurrence => ({
        starts: exactly(instantAt(day, starts)),
        ends: exactly(instantAt(day, ends)),
        location: venue === location ? undefined : venue,
      })),
  );
  return {
    key: `class:${each.id}`,
    kind: 'event',
    title: titleIn(course, each.title, each.type),
    event: { type: 'class', location, occurrences },
    facts: labelled({ Slots: each.slots.join('+'), Teacher: each.teacher?.name }),
  };
}

/** A day that differs from the weekly timetable. `term` is named where the student is in several at once. */
function specialDay({ day, entries, follows }: CalendarDay, term: Term | undefined): Observation[] {
  const [entry] = entries;
  if (!entry || follows === weekdayOf(day)) return [];
  const isHoliday = follows === undefined && /holiday|vacation/i.test(entry.label);
  const reason = entry.note && entry.note !== entry.label ? `${entry.label} (${entry.note})` : entry.label;
  const what = follows === undefined ? `No classes: ${reason}` : `${weekdayName(follows)}'s timetable runs`;
  const title = term && !isHoliday ? `${what}, in ${term.label}` : what;
  const occurrences = [{ starts: onDay(day) }];
  const type = isHoliday ? 'holiday' : 'event';
  return [{ key: keyFrom('day', day, title), kind: 'event', title, event: { type, occurrences } }];
}

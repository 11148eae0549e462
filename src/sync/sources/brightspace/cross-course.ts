import type * as z from 'zod';
import type { Window } from '../../../model/when.ts';
import type { Fields } from '../../http/types.ts';
import { once } from '../../once.ts';
import type { Entries } from '../../wire.ts';
import type { Course } from './course.ts';
import type { Session } from './session.ts';
import { noneIfAbsent, noneIfRefused } from './side-reads.ts';
import {
  event,
  eventWithOccurrences,
  scheduledItem,
  type CalendarEntry,
  type ScheduledItem,
} from './wire/calendar.ts';
import { courseGradeValue, gradeValue, type GradeValue } from './wire/grades.ts';

/** The lists that one request gives for many courses, handed out course by course. */
export interface CrossCourse {
  /** What the calendar covers. */
  window: Window;
  calendar(course: Course): Promise<Entries<CalendarEntry>>;
  scheduled(course: Course): Promise<Entries<ScheduledItem>>;
  /** The final grade as the list for all courses has it. Undefined where the school has no such list. */
  listedFinal(course: Course): Promise<Entries<GradeValue> | undefined>;
  finalGrade(course: Course): Promise<GradeValue | undefined>;
}

const MOST_IDS = 100;
const OCCURRENCES_SINCE = '1.94';

/** `open` holds only courses that let the student in: Brightspace is silent about the others, which proves nothing. */
export function crossCourseLists({ api, le, now, offers }: Session, open: string[]): CrossCourse {
  /** Gives nothing where the school refuses to answer for several courses, so that each is asked alone. */
  function together<T extends { OrgUnitId: string }>(
    path: string,
    what: string,
    schema: z.ZodType<T>,
    query?: Fields,
  ): (course: Course) => Promise<Entries<T> | undefined> {
    const batchAt = once(async (start: number) => {
      const orgUnitIdsCSV = open.slice(start, start + MOST_IDS).join();
      return api
        .linked({ url: le + path, what, query: { orgUnitIdsCSV, ...query } }, schema)
        .catch(noneIfRefused);
    });
    return async ({ id }) => {
      const place = open.indexOf(id);
      const batch = place < 0 ? undefined : await batchAt(place - (place % MOST_IDS));
      return batch && { ...batch, items: batch.items.filter(({ OrgUnitId }) => OrgUnitId === id) };
    };
  }

  function togetherOrAlone<T extends { OrgUnitId: string }>(
    path: string,
    what: string,
    schema: z.ZodType<T>,
    query?: Fields,
  ): (course: Course) => Promise<Entries<T>> {
    const share = together(path, what, schema, query);
    return async (course) => (await share(course)) ?? api.linked(course.route(path, what, query), schema);
  }

  // Whole years, so that a series does not gain and lose a meeting from one run to the next.
  const year = new Date(now).getUTCFullYear();
  const window = { from: Date.UTC(year - 2, 0), to: Date.UTC(year + 2, 0) };
  const dates = {
    startDateTime: new Date(window.from).toISOString(),
    endDateTime: new Date(window.to).toISOString(),
  };
  const expanded = togetherOrAlone(
    'calendar/events/myEventsWithOccurrences/',
    'the calendar',
    eventWithOccurrences,
    dates,
  );
  const unexpanded = togetherOrAlone('calendar/events/myEvents/', 'the calendar', event, dates);
  const finals = together('grades/final/values/myGradeValues/', 'your final grades', courseGradeValue);

  return {
    window,
    calendar: once(
      async (course: Course) =>
        (offers(OCCURRENCES_SINCE) ? await expanded(course).catch(noneIfRefused) : undefined) ??
        unexpanded(course),
    ),
    scheduled: togetherOrAlone('content/myItems/', 'the dates of course content', scheduledItem),
    listedFinal: finals,
    async finalGrade(course) {
      const share = await finals(course);
      if (share && !share.problem) return share.items[0];
      return noneIfAbsent(
        api.one(course.route('grades/final/values/myGradeValue', 'your final grade'), gradeValue),
      );
    },
  };
}

import { addDays, DAY, dayAt, inZone, MINUTE, startOfDay, type Instant } from '../../model/when.ts';
import type { CampusCourse } from '../campus.ts';
import type { Reply } from '../loopback.ts';
import { escapeHtml } from '../markup.ts';
import {
  api,
  campusId,
  dateParam,
  openCourses,
  param,
  params,
  restless,
  stamp,
  wireId,
  type Call,
  type Route,
  type Site,
} from './call.ts';
import { refuse } from './faults.ts';
import { paged } from './paging.ts';
import type { EventQuirks } from './quirks.ts';
import { richText } from './rich-text.ts';

const MOST_CONTEXTS = 10;

/** An event in a course's calendar, or without a course in the student's own. */
export interface CalendarEvent extends EventQuirks {
  id: number;
  title: string;
  startsAt: Instant;
  minutes: number;
  course?: CampusCourse;
  room?: string;
  html?: string;
  seriesId?: number;
}

/** Every meeting of a series is a row of its own. */
function meetings({ campus }: Site, course: CampusCourse): CalendarEvent[] {
  return course.classes.flatMap(({ id, weekday, time, minutes, room }) => {
    const [hour, minute] = time.split(':').map(Number);
    const first = inZone(course.startsAt, campus.zone)
      .startOf('week')
      .plus({ days: weekday - 1 })
      .set({ hour, minute });
    const weeks = Math.ceil((course.endsAt - first.toMillis()) / (7 * DAY));
    return Array.from({ length: weeks }, (_, week) => ({
      id: 1e9 + id * 1000 + week,
      title: course.name,
      startsAt: first.plus({ weeks: week }).toMillis(),
      minutes,
      room,
      course,
      seriesId: id,
    })).filter(({ startsAt }) => startsAt >= course.startsAt);
  });
}

export function courseEvents(site: Site, course: CampusCourse): CalendarEvent[] {
  const exams = course.exams.map(({ seat, ...exam }) => {
    const quirks = site.quirks.events?.[exam.id];
    return {
      ...exam,
      ...quirks,
      ...(quirks?.allDay && { startsAt: startOfDay(quirks.allDay, site.campus.zone), minutes: 0 }),
      course,
      html: seat && `<p>Seat ${escapeHtml(seat)}</p>`,
    };
  });
  return [...exams, ...meetings(site, course)];
}

export const eventEnd = (event: CalendarEvent): Instant => event.startsAt + event.minutes * MINUTE;

export function contextCode(site: Site, course: CampusCourse | undefined): string {
  return course ? `course_${wireId(site, course.id)}` : `user_${wireId(site, site.campus.student.id)}`;
}

export function eventUrl(call: Call, event: CalendarEvent): string {
  return `${call.url.origin}/calendar?event_id=${wireId(call, event.id)}&include_contexts=${contextCode(call, event.course)}`;
}

function eventRows(call: Call, event: CalendarEvent): object[] {
  const context = contextCode(call, event.course);
  const row = {
    id: wireId(call, event.id),
    type: 'event',
    title: event.title,
    description: event.html ? richText(call, event.html) : null,
    start_at: stamp(event.startsAt),
    end_at: stamp(eventEnd(event)),
    all_day: event.allDay !== undefined,
    all_day_date: event.allDay ?? null,
    location_name: event.room ?? null,
    location_address: null,
    context_code: context,
    hidden: false,
    parent_event_id: null,
    child_events: [],
    series_uuid: event.seriesId ? `series-${event.seriesId}` : null,
    rrule: event.seriesId ? 'FREQ=WEEKLY;INTERVAL=1' : null,
    workflow_state: 'active',
    html_url: eventUrl(call, event),
    updated_at: restless(call),
  };
  if (!event.perSection) return [row];
  const parentId = wireId(call, event.id + 500_000_000);
  const section = context.replace('course_', 'course_section_');
  const child = { ...row, parent_event_id: parentId, context_code: section, effective_context_code: context };
  return [{ ...row, id: parentId, hidden: true, child_events: [child] }, child];
}

function calendarEvents(call: Call): Reply {
  const { now, zone } = call.campus;
  if (call.quirks.limitedAccess) refuse('unauthorized');
  const given = params(call, 'context_codes').slice(0, MOST_CONTEXTS);
  const codes = given.length > 0 ? given : [contextCode(call, undefined)];
  const events = codes.flatMap((code): CalendarEvent[] => {
    const [type, id = ''] = code.split('_');
    if (type === 'user') return call.quirks.personalEvents ?? [];
    const course = openCourses(call).find((each) => each.id === campusId(id));
    return course ? courseEvents(call, course) : [];
  });

  const from = dateParam(call, 'start_date') ?? startOfDay(dayAt(now, zone), zone);
  const to = dateParam(call, 'end_date') ?? startOfDay(addDays(dayAt(from, zone), 1), zone);
  const rows = events
    .filter(
      (event) => param(call, 'all_events') === 'true' || (eventEnd(event) >= from && event.startsAt <= to),
    )
    .sort((a, b) => a.startsAt - b.startsAt)
    .flatMap((event) => eventRows(call, event));
  return paged(call, rows, (row) => row);
}

export const calendarRoutes: Route[] = [api('calendar_events', calendarEvents)];

import { DAY, dayAt, inZone, type Day, type Instant } from '../../model/when.ts';
import type { CampusCourse, CampusWork } from '../campus.ts';
import { html, type Reply } from '../loopback.ts';
import { plainText } from '../markup.ts';
import { contextCode, courseEvents, eventEnd, type CalendarEvent } from './calendar.ts';
import { activeCourses, route, wireId, type Call, type Route } from './call.ts';
import { feedPath } from './courses.ts';
import { checkpointId } from './planner.ts';
import { assignmentsOf, dueAt, isUnopened, workQuirks } from './work.ts';

const MOST_OF_A_KIND = 1000;

interface Entry {
  uid: string;
  anchor: string;
  title: string;
  at: Instant;
  end: Instant;
  course?: CampusCourse;
  allDay?: Day;
  html?: string;
  room?: string;
}

const escape = (text: string): string => text.replace(/[\\;,]/g, '\\$&').replace(/\r?\n/g, '\\n');

const utc = (at: Instant): string => `${new Date(at).toISOString().slice(0, 16).replace(/[-:]/g, '')}00Z`;

/** Lines fold wherever they fill up, in the middle of a URL too. */
const fold = (line: string): string => line.replace(/.{74}(?=.)/gu, '$&\r\n ');

function deadlines(call: Call, course: CampusCourse, work: CampusWork): Entry[] {
  const { override, checkpoints = [] } = workQuirks(call, work);
  const { zone } = call.campus;
  const entry = (kind: string, id: number, at: Instant, title = work.title): Entry => ({
    uid: `${kind}-${wireId(call, id)}`,
    anchor: `assignment_${wireId(call, work.id)}`,
    title,
    at,
    end: at,
    course,
    allDay: inZone(at, zone).toFormat('HH:mm') === '23:59' ? dayAt(at, zone) : undefined,
    html: isUnopened(call, work) ? '' : work.html,
  });
  const due = dueAt(call, work);
  if (due === undefined)
    return checkpoints.map(({ tag, dueAt: at }) => entry('sub-assignment', checkpointId(work, tag), at));
  return override
    ? [entry('assignment-override', work.id + 1, due, `${work.title} (${override.name})`)]
    : [entry('assignment', work.id, due)];
}

function eventEntry(call: Call, event: CalendarEvent): Entry {
  const id = wireId(call, event.id);
  return {
    ...event,
    uid: `calendar-event-${id}`,
    anchor: `calendar_event_${id}`,
    at: event.startsAt,
    end: eventEnd(event),
  };
}

function eventLines(
  call: Call,
  { uid, anchor, title, at, end, course, allDay, html: body = '', room }: Entry,
): string[] {
  const [year, month] = dayAt(at, call.campus.zone).split('-');
  return [
    'BEGIN:VEVENT',
    `DTSTAMP:${utc(call.campus.now)}`,
    `UID:event-${uid}`,
    ...(allDay
      ? [`DTSTART;VALUE=DATE;VALUE=DATE:${allDay.replaceAll('-', '')}`]
      : [`DTSTART:${utc(at)}`, `DTEND:${utc(end)}`]),
    'CLASS:PUBLIC',
    `DESCRIPTION:${escape(plainText(body))}`,
    ...(room ? [`LOCATION:${escape(room)}`] : []),
    'SEQUENCE:0',
    `SUMMARY:${escape(course ? `${title} [${course.code}]` : title)}`,
    `URL;VALUE=URI:${call.url.origin}/calendar?include_contexts=${contextCode(call, course)}&month=${month ?? ''}&year=${year ?? ''}#${anchor}`,
    `X-ALT-DESC;FMTTYPE=text/html:${escape(body)}`,
    'END:VEVENT',
  ];
}

function feed(call: Call): Reply {
  if (call.headers.authorization || call.headers.cookie)
    call.violations.push('the feed was sent a second credential');
  if (call.quirks.feedRevoked || call.url.pathname !== feedPath(call)) {
    return html('<!DOCTYPE html><h1>Invalid Feed</h1>', 400);
  }
  const { now, student } = call.campus;
  const covered = (entries: Entry[]): Entry[] =>
    entries.filter(({ at }) => now - 30 * DAY <= at && at <= now + 366 * DAY).slice(0, MOST_OF_A_KIND);
  const courses = activeCourses(call);
  const work = courses.flatMap((course) =>
    assignmentsOf(call, course).flatMap((each) => deadlines(call, course, each)),
  );
  const events = [
    ...courses.flatMap((course) => courseEvents(call, course)),
    ...(call.quirks.personalEvents ?? []),
  ];
  const entries = [...covered(work), ...covered(events.map((event) => eventEntry(call, event)))];
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:icalendar-ruby',
    'CALSCALE:GREGORIAN',
    'METHOD:PUBLISH',
    `X-WR-CALNAME:${escape(student.name)} Calendar (Canvas)`,
    ...entries.sort((a, b) => a.at - b.at).flatMap((entry) => eventLines(call, entry)),
    'END:VCALENDAR',
  ];
  return {
    headers: { 'content-type': 'text/calendar; charset=utf-8' },
    body: `${lines.map(fold).join('\r\n')}\r\n`,
  };
}

export const feedRoutes: Route[] = [route('/feeds/calendars/:name', feed)];

import { randomBytes } from 'node:crypto';
import { DAY, inZone, MINUTE, type Instant } from '../../model/when.ts';
import type { Campus, CampusCourse } from '../campus.ts';
import { listen, type Loopback } from '../loopback.ts';

/** A school that offers nothing but a calendar feed, in no convention that Coursepack knows. */
export interface SimulatedFeed {
  url: string;
  campus: Campus;
  server: Loopback;
  /** Gives the feed a new link, and ends the old one. */
  resetLink(): void;
  secrets(): string[];
  close(): Promise<void>;
}

const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];
/** Past events leave the feed after this long. */
const KEPT = 7 * DAY;

export async function startFeed(campus: Campus): Promise<SimulatedFeed> {
  const codes: string[] = [];
  const path = (): string => `/calendar/${codes.at(-1) ?? ''}/feed.ics`;
  const server = await listen(({ url }) =>
    url.pathname === path()
      ? { headers: { 'content-type': 'text/calendar' }, body: calendarOf(feed.campus) }
      : { status: 404 },
  );
  const feed: SimulatedFeed = {
    get url() {
      return server.origin + path();
    },
    campus,
    server,
    resetLink: () => void codes.push(randomBytes(16).toString('hex')),
    secrets: () => codes,
    close: () => server.close(),
  };
  feed.resetLink();
  return feed;
}

function calendarOf(campus: Campus): string {
  const events = campus.courses.flatMap((course) => eventsOf(campus, course));
  const lines = ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Timetable//EN', ...events, 'END:VCALENDAR'];
  return lines.map((line) => `${line.replace(/.{74}(?=.)/gu, '$&\r\n ')}\r\n`).join('');
}

function eventsOf({ zone, now }: Campus, course: CampusCourse): string[] {
  const local = (at: Instant): string => `;TZID=${zone}:${inZone(at, zone).toFormat("yyyyMMdd'T'HHmmss")}`;
  const event = (id: number, title: string, at: Instant, minutes: number, more: string[] = []): string[] => [
    'BEGIN:VEVENT',
    `UID:${id}@timetable.invalid`,
    `DTSTAMP:${inZone(now, 'utc').toFormat("yyyyMMdd'T'HHmmss'Z'")}`,
    `SUMMARY:${`${course.code} ${title}`.replace(/[\\;,]/g, '\\$&')}`,
    `DTSTART${local(at)}`,
    `DTEND${local(at + minutes * MINUTE)}`,
    ...more,
    'END:VEVENT',
  ];
  return [
    ...course.work.flatMap(({ id, title, dueAt = 0 }) =>
      dueAt > now - KEPT ? event(id, `${title} due`, dueAt, 0) : [],
    ),
    ...course.exams.flatMap(({ id, title, startsAt, minutes }) => event(id, title, startsAt, minutes)),
    ...course.classes.flatMap(({ id, weekday, time, minutes, room }) => {
      const [hour, minute] = time.split(':').map(Number);
      const opening = inZone(course.startsAt, zone);
      const first = opening
        .plus({ days: (weekday - opening.weekday + 7) % 7 })
        .set({ hour, minute, second: 0 });
      const until = inZone(course.endsAt, 'utc').toFormat("yyyyMMdd'T'HHmmss'Z'");
      const rule = `RRULE:FREQ=WEEKLY;BYDAY=${WEEKDAYS[weekday - 1] ?? ''};UNTIL=${until}`;
      return event(id, 'lecture', first.toMillis(), minutes, [rule, `LOCATION:${room}`]);
    }),
  ];
}

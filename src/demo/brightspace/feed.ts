import { DAY, HOUR, inZone, MINUTE, type Instant } from '../../model/when.ts';
import { entriesOf, eventPage, type Entry } from './calendar.ts';
import { ORGANIZATION_ID } from './payload.ts';
import { courseScenes, type Scene } from './quirks.ts';

const SUFFIXES = { reminder: '', opens: ' - Available', closes: ' - Availability Ends', due: ' - Due' };

const text = (value: string): string => value.replace(/[\\;,]/g, '\\$&').replaceAll('\n', '\\n');
const stamp = (at: Instant): string => new Date(at).toISOString().replace(/[-:]|\.\d+Z/g, '');

/** Brightspace folds with a tab, wherever the 75th character falls. */
const fold = (line: string): string => line.replace(/.{75}(?=.)/gu, '$&\r\n\t');

export function calendarFeed(scene: Scene): string {
  const entries = courseScenes(scene)
    .flatMap(entriesOf)
    .filter(({ starts }) => starts.length > 0);
  const repeats = entries.flatMap(({ weekly, starts }) => (weekly ? starts : []));
  const lines = [
    'BEGIN:VCALENDAR',
    'PRODID:-//D2L//NONSGML v1.0//EN',
    'VERSION:2.0',
    'METHOD:PUBLISH',
    `X-WR-CALNAME:All Courses - ${text(scene.campus.school)}`,
    ...(repeats.length > 0 ? timeZone(scene.campus.zone, Math.min(...repeats), Math.max(...repeats)) : []),
    ...entries.flatMap(event),
    'END:VCALENDAR',
  ];
  return lines.map((line) => `${fold(line)}\r\n`).join('');
}

function event(entry: Entry): string[] {
  const { scene, entity, room, title } = entry;
  const { campus, course, origin } = scene;
  const tool = entity?.link ? `\n\n\n${entity.list ?? ''}:\n${title} - ${origin}${entity.link}` : '';
  return [
    'BEGIN:VEVENT',
    `DTSTAMP:${stamp(campus.now)}Z`,
    `SUMMARY:${text(title + SUFFIXES[entry.type])}`,
    `LOCATION:${text(room ? `${room} (${course.name})` : course.name)}`,
    // An event made by hand may have no link at all.
    ...(entity ? [`DESCRIPTION:${text(`${tool}\n\n\nView event - ${eventPage(entry)}`)}`] : []),
    'CLASS:PUBLIC',
    ...dates(entry),
    `UID:${ORGANIZATION_ID}-${entry.id}@${new URL(origin).hostname}`,
    'SEQUENCE:0',
    `LAST-MODIFIED:${stamp(course.startsAt)}Z`,
    'END:VEVENT',
  ];
}

function dates({ scene, days, weekly, starts, minutes }: Entry): string[] {
  const { zone } = scene.campus;
  const [start = 0] = starts;
  const both = (write: (at: Instant) => string): string[] => [
    `DTSTART${write(start)}`,
    `DTEND${write(start + minutes * MINUTE)}`,
  ];
  if (days)
    return [`DTSTART;VALUE=DATE:${days.start}`, `DTEND;VALUE=DATE:${days.end}`].map((line) =>
      line.replaceAll('-', ''),
    );
  if (!weekly) return both((at) => `:${stamp(at)}Z`);
  return [
    ...both((at) => `;TZID=${zone}:${stamp(at + inZone(at, zone).offset * MINUTE)}`),
    `RRULE:FREQ=WEEKLY;COUNT=${starts.length}`,
  ];
}

/** Spells out each change of the clocks between two instants. */
function timeZone(zone: string, from: Instant, to: Instant): string[] {
  const offsetAt = (at: Instant): number => inZone(at, zone).offset;
  const observance = (at: Instant): string[] => [
    'BEGIN:STANDARD',
    `DTSTART:${stamp(at + offsetAt(at - 1) * MINUTE)}`,
    `TZOFFSETFROM:${inZone(at - 1, zone).toFormat('ZZZ')}`,
    `TZOFFSETTO:${inZone(at, zone).toFormat('ZZZ')}`,
    'END:STANDARD',
  ];
  const start = from - (from % DAY) - DAY;
  const changes = [start];
  for (let week = start; week <= to; week += 7 * DAY) {
    if (offsetAt(week) === offsetAt(week + 7 * DAY)) continue;
    let change = week;
    while (offsetAt(change) === offsetAt(week)) change += HOUR;
    changes.push(change);
  }
  return ['BEGIN:VTIMEZONE', `TZID:${zone}`, ...changes.flatMap(observance), 'END:VTIMEZONE'];
}

import ICAL from 'ical.js';
import { oneLine } from '../../mcp/text/quoting.ts';
import { addDays, type Instant, type When } from '../../model/when.ts';
import type { CalendarEntry } from './calendar-entries.ts';

export const PRODUCT = '-//Coursepack//Calendar//EN';

/** In jCal: name, parameters, type and value. */
type Property = [string, object, string, string | number];

export function calendarText(entries: CalendarEntry[]): string {
  const properties = [
    ...text('version', '2.0'),
    ...text('prodid', PRODUCT),
    ['x-wr-calname', {}, 'unknown', 'Coursepack'],
  ];
  const events = entries.map((entry) => ['vevent', propertiesOf(entry), []]);
  // ical.js does not count the space that begins a folded line against the limit of 75 bytes.
  ICAL.foldLength = 74;
  return ICAL.stringify(['vcalendar', properties, events]);
}

function propertiesOf(entry: CalendarEntry): Property[] {
  const { uid, version, versionAt, starts, summary, notes, location, category, url, cancelled } = entry;
  const ends = endOf(entry);
  const link: Property[] = url ? [['url', {}, 'uri', url]] : [];
  return [
    ...text('uid', uid),
    moment('dtstamp', versionAt),
    ['sequence', {}, 'integer', version],
    date('dtstart', starts),
    ...(ends ? [date('dtend', ends)] : []),
    ...text('summary', oneLine(summary)),
    ...text('description', notes.map((note) => oneLine(note)).join('\n')),
    ...text('location', oneLine(location ?? '')),
    ...text('categories', category),
    ...text('status', cancelled ? 'CANCELLED' : ''),
    ...text('transp', category === 'deadline' ? 'TRANSPARENT' : ''),
    ...link,
  ];
}

/** In iCalendar an end is exclusive, lies after the start, and is a date only if the start is. */
function endOf({ starts, ends }: CalendarEntry): When | undefined {
  if (starts.precision !== 'day')
    return ends && ends.precision !== 'day' && ends.at > starts.at ? ends : undefined;
  const last = ends?.precision === 'day' && ends.day > starts.day ? ends.day : starts.day;
  return { precision: 'day', day: addDays(last, 1) };
}

const text = (name: string, value: string): Property[] => (value ? [[name, {}, 'text', value]] : []);

const moment = (name: string, at: Instant): Property => [
  name,
  {},
  'date-time',
  `${new Date(at).toISOString().slice(0, 19)}Z`,
];

const date = (name: string, when: When): Property =>
  when.precision === 'day' ? [name, {}, 'date', when.day] : moment(name, when.at);

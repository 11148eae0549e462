import { parseCalendar } from '../../src/sync/feed/calendar.ts';
import { listingsOf } from '../../src/sync/feed/sightings.ts';
import { NOW } from '../support/small-campus.ts';

export const ZONE = 'America/New_York';

export const calendar = (...lines) => ['BEGIN:VCALENDAR', ...lines.flat(), 'END:VCALENDAR', ''].join('\r\n');

export const event = (uid, ...lines) => ['BEGIN:VEVENT', `UID:${uid}`, ...lines, 'END:VEVENT'];

export const parse = (text) => parseCalendar(Buffer.from(text), { zone: ZONE, now: NOW });

export const shown = (when) => when && (when.day ?? new Date(when.at).toISOString().slice(0, 16));

export function observed(convention, events, context = {}) {
  const given = { zone: ZONE, courses: [], memory: new Map(), ...context };
  return listingsOf(parse(calendar(...events)), convention, given, NOW);
}

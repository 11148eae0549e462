import type { Occurrence } from '../../model/item.ts';
import { DAY, type Day, dayOf, HOUR, type Instant, MINUTE, wallClock, type When } from '../../model/when.ts';
import { count } from './words.ts';

/** From where and when dates are seen. */
export interface Viewpoint {
  now: Instant;
  zone: string;
}

/** Within this distance of today, a date needs no year. */
const NEAR = 150 * DAY;
const WEEKDAYS = 'Sun Mon Tue Wed Thu Fri Sat'.split(' ');
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** `Tue 2 Feb`, with the year when it is far off. */
export function dayText(day: Day, { now }: Pick<Viewpoint, 'now'>): string {
  const date = new Date(day);
  const year = Math.abs(date.getTime() - now) > NEAR ? ` ${date.getUTCFullYear()}` : '';
  return `${WEEKDAYS[date.getUTCDay()]} ${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}${year}`;
}

export function timeText(at: Instant, { zone }: Viewpoint): string {
  return wallClock(at, zone).slice(11, 16);
}

export function instantText(at: Instant, view: Viewpoint): string {
  const local = wallClock(at, view.zone);
  return `${dayText(local.slice(0, 10), view)} ${local.slice(11, 16)}`;
}

/** In full, for the first line of an answer. */
export function nowText({ now, zone }: Viewpoint): string {
  return `${instantText(now, { now: Infinity, zone })} ${zone}`;
}

export function whenText(when: When, view: Viewpoint): string {
  if (when.precision === 'day') return `${dayText(when.day, view)} (no time given)`;
  return `${instantText(when.at, view)}${when.precision === 'inferred' ? ' (time inferred)' : ''}`;
}

/** The hours of an occurrence, for a line that already names its first day. */
export function hoursText({ starts, ends }: Occurrence, view: Viewpoint): string {
  const endsSameDay = !ends || dayOf(ends, view.zone) === dayOf(starts, view.zone);
  if (starts.precision === 'day')
    return endsSameDay ? 'all day' : `until ${dayText(dayOf(ends, view.zone), view)}`;
  const start = timeText(starts.at, view);
  if (!ends || ends.precision === 'day' || ends.at === starts.at) return start;
  return `${start}–${endsSameDay ? timeText(ends.at, view) : instantText(ends.at, view)}`;
}

export function occurrenceText(occurrence: Occurrence, view: Viewpoint): string {
  return `${dayText(dayOf(occurrence.starts, view.zone), view)} ${hoursText(occurrence, view)}`;
}

export function ageText(at: Instant, now: Instant): string {
  const age = now - at;
  if (age < MINUTE) return 'just now';
  if (age < 2 * HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  return age < 2 * DAY ? `${Math.floor(age / HOUR)} h ago` : `${count(Math.floor(age / DAY), 'day')} ago`;
}

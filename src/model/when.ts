import { DateTime, Info } from 'luxon';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Milliseconds since the epoch. */
export type Instant = number;

/** A calendar date, `YYYY-MM-DD`. */
export type Day = string;

/** A date at the precision that the school gave it. An inferred time is ours, and only its day is the school's. */
export type When =
  | { precision: 'exact'; at: Instant }
  | { precision: 'inferred'; at: Instant; day: Day }
  | { precision: 'day'; day: Day };

/** A stretch of time, from inclusive to exclusive. An absent end is open. */
export interface Window {
  from?: Instant;
  to?: Instant;
}

export const exactly = (at: Instant): When => ({ precision: 'exact', at });

export const onDay = (day: Day): When => ({ precision: 'day', day });

/** For a system known to give a 23:59 deadline as a bare date. */
export function inferredEndOf(day: Day, zone: string): When {
  return { precision: 'inferred', day, at: startOfDay(addDays(day, 1), zone) - MINUTE };
}

export function inZone(at: Instant, zone: string): DateTime {
  return DateTime.fromMillis(at, { zone, locale: 'en-US' });
}

const MOST_REMEMBERED = 5000;

/** Asking a zone for its offset is slow, and a long list asks about the same few dates again and again. */
function remembering<From extends Instant | Day, To>(
  convert: (from: From, zone: string) => To,
): (from: From, zone: string) => To {
  const known = new Map<string, To>();
  return (from, zone) => {
    if (known.size >= MOST_REMEMBERED) known.clear();
    const key = `${from} ${zone}`;
    const to = known.get(key) ?? convert(from, zone);
    known.set(key, to);
    return to;
  };
}

/** What a clock in the zone shows, as `YYYY-MM-DDTHH:mm:ss`. */
export const wallClock = remembering((at: Instant, zone) =>
  new Date(at + Info.normalizeZone(zone).offset(at) * MINUTE).toISOString().slice(0, 19),
);

export function dayAt(at: Instant, zone: string): Day {
  return wallClock(at, zone).slice(0, 10);
}

export function dayOf(when: When, zone: string): Day {
  return when.precision === 'exact' ? dayAt(when.at, zone) : when.day;
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

export const startOfDay = remembering((day: Day, zone): Instant =>
  DateTime.fromISO(day, { zone, locale: 'en-US' }).toMillis(),
);

/** The first instant that the date can mean. */
export function earliest(when: When, zone: string): Instant {
  return when.precision === 'day' ? startOfDay(when.day, zone) : when.at;
}

/** The last instant that the date can mean: work due on a day is not late until that day is over. */
export function latest(when: When, zone: string): Instant {
  return when.precision === 'day' ? startOfDay(addDays(when.day, 1), zone) - 1 : when.at;
}

/** An instant within a day of the date in every zone, for indexing before the student's zone is known. */
export function roughly(when: When): Instant {
  return when.precision === 'day' ? Date.parse(when.day) + DAY / 2 : when.at;
}

/** Compares at the coarser precision of the two. Feeds drop the seconds, so the finest is the minute. */
export function agree(a: When, b: When, zone: string): boolean {
  return a.precision === 'exact' && b.precision === 'exact'
    ? Math.floor(a.at / MINUTE) === Math.floor(b.at / MINUTE)
    : dayOf(a, zone) === dayOf(b, zone);
}

export function isWithin(at: Instant, { from = -Infinity, to = Infinity }: Window): boolean {
  return from <= at && at < to;
}

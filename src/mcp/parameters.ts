import { DateTime } from 'luxon';
import * as z from 'zod';
import { UsageError } from '../model/user-error.ts';
import { addDays, DAY, dayAt, HOUR, type Instant, MINUTE, startOfDay } from '../model/when.ts';
import { dayText, type Viewpoint } from './text/dates.ts';
import { quoted } from './text/quoting.ts';

export const courseParam = z.string().max(300).describe('Course ref, code or name');
export const refParam = z.string().max(40).describe('A ref from another answer, such as i42');
export const archivedParam = z.boolean().optional().describe('Include past courses');

/** Either a number of days ahead, or two dates. */
export const rangeParams = {
  days: z.int().min(0).max(366).optional().describe('Days ahead; 0 is today only'),
  from: z.string().max(40).optional().describe('First day, YYYY-MM-DD'),
  to: z.string().max(40).optional().describe('Last day, YYYY-MM-DD'),
};

export interface Range {
  from: Instant;
  to: Instant;
}

/** From `start`, or the day `from`, to the end of the last day asked for. */
export function rangeOf(
  { days, from, to }: { days?: number; from?: string; to?: string },
  { start, defaultDays }: { start: Instant; defaultDays: number },
  view: Viewpoint,
): Range {
  const begins = from === undefined ? start : parseMoment(from, view, 'from');
  const lastDay =
    to === undefined
      ? addDays(dayAt(begins, view.zone), days ?? defaultDays)
      : dayAt(parseMoment(to, view, 'to'), view.zone);
  const range = { from: begins, to: startOfDay(addDays(lastDay, 1), view.zone) };
  if (range.to > range.from) return range;
  throw new UsageError(`\`to\` lies before ${from === undefined ? 'today, so give `from` too' : '`from`'}.`);
}

export function rangeText({ from, to }: Range, view: Viewpoint): string {
  const [first, last] = [from, to - 1].map((at) => dayText(dayAt(at, view.zone), view));
  return first === last ? `on ${first}` : `from ${first} to ${last}`;
}

const NAMED_DAYS: Partial<Record<string, number>> = { yesterday: -1, today: 0, tomorrow: 1 };
const UNITS: Partial<Record<string, number>> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** A date or time in the student's zone, a named day, or a span back from now such as `3d`. */
export function parseMoment(written: string, { now, zone }: Viewpoint, name: string): Instant {
  const text = written.trim().toLowerCase();
  const days = NAMED_DAYS[text];
  if (typeof days === 'number') return startOfDay(addDays(dayAt(now, zone), days), zone);
  const [, amount, unit = ''] =
    /^(\d{1,4}) ?(m(?=in)|[hdw])(?:in|inutes?|ours?|ays?|eeks?)?s?(?: ago)?$/.exec(text) ?? [];
  const span = UNITS[unit];
  if (span) return now - Number(amount) * span;
  const moment =
    /^\d{4}-\d\d-\d\d/.test(text) && DateTime.fromISO(text.toUpperCase().replace(' ', 'T'), { zone });
  if (moment && moment.isValid) return moment.toMillis();
  throw new UsageError(
    `\`${name}\` is ${quoted(written)}. Give a date such as 2027-03-15, or today, yesterday, 12h, 3d or 2w.`,
  );
}

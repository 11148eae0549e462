import { DateTime, FixedOffsetZone } from 'luxon';
import {
  addDays,
  type Day,
  dayAt,
  exactly,
  inZone,
  type Instant,
  onDay,
  type When,
  type Window,
} from '../../model/when.ts';
import { type DateParts, isOnCalendar } from './written-dates.ts';

/** Where and when a text was written. */
export interface Setting {
  /** The school's zone. */
  zone: string;
  /** For an announcement or message only: "Friday" counts from here. Pages and files get edited, so they have none. */
  postedAt?: Instant;
  /** The course's dates, as far as they are known. */
  term?: Window;
  /** When the item first appeared, for choosing the year where there is nothing better. */
  seenAt: Instant;
}

export type NumberOrder = 'day-first' | 'month-first';

/** Shorter than a year, so that a date without one has a single reading. */
const DAYS_AHEAD = 270;
const DAYS_BEFORE_TERM = 14;
/** Exams and resits follow the last day of teaching. */
const DAYS_AFTER_TERM = 60;
/** A first sync can come at the end of a course. */
const DAYS_BEFORE_SEEN = 120;

/** The dates that the words can mean: none outside the course, and two where the words leave it open. */
export function readingsOf(date: DateParts, setting: Setting, order?: NumberOrder): When[] {
  const posted = setting.postedAt === undefined ? undefined : dayAt(setting.postedAt, setting.zone);
  const days = isOnCalendar(date)
    ? calendarDays(date, setting, order)
    : posted
      ? relativeDays(date, posted)
      : [];
  return days.map((day) => (date.time ? exactly(instantOf(day, date.time, setting.zone)) : onDay(day)));
}

export const weekdayOf = (day: Day): number => new Date(day).getUTCDay();

export const nextWeekday = (from: Day, weekday: number): Day =>
  addDays(from, (weekday - weekdayOf(from) + 7) % 7);

function relativeDays({ daysAhead, weekday = 0, week }: DateParts, posted: Day): Day[] {
  if (daysAhead !== undefined) return [addDays(posted, daysAhead)];
  const coming = nextWeekday(posted, weekday);
  const inNextWeek = nextWeekday(nextWeekday(addDays(posted, 1), 1), weekday);
  switch (week) {
    case 'last':
      return [];
    case 'this':
      return [coming];
    case 'following':
      return [inNextWeek];
    case 'next':
      // Said on a Monday, "next Friday" means either to different people.
      return coming === posted || coming === inNextWeek ? [inNextWeek] : [coming, inNextWeek];
    default:
      return coming === posted ? [coming, inNextWeek] : [coming];
  }
}

function calendarDays(date: DateParts, setting: Setting, order?: NumberOrder): Day[] {
  const [first, last] = spanOf(setting);
  const years = date.year ? [date.year] : [0, 1].map((ahead) => Number(first.slice(0, 4)) + ahead);
  const days = monthsAndDays(date, setting, order).flatMap(([month, day]) => {
    const inYears = years.flatMap((year) => DateTime.utc(year, month, day).toISODate() ?? []);
    return inYears.find((each) => first <= each && each <= last) ?? [];
  });
  const distinct = [...new Set(days)].sort().slice(0, date.numbers ? 2 : 1);
  const { weekday } = date;
  if (weekday === undefined) return distinct;
  const onWeekday = distinct.filter((day) => weekdayOf(day) === weekday);
  const [only, other] = distinct;
  // In a document, a wrong weekday betrays another year's schedule. In a post it is a slip, in one part or the other.
  if (onWeekday.length > 0 || setting.postedAt === undefined || !only || other) return onWeekday;
  return [only, nextWeekday(addDays(only, -3), weekday)];
}

function monthsAndDays(
  { numbers, month, day = 0 }: DateParts,
  { postedAt, zone }: Setting,
  order?: NumberOrder,
): [number, number][] {
  if (numbers) {
    const [a, b] = numbers;
    const settled = orderOf(numbers) ?? order;
    if (settled) return [settled === 'day-first' ? [b, a] : [a, b]];
    return [
      [a, b],
      [b, a],
    ];
  }
  if (month !== undefined) return [[month, day]];
  if (postedAt === undefined) return [];
  const posted = inZone(postedAt, zone);
  return [[posted.plus({ months: day < posted.day ? 1 : 0 }).month, day]];
}

export function orderOf([a, b]: [number, number]): NumberOrder | undefined {
  if (a > 12 === b > 12) return undefined;
  return a > 12 ? 'day-first' : 'month-first';
}

/** The first and last day that an assessment in this text can fall on. */
function spanOf({ zone, postedAt, term = {}, seenAt }: Setting): [Day, Day] {
  const dayNear = (at: Instant, days: number): Day => addDays(dayAt(at, zone), days);
  const end = term.to === undefined ? undefined : dayNear(term.to, DAYS_AFTER_TERM);
  if (postedAt !== undefined) {
    const horizon = dayNear(postedAt, DAYS_AHEAD);
    return [dayNear(postedAt, 0), end && end < horizon && postedAt < (term.to ?? 0) ? end : horizon];
  }
  const start = term.from === undefined ? undefined : dayNear(term.from, -DAYS_BEFORE_TERM);
  // Dates that span years belong to a catch-all term, and say nothing.
  const isTelling = start && (end ?? dayNear(seenAt, 0)) <= addDays(start, 450);
  if (isTelling) return [start, end ?? addDays(start, DAYS_AHEAD)];
  return [dayNear(seenAt, -DAYS_BEFORE_SEEN), dayNear(seenAt, 360 - DAYS_BEFORE_SEEN)];
}

function instantOf(
  day: Day,
  { hour, minute, offset }: NonNullable<DateParts['time']>,
  zone: string,
): Instant {
  const local = DateTime.fromISO(day, { zone }).set({ hour, minute });
  // People write EST all summer, so either name of the school's own zone means its clock.
  const isOwn = offset === undefined || [1, 7].some((month) => local.set({ month }).offset === offset);
  return (
    isOwn ? local : local.setZone(FixedOffsetZone.instance(offset), { keepLocalTime: true })
  ).toMillis();
}

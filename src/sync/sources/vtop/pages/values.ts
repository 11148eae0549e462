import { DateTime } from 'luxon';
import { MINUTE, type Day, type Instant } from '../../../../model/when.ts';
import { expected, UnknownLayout } from './markup.ts';

// Each reader gives undefined for no value, and throws for a value that it cannot read.

export function valueOf(text: string | undefined): string | undefined {
  return text === undefined || /^(-*|nill?)$/i.test(text) ? undefined : text;
}

export function numberOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  return Number(expected(/^(-?\d*\.?\d+) ?%?$/.exec(text)?.[1]));
}

export const COURSE_CODE = /[A-Z]{3}\d{3}/;

export const DATE = /\b(?:\d{4}-\d\d-\d\d|\d\d?[-/ ](?:\d\d?|[a-z]{3,9})[-/ ]\d{4})\b/i;
const DATE_FORMATS = ['d M yyyy', 'd MMM yyyy', 'd MMMM yyyy', 'yyyy MM dd'].map((format) =>
  DateTime.buildFormatParser(format, { locale: 'en-US' }),
);

/** The first date in the text. Numeric dates have the day first, unless the year is. */
export function dayIn(text: string | undefined): Day | undefined {
  if (text === undefined) return undefined;
  const words = expected(DATE.exec(text)?.[0]).replace(/[-/]/g, ' ');
  for (const format of DATE_FORMATS) {
    const date = DateTime.fromFormatParser(words, format, { locale: 'en-US', zone: 'utc' });
    if (date.isValid) return date.toISODate();
  }
  throw new UnknownLayout();
}

/** Every time of day in the text, in minutes after midnight. */
export function timesIn(text = ''): number[] {
  return [...text.matchAll(/\b(\d\d?):(\d\d)(?::\d\d)? ?([ap]m)?/gi)].map(([, hour, minute, half]) => {
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return hours * 60 + Number(minute);
  });
}

/** India has no daylight saving, so its offset never changes. */
export function instantAt(day: Day, minutes: number): Instant {
  return Date.parse(`${day}T00:00+05:30`) + minutes * MINUTE;
}

/** Splits `first - middle - last`. The middle is a title, which may hold the separator too. */
export function threeParts(text: string | undefined): [string, string, string] {
  const [, first, middle, last] = expected(/^(\S+) - (.+) - (.+)$/.exec(text ?? '') ?? undefined);
  return [expected(first), expected(middle), expected(last)];
}

export interface Person {
  name: string;
  school?: string;
}

/** Reads `name - school`, perhaps after an employee id. */
export function personOf(text: string | undefined): Person | undefined {
  const [name, school] = (text ?? '').replace(/^\d+ - /, '').split(/ -(?: |$)/);
  return name && valueOf(name) ? { name, school: valueOf(school?.split(' ')[0]) } : undefined;
}

/** One page prints `ASHA RAO`, and another `Dr. Asha Rao`. */
export function isSameName(a: string, b: string): boolean {
  const bare = (name: string): string =>
    name
      .toLowerCase()
      .replace(/^((dr|prof|mrs?|ms)\b\W*)+/, '')
      .replace(/[\s.]/g, '');
  return bare(a) === bare(b);
}

const TYPE_NAMES: Record<string, string> = {
  TH: 'Theory Only',
  LO: 'Lab Only',
  ETH: 'Embedded Theory',
  ELA: 'Embedded Lab',
  EPJ: 'Embedded Project',
  ETL: 'Embedded Theory and Lab',
  SS: 'Soft Skill',
};

/** Pages print either a course type's code or its name. */
export function typeName(type: string): string {
  return TYPE_NAMES[type] ?? type;
}

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** The weekday that the text names, in full or by three letters. Monday is 1. */
export function weekdayIn(text: string): number | undefined {
  const index = WEEKDAYS.findIndex((day) => new RegExp(`\\b(${day}|${day.slice(0, 3)})\\b`, 'i').test(text));
  return index < 0 ? undefined : index + 1;
}

export function weekdayName(weekday: number): string {
  return expected(WEEKDAYS[weekday - 1]);
}

export function weekdayOf(day: Day): number {
  return new Date(day).getUTCDay() || 7;
}

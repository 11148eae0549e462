import { casual, Chrono, type ParsedResult } from 'chrono-node/en';

/** What the words say, and no more. */
export interface DateParts {
  year?: number;
  month?: number;
  day?: number;
  /** Both numbers of a date such as 03/04, in the order written. */
  numbers?: [number, number];
  /** Sunday is 0. */
  weekday?: number;
  week?: 'this' | 'next' | 'following' | 'last';
  /** From the day of writing: 1 for "tomorrow". */
  daysAhead?: number;
  time?: { hour: number; minute: number; offset?: number };
}

export interface WrittenDate extends DateParts {
  from: number;
  to: number;
}

/**
 * chrono's parsers without its refiners, which guess: they read "moved from Monday to Friday" as a range,
 * and fill in what the text leaves out.
 */
const chrono = new Chrono({ parsers: casual.parsers, refiners: [] });
/** Any leap year will do, as only the parts that are written are used. */
const REFERENCE = new Date(2024, 5, 15, 12);

const NUMERIC =
  /(?<![\w/.:-])(\d{1,2})(?:([/.-])(\d{1,2})\2(\d{4}|(?<!\.)\d{2})|\/(\d{1,2})|(?<=^\d\d)-(\d\d)$)(?![\w/%]|[.:-]\d)/g;
const AMOUNT =
  /\b\d{1,4} ?(?:%|(?:min(?:ute)?s?|points?|pts|marks?|pages?|words?|questions?)\b)|\b(?:room|hall|chapters?|sections?|week|pages?) \d[\d.–-]*/gi;
const DAY_OF_MONTH = /\bthe (\d{1,2})(?:st|nd|rd|th)\b(?! (?:of|week|lecture|class|floor|edition))/gi;
const DAYS_AHEAD: Record<string, number> = { today: 0, tonight: 0, tomorrow: 1 };
/** What may stand between the parts of one date. */
const JOINT =
  /^[\s,()@|–-]*(?:(?:morning|afternoon|evening|night|in class|in lecture)[\s,]*)?(?:(?:starting )?at|on|by|from|before)?[\s,(]*$/i;

export function datesIn(text: string): WrittenDate[] {
  const prose = text.replace(AMOUNT, (amount) => '~'.repeat(amount.length));
  const numeric = [...prose.matchAll(NUMERIC)].map(numericDate);
  const worded = chrono
    .parse(
      prose.replace(NUMERIC, (date) => '~'.repeat(date.length)),
      REFERENCE,
    )
    .flatMap((result) => wordedPart(result, prose) ?? []);
  const ordinals = [...prose.matchAll(DAY_OF_MONTH)].map((match) => ({
    ...spanOf(match),
    day: Number(match[1]),
  }));

  const dates: WrittenDate[] = [];
  for (const part of withoutOverlaps([...numeric, ...worded, ...ordinals])) {
    const last = dates.at(-1);
    if (last && JOINT.test(prose.slice(last.to, part.from)) && complement(last, part)) {
      Object.assign(last, part, { from: last.from });
    } else {
      dates.push(part);
    }
  }
  return dates.filter(
    (date) => isOnCalendar(date) || date.weekday !== undefined || date.daysAhead !== undefined,
  );
}

export const isOnCalendar = (date: DateParts): boolean =>
  date.day !== undefined || date.numbers !== undefined;

function complement(a: DateParts, b: DateParts): boolean {
  const shared = (has: (date: DateParts) => unknown): boolean => has(a) !== undefined && has(b) !== undefined;
  return (
    !(isOnCalendar(a) && isOnCalendar(b)) && !shared((date) => date.weekday) && !shared((date) => date.time)
  );
}

const spanOf = (match: RegExpExecArray): WrittenDate => ({
  from: match.index,
  to: match.index + match[0].length,
});

function numericDate(match: RegExpExecArray): WrittenDate {
  const [, first, , second, year, slashed, dashed] = match;
  return {
    ...spanOf(match),
    numbers: [Number(first), Number(second ?? slashed ?? dashed)],
    ...(year && { year: Number(year.padStart(4, '20')) }),
  };
}

function wordedPart(result: ParsedResult, prose: string): WrittenDate | undefined {
  const { start, index, text } = result;
  const span = { from: index + text.search(/\w/), to: index + text.replace(/\W+$/, '').length };
  const written = (unit: 'year' | 'month' | 'day' | 'weekday' | 'hour'): number | undefined =>
    start.isCertain(unit) ? (start.get(unit) ?? undefined) : undefined;
  const [month, day, weekday] = [written('month'), written('day'), written('weekday')];

  const daysAhead = DAYS_AHEAD[text.trim().toLowerCase()];
  if (daysAhead !== undefined)
    return /^['’]s/.test(prose.slice(span.to)) ? undefined : { ...span, daysAhead };
  if (weekday !== undefined) {
    // "sat" and "sun" are words too, and chrono takes "last day" and "weekend" for weekdays.
    return /\b(?:sat|sun|wed|mon|(?:[Ww]eek)?(?:[Ee]nd|[Dd]ay))\b/.test(text)
      ? undefined
      : { ...span, weekday, ...weekOf(text) };
  }
  if (month !== undefined && day !== undefined) {
    if (!/\d/.test(text) || /\b(?:may|ago|later|days?|weeks?)\b/.test(text)) return undefined;
    const year = /\d{4}|\d-\w{3}-\d\d/.test(text) ? written('year') : undefined;
    return { ...span, month, day, ...(year !== undefined && { year }) };
  }
  return written('hour') === undefined ? undefined : timePart(result, span, prose);
}

function weekOf(text: string): Pick<DateParts, 'week'> {
  if (/next week/i.test(text)) return { week: 'following' };
  if (/last|past/i.test(text)) return { week: 'last' };
  if (/next/i.test(text)) return { week: 'next' };
  return /this/i.test(text) ? { week: 'this' } : {};
}

function timePart({ start, text }: ParsedResult, span: WrittenDate, prose: string): WrittenDate | undefined {
  const [hour, minute] = [start.get('hour') ?? 0, start.get('minute') ?? 0];
  // Work due at midnight on a day is due at the end of that day.
  if (/midnight/i.test(text)) return { ...span, time: { hour: 23, minute: 59 } };
  // "At 2:30" does not say which half of the day, and none is invented.
  const isClear =
    /[ap]\.?m|noon|\b0\d[:.]/i.test(text) ||
    (text.includes(':') && hour >= 8 && minute !== 59) ||
    (text.includes(':') && hour > 12);
  if (!isClear) return undefined;
  const [zoneName = ''] = /^\.? \(?[A-Za-z]{2,4}\b/.exec(prose.slice(span.to)) ?? [];
  const zoned = /T$|UTC|[ecmp][sd]t$/.test(zoneName) ? casual.parse(`1pm${zoneName}`)[0]?.start : undefined;
  const offset = zoned?.isCertain('timezoneOffset') ? (zoned.get('timezoneOffset') ?? undefined) : undefined;
  return {
    ...span,
    to: span.to + (offset === undefined ? 0 : zoneName.length),
    time: { hour, minute, offset },
  };
}

/** In order. Of two that overlap, the fuller stays. */
function withoutOverlaps(parts: WrittenDate[]): WrittenDate[] {
  const fullness = (part: WrittenDate): number => (part.month ? 100 : 0) + part.to - part.from;
  const kept: WrittenDate[] = [];
  for (const part of parts.toSorted((a, b) => fullness(b) - fullness(a))) {
    if (!kept.some((other) => part.from < other.to && other.from < part.to)) kept.push(part);
  }
  return kept.sort((a, b) => a.from - b.from);
}

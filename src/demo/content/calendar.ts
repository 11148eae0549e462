import type { DateTime } from 'luxon';
import { inZone, type Instant } from '../../model/when.ts';

/** Turns the days of a plan into dates in one zone. */
export interface Calendar {
  at(day: number, time: string): Instant;
  /** The day itself, or the Monday after it if it falls on a weekend. */
  weekday(day: number): number;
  /** Writes out each `{day n}` and `{weekday n}`. */
  fill(html: string): string;
  /** Fifteen weeks, of which today is in the sixth. */
  term: { term: string; startsAt: Instant; endsAt: Instant };
}

function season({ month }: DateTime): string {
  if (month <= 5) return 'Spring';
  return month <= 8 ? 'Summer' : 'Fall';
}

export function calendar(now: Instant, zone: string): Calendar {
  const today = inZone(now, zone).startOf('day');
  const start = today.startOf('week').minus({ weeks: 5 });
  const middle = start.plus({ weeks: 7 });
  const weekday = (day: number): number => {
    const number = today.plus({ days: day }).weekday;
    return number > 5 ? day + 8 - number : day;
  };
  return {
    weekday,
    at(day, time) {
      const [hour, minute] = time.split(':').map(Number);
      return today.plus({ days: day }).set({ hour, minute }).toMillis();
    },
    fill: (html) =>
      html.replace(/\{(day|weekday) (-?\d+)\}/g, (_, kind: string, day: string) =>
        today.plus({ days: kind === 'day' ? Number(day) : weekday(Number(day)) }).toFormat('cccc, LLLL d'),
      ),
    term: {
      term: `${season(middle)} ${middle.year}`,
      startsAt: start.toMillis(),
      endsAt: start.plus({ weeks: 15 }).toMillis(),
    },
  };
}

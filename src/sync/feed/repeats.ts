import ICAL from 'ical.js';
import { DAY, type Instant } from '../../model/when.ts';
import { fromIcalTime, instantOf, toIcalTime, type Stamp, type WallTime } from './clock.ts';
import { UnreadableEntry } from './unreadable-entry.ts';

/** A daily event for 27 years. */
const STEPS_PER_RULE = 10_000;
const STEPS_PER_FEED = 100_000;
const LONGEST_INTERVAL = 1000;

/** Gives the starts of a series, up to the horizon. */
export type Repeater = (rule: ICAL.Recur, start: Stamp) => Stamp[];

/** One for each feed, whose rules share a limit of work. */
export function repeater(now: Instant): Repeater {
  // The end of next year. It moves only once a year, so an endless series is the same from sync to sync.
  const horizon = Date.UTC(new Date(now).getUTCFullYear() + 2, 0) - 1;
  let stepsLeft = STEPS_PER_FEED;

  return (rule, start) => {
    if (rule.freq === 'SECONDLY' || rule.freq === 'MINUTELY') {
      throw new UnreadableEntry('repeats by the second or minute');
    }
    if (rule.interval > LONGEST_INTERVAL) throw new UnreadableEntry('repeats at an absurd interval');
    let steps = 0;
    const step = (): void => {
      if (++steps > STEPS_PER_RULE) throw new UnreadableEntry('repeats more than 10,000 times');
      if (--stepsLeft < 0) throw new UnreadableEntry("is past the feed's limit of 100,000 repeats");
    };
    const { until } = rule;
    const last = until ? Math.min(fromIcalTime(until) + DAY, horizon) : horizon;
    return wallTimes(rule, start.wall, Math.max(last, start.wall), step)
      .map((wall) => ({ ...start, wall }))
      .filter((stamp) => !until || !isAfter(stamp, until));
  };
}

/** Repeats keep their time on the wall when the clocks change, so they are counted with no zone at all. */
function wallTimes(rule: ICAL.Recur, first: WallTime, last: WallTime, step: () => void): WallTime[] {
  const bounded = rule.clone();
  bounded.until = toIcalTime(last);
  // A date that is left out below must not use up the count.
  bounded.count = null;
  const iterator = bounded.iterator(toIcalTime(first));
  // ical.js tries candidates in a loop of its own, which never ends for a rule such as "every 30 February".
  const fits = iterator.check_contracting_rules.bind(iterator);
  iterator.check_contracting_rules = () => {
    step();
    return fromIcalTime(iterator.last) > last || fits();
  };
  const walls: WallTime[] = [];
  while (walls.length < (rule.count ?? Infinity)) {
    const time: unknown = iterator.next();
    if (!(time instanceof ICAL.Time)) break;
    // It gives the series' own start whether or not that fits the rule.
    if (fits() && !isRolledOver(time, rule, first)) walls.push(fromIcalTime(time));
  }
  return walls;
}

/** In a year with no 29 February, ical.js moves on to 1 March. iCalendar leaves that year out. */
function isRolledOver({ day }: ICAL.Time, { freq, parts }: ICAL.Recur, first: WallTime): boolean {
  if (freq !== 'YEARLY' || parts.BYDAY || parts.BYYEARDAY || parts.BYWEEKNO) return false;
  return !(parts.BYMONTHDAY ?? [new Date(first).getUTCDate()]).some((asked) => asked < 0 || asked === day);
}

function isAfter(stamp: Stamp, until: ICAL.Time): boolean {
  if (until.isDate) return stamp.wall >= fromIcalTime(until) + DAY;
  return (until.zone === ICAL.Timezone.utcTimezone ? instantOf(stamp) : stamp.wall) > fromIcalTime(until);
}

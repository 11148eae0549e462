import ICAL from 'ical.js';
import type { Occurrence } from '../../model/item.ts';
import { DAY, exactly, onDay, type When } from '../../model/when.ts';
import { withoutPastedSecrets, withoutSecrets } from '../../readers/html/secrets.ts';
import { instantOf, stampsOf, type Clocks, type Stamp } from './clock.ts';
import type { FeedEvent } from './convention.ts';
import type { Repeater } from './repeats.ts';
import { UnreadableEntry } from './unreadable-entry.ts';

export const UNTITLED = '(no title)';

/** One `VEVENT` or `VTODO`: a single event, a series, or an exception to a series. */
export interface Entry extends FeedEvent {
  sequence: number;
  /** On an exception: the start of the occurrence that it stands in for. */
  replaces?: When;
  /** On an exception that holds for all later repeats too: what it makes of the one so many days on. */
  daysLater?: (days: number) => Occurrence;
}

export function readEntry(component: ICAL.Component, clocks: Clocks, repeat: Repeater): Entry {
  const text = (name: string): string | undefined => textOf(component, name);
  const status = text('status')?.toUpperCase();
  const url = text('url');
  const range = component.getFirstProperty('recurrence-id')?.getFirstParameter('range');
  if (range && range.toUpperCase() !== 'THISANDFUTURE')
    throw new UnreadableEntry('changes all earlier repeats');

  const isTodo = component.name === 'vtodo';
  const [start] = stamps(component, isTodo ? 'due' : 'dtstart', clocks);
  const [replaces] = stamps(component, 'recurrence-id', clocks, start);
  const first = start ?? replaces;
  if (!first && !isTodo) throw new UnreadableEntry('has no start');
  const length = first && !isTodo ? lengthOf(component, first, clocks) : 0;
  const starts = first && !replaces ? startsOf(component, first, clocks, repeat) : first ? [first] : [];

  return {
    uid: text('uid') ?? '',
    summary: withoutPastedSecrets(text('summary')?.replace(/\s+/g, ' ') ?? UNTITLED),
    description: plain(text('description')),
    html: text('x-alt-desc'),
    location: plain(text('location')),
    url: url && /^https?:\/\//i.test(url) ? withoutSecrets(url) : undefined,
    categories: component.getAllProperties('categories').flatMap((each) => each.getValues().map(String)),
    cancelled: status === 'CANCELLED',
    todo: isTodo ? { done: status === 'COMPLETED' || component.hasProperty('completed') } : undefined,
    occurrences: starts.map((stamp) => occurrenceAt(stamp, length)),
    sequence: Number(component.getFirstPropertyValue('sequence') ?? 0),
    replaces: replaces && whenOf(replaces),
    daysLater:
      range && first
        ? (days) => occurrenceAt({ ...first, wall: first.wall + days * DAY }, length)
        : undefined,
  };
}

export function textOf(component: ICAL.Component, name: string): string | undefined {
  const property = component.getFirstProperty(name);
  const value = property?.getFirstValue();
  if (typeof value !== 'string') return undefined;
  // ical.js leaves the escapes in properties that it does not know.
  const text =
    property?.type === 'unknown'
      ? value.replace(/\\([\\;,n])/gi, (_, sign: string) => (/n/i.test(sign) ? '\n' : sign))
      : value;
  return text.trim() || undefined;
}

const plain = (text: string | undefined): string | undefined => text && withoutPastedSecrets(text);

function stamps(component: ICAL.Component, name: string, clocks: Clocks, start?: Stamp): Stamp[] {
  return component.getAllProperties(name).flatMap((property) => stampsOf(property, clocks, start?.clock));
}

function lengthOf(component: ICAL.Component, start: Stamp, clocks: Clocks): number {
  const [end] = stamps(component, 'dtend', clocks, start);
  if (end && !start.clock) return end.wall - start.wall;
  if (end) return instantOf({ clock: start.clock, ...end }) - instantOf(start);
  const duration = component.getFirstPropertyValue('duration');
  return duration instanceof ICAL.Duration ? duration.toSeconds() * 1000 : 0;
}

function startsOf(component: ICAL.Component, first: Stamp, clocks: Clocks, repeat: Repeater): Stamp[] {
  const byRules = (name: string): Stamp[] =>
    component.getAllProperties(name).flatMap((property) => {
      const rule = property.getFirstValue();
      return rule instanceof ICAL.Recur ? repeat(rule, first) : [];
    });
  const repeats = byRules('rrule');
  // A date alone, in a series with times, means that day's meeting.
  const added = stamps(component, 'rdate', clocks, first).map((stamp) =>
    stamp.clock ? stamp : { ...first, wall: stamp.wall + (first.wall - midnight(first)) },
  );
  const left = [...stamps(component, 'exdate', clocks, first), ...byRules('exrule')];
  const instantsOut = new Set(left.map(instantOf));
  const daysOut = new Set(left.filter((stamp) => !stamp.clock || !first.clock).map(midnight));
  const byInstant = new Map(
    [...(repeats.length > 0 ? repeats : [first]), ...added].map((stamp) => [instantOf(stamp), stamp]),
  );
  return [...byInstant]
    .filter(([at, stamp]) => !instantsOut.has(at) && !daysOut.has(midnight(stamp)))
    .sort(([a], [b]) => a - b)
    .map(([, stamp]) => stamp);
}

const midnight = ({ wall }: Stamp): number => Math.floor(wall / DAY) * DAY;

function whenOf(stamp: Stamp): When {
  return stamp.clock ? exactly(instantOf(stamp)) : onDay(new Date(stamp.wall).toISOString().slice(0, 10));
}

function occurrenceAt(stamp: Stamp, length: number): Occurrence {
  const starts = whenOf(stamp);
  if (starts.precision === 'exact')
    return length > 0 ? { starts, ends: exactly(starts.at + length) } : { starts };
  // The end of a whole-day event is the day after it.
  return length > DAY ? { starts, ends: whenOf({ wall: stamp.wall + length - 1 }) } : { starts };
}

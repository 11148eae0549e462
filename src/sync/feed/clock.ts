import ICAL from 'ical.js';
import { DateTime, IANAZone } from 'luxon';
import { WINDOWS_TO_IANA_MAP } from 'windows-iana';
import * as z from 'zod';
import { DAY, MINUTE, type Instant } from '../../model/when.ts';
import { UnreadableEntry } from './unreadable-entry.ts';

/** What a clock on the wall shows, as the instant at which a clock in UTC shows the same. */
export type WallTime = number;

export type Clock = (wall: WallTime) => Instant;

/** Finds the clock that a `TZID` names. With no name, it gives the one for floating times. */
export type Clocks = (zoneName?: string) => Clock;

/** A date, or a date and time, as the calendar wrote it. */
export interface Stamp {
  wall: WallTime;
  /** Absent for a whole day. */
  clock?: Clock;
}

const UTC: Clock = (wall) => wall;
// ical.js writes a bare date that was not declared as one with an empty time.
const STAMP = /^(\d{4}-\d\d-\d\d)(?:T::|T(\d\d:\d\d):(\d\d)?(Z)?)?$/;
const zoneParameter = z.string().optional();

export function clocksOf(definitions: ICAL.Component[], floatingZones: string[]): Clocks {
  const defined = new Map(definitions.map((zone) => [zone.getFirstPropertyValue('tzid'), zone]));
  const floating = floatingZones.map(namedClock).find((clock) => clock !== undefined) ?? UTC;
  const found = new Map<string, Clock | undefined>();
  return (name) => {
    if (!name) return floating;
    // A definition in a feed often holds only this year's rules, so a name that is known comes first.
    if (!found.has(name)) found.set(name, namedClock(name) ?? definedClock(defined.get(name)));
    const clock = found.get(name);
    if (!clock) throw new UnreadableEntry('has a time zone that is neither known nor defined');
    return clock;
  };
}

function parseStamp(value: unknown, clock: () => Clock): Stamp {
  const [, day, time, seconds = '00', utc] = (typeof value === 'string' && STAMP.exec(value)) || [];
  const wall = DateTime.fromISO(`${day ?? ''}T${time ?? '00:00'}:${seconds}`, { zone: 'utc' }).toMillis();
  if (Number.isNaN(wall)) throw new UnreadableEntry('has a date that is not valid');
  return time ? { wall, clock: utc ? UTC : clock() } : { wall };
}

/** The values of a date property. One with no zone of its own is read on the `fallback` clock, if given. */
export function stampsOf(property: ICAL.Property, clocks: Clocks, fallback?: Clock): Stamp[] {
  const name = zoneParameter.parse(property.getParameter('tzid'));
  const clock = (): Clock => (!name && fallback ? fallback : clocks(name));
  // Its decoded values would turn 30 February into a day in March.
  const values = z.array(z.unknown()).parse(property.toJSON()).slice(3);
  // A period is its start and its end.
  return values.map((value) => parseStamp(Array.isArray(value) ? value[0] : value, clock));
}

export function instantOf({ wall, clock }: Stamp): Instant {
  return clock ? clock(wall) : wall;
}

export function toIcalTime(wall: WallTime): ICAL.Time {
  return ICAL.Time.fromDateTimeString(new Date(wall).toISOString().slice(0, 19));
}

export function fromIcalTime({ year, month, day, hour, minute, second }: ICAL.Time): WallTime {
  return Date.UTC(year, month - 1, day, hour, minute, second);
}

function namedClock(name: string): Clock | undefined {
  if (/^(?:UTC|GMT|Z)$/i.test(name)) return UTC;
  const windows = WINDOWS_TO_IANA_MAP.find((each) => each.windowsName === name && each.territory === '001');
  // Some programs put their own prefix first. An abbreviation such as BST could be one of several zones.
  const parts = name.split('/');
  const candidates = [...(windows?.iana ?? []), ...[3, 2].map((count) => parts.slice(-count).join('/'))];
  const known = candidates.find((each) => each.includes('/') && IANAZone.isValidZone(each));
  return known === undefined ? undefined : ianaClock(IANAZone.create(known));
}

/** As iCalendar rules: a time that occurs twice is the first, and one that is skipped keeps the earlier offset. */
function ianaClock(zone: IANAZone): Clock {
  // Asking the zone is slow, and on all but a few days of the year the answer is the same all day.
  const offsets = new Map<number, number>();
  const offsetOn = (day: number): number => {
    const offset = offsets.get(day) ?? zone.offset(day * DAY);
    offsets.set(day, offset);
    return offset;
  };
  return (wall) => {
    const day = Math.floor(wall / DAY);
    const [before, after] = [offsetOn(day - 1), offsetOn(day + 2)];
    const fits = (offset: number): boolean => zone.offset(wall - offset * MINUTE) === offset;
    return wall - (before === after || fits(before) || !fits(after) ? before : after) * MINUTE;
  };
}

function definedClock(definition: ICAL.Component | undefined): Clock | undefined {
  const parts = definition?.getAllSubcomponents() ?? [];
  const rules = parts.flatMap((part) => part.getAllProperties('rrule').map((rule) => rule.getFirstValue()));
  if (!definition || parts.length === 0 || !rules.every(isOnceAYear)) return undefined;
  const zone = new ICAL.Timezone(definition);
  return (wall) => wall - zone.utcOffset(toIcalTime(wall)) * 1000;
}

/** ical.js expands a zone's rules with no limit of its own. */
function isOnceAYear(rule: unknown): boolean {
  if (!(rule instanceof ICAL.Recur) || rule.freq !== 'YEARLY') return false;
  const { BYMONTH, BYHOUR = [], BYMINUTE = [], BYSECOND = [] } = rule.parts;
  return [BYMONTH ?? [], BYHOUR, BYMINUTE, BYSECOND].every((values) => values.length <= 1);
}

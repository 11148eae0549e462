import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import type { Settings } from '../../model/settings.ts';
import { findHome } from '../../store/home.ts';
import { intervalText } from './interval.ts';
import { ownCommand } from './node-path.ts';

/** What a timer is to do, in no scheduler's terms. */
export interface Plan {
  name: string;
  /** Needs no shell, PATH or other variable. */
  command: string[];
  everyMinutes: number;
  /** Of the first turn in an hour. It differs between students, so that they do not all call on the hour. */
  minute: number;
  jitterMinutes: number;
  limitMinutes: number;
}

export const JITTER_MINUTES = 3;
/** For retries after waking, exports and notifications, on top of the sync's own limit. */
const GRACE_MINUTES = 10;

const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Each home has a timer of its own. */
export function timerName(home: string): string {
  return home === findHome({}) ? 'coursepack' : `coursepack-${hashOf(home).toString('hex', 0, 3)}`;
}

export function planFor(home: string, settings: Settings, everyMinutes: number): Plan {
  return {
    name: timerName(home),
    command: [...ownCommand(), 'schedule', 'run', '--every', intervalText(everyMinutes), '--home', home],
    everyMinutes,
    minute: hashOf(hostname() + home).readUInt16BE() % Math.min(everyMinutes, 60),
    jitterMinutes: JITTER_MINUTES,
    limitMinutes: Math.ceil(settings.sync.deadlineMinutes) + GRACE_MINUTES,
  };
}

/** The turns of one day, as every pairing of these hours and minutes. No hours means every hour. */
export function turnsOf({ everyMinutes, minute }: Plan): { hours?: number[]; minutes: number[] } {
  const steps = (first: number, step: number, span: number): number[] =>
    Array.from({ length: span / step }, (_, index) => first + index * step);
  return everyMinutes <= 60
    ? { minutes: steps(minute, everyMinutes, 60) }
    : { hours: steps(0, everyMinutes / 60, 24), minutes: [minute] };
}

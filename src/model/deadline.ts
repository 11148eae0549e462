import type { CourseInfo } from './course.ts';
import { type Item, WORK_KINDS } from './item.ts';
import { DAY, type Instant, latest, roughly, type When } from './when.ts';

export interface Deadline {
  kind: 'due' | 'closes';
  when: When;
}

export function isWork({ kind }: Pick<Item, 'kind'>): boolean {
  return WORK_KINDS.some((work) => work === kind);
}

/** An opening is never a deadline, and a closing is one only for work that has no due date. */
export function deadlineOf(item: Pick<Item, 'kind' | 'dates'>): Deadline | undefined {
  if (item.dates?.due) return { kind: 'due', when: item.dates.due };
  return item.dates?.closes && isWork(item) ? { kind: 'closes', when: item.dates.closes } : undefined;
}

/** Where the student stands with a piece of work. */
export type Standing =
  | 'graded'
  | 'submitted'
  | 'excused'
  | 'done'
  /** Known not to be handed in, with time left or no deadline. */
  | 'to-do'
  /** Known not to be handed in, and late. */
  | 'overdue'
  /** Not handed in, and no longer accepted. */
  | 'missed'
  | 'unknown'
  | 'past-due-unknown'
  /** Dated before its course began, as happens when a course is copied from an earlier year. */
  | 'leftover';

export interface StandingContext {
  now: Instant;
  zone: string;
  course?: CourseInfo;
  /** The student has ticked it off here. */
  ticked?: boolean;
  /** When the school last said whether it was handed in. */
  checkedAt?: Instant;
}

/** Work set shortly before the official start, such as pre-reading, is real. */
const EARLY_WORK = 14 * DAY;

export function standingOf(
  item: Pick<Item, 'kind' | 'dates' | 'submission'>,
  context: StandingContext,
): Standing {
  const { now, zone, course, ticked, checkedAt = now } = context;
  const { state = 'unknown', missing = false, ticked: tickedAtSchool } = item.submission ?? {};
  if (state === 'graded' || state === 'submitted' || state === 'excused') return state;
  if (ticked === true || tickedAtSchool === true) return 'done';

  const isKnown = missing || state === 'unsubmitted' || state === 'draft';
  const deadline = deadlineOf(item);
  if (!deadline || latest(deadline.when, zone) >= now) return isKnown ? 'to-do' : 'unknown';
  if (roughly(deadline.when) < (course?.startsAt ?? -Infinity) - EARLY_WORK) return 'leftover';
  // What was true before the deadline says nothing about a last-minute submission.
  if (!isKnown || checkedAt < latest(deadline.when, zone)) return 'past-due-unknown';
  const closes = item.dates?.closes;
  return closes && latest(closes, zone) < now ? 'missed' : 'overdue';
}

export function isSettled(standing: Standing): boolean {
  return ['graded', 'submitted', 'excused', 'done', 'leftover'].includes(standing);
}

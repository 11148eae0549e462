import { courseRef } from './ref.ts';
import { DAY, type Instant } from './when.ts';

/** A course as its school lists it. */
export interface CourseInfo {
  /** The course's identity within its account. */
  key: string;
  name: string;
  code?: string;
  term?: string;
  teachers?: string[];
  url?: string;
  startsAt?: Instant;
  endsAt?: Instant;
  /** Still listed, but the school no longer lets the student in. */
  closed?: boolean;
  /** The source's own notes for reading this course. */
  memo?: Record<string, string>;
}

/** `inactive` courses are read daily and `archived` ones no more. Both stay out of day-to-day lists. */
export type CourseStatus = 'current' | 'inactive' | 'archived';

export const FINAL_GRADES_WAIT = 60 * DAY;
const RECENT_ACTIVITY = 120 * DAY;
/** No course runs this long: such dates belong to a catch-all term and say nothing. */
const LONGEST_COURSE = 550 * DAY;

export interface CourseEvidence {
  info: CourseInfo;
  /** When the school stopped listing the course or letting the student in. */
  leftAt?: Instant;
  /** The latest date on any of its items, future ones included. */
  lastActivity?: Instant;
  firstSeenAt: Instant;
}

/** Schools leave old courses "active" for years, so dates and activity decide. */
export function courseStatus(evidence: CourseEvidence, now: Instant): CourseStatus {
  const { info, leftAt, lastActivity } = evidence;
  const endedAt =
    leftAt ?? (info.endsAt !== undefined ? Math.max(info.endsAt, lastActivity ?? 0) : undefined);
  if (endedAt !== undefined && endedAt <= now) {
    return now - endedAt > FINAL_GRADES_WAIT ? 'archived' : 'inactive';
  }
  if (info.endsAt !== undefined && info.endsAt - (info.startsAt ?? now) < LONGEST_COURSE) return 'current';
  const lastSign = Math.max(lastActivity ?? 0, info.startsAt ?? 0) || evidence.firstSeenAt;
  return now - lastSign < RECENT_ACTIVITY ? 'current' : 'inactive';
}

/** Whether any of the names in a setting means this course, as its ref, code or full name. */
export function isNamedIn(names: string[], course: { id: number; info: CourseInfo }): boolean {
  const plain = (name = ''): string => name.replace(/\s+/g, '').toLowerCase();
  const own = [courseRef(course.id), course.info.code, course.info.name].map(plain);
  return names.some((name) => own.includes(plain(name)));
}

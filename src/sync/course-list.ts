import {
  type CourseInfo,
  courseStatus,
  type CourseStatus,
  FINAL_GRADES_WAIT,
  isNamedIn,
} from '../model/course.ts';
import { digestOf } from '../model/digest.ts';
import { DAY, HOUR } from '../model/when.ts';
import { allCourses, type Course, insertCourse, lastActivity, updateCourse } from '../store/courses.ts';
import { journal } from '../store/journal.ts';
import { toJson } from '../store/json.ts';
import type { StoredScope } from '../store/scopes.ts';
import { type Db, flag } from '../store/tables.ts';
import type { Readable } from './listing-recorder.ts';
import type { Run } from './run.ts';

/** A little under a day, so that a daily timer with jitter never skips one. */
export const DAILY = 20 * HOUR;
/** Dates further off than this are placeholders, not activity. */
const ACTIVITY_HORIZON = 365 * DAY;

export function missingCourses(stored: Course[], listed: CourseInfo[]): Course[] {
  return stored.filter(({ key, left_at }) => left_at === null && !listed.some((info) => info.key === key));
}

export async function recordCourses(
  db: Db,
  run: Run,
  scope: StoredScope,
  listing: Readable<CourseInfo>,
): Promise<void> {
  const { account_id } = scope;
  const stored = await allCourses(db, account_id);
  const tell = (course_id: number, type: 'opened' | 'gone' | 'back'): Promise<void> =>
    journal(db, run, { account_id, course_id, type });

  for (const info of new Map(listing.items.map((each) => [each.key, each])).values()) {
    const course = stored.find(({ key }) => key === info.key);
    const left_at = info.closed ? (course?.left_at ?? Math.min(info.endsAt ?? run.now, run.now)) : null;
    if (!course) {
      const start = { status: 'current', followed: 1, first_seen_at: run.now, left_at } as const;
      const { id } = await insertCourse(db, { account_id, key: info.key, info: toJson(info), ...start });
      if (scope.baselined && !info.closed) await tell(id, 'opened');
    } else if (left_at !== course.left_at || digestOf(info) !== digestOf(course.info)) {
      // A closed course may be listed as a bare stub, which must not wipe what was known.
      const known = info.closed ? { ...info, ...course.info, closed: true } : info;
      await updateCourse(db, course.id, { info: toJson(known), left_at });
      if (left_at !== course.left_at)
        await tell(course.id, info.closed ? 'gone' : course.baselined ? 'back' : 'opened');
    }
  }
  for (const course of listing.state === 'complete' ? missingCourses(stored, listing.items) : []) {
    await updateCourse(db, course.id, { left_at: run.now });
    await tell(course.id, 'gone');
  }
}

/** Brings each course's status up to date with the calendar, its items and the settings. */
export async function classifyCourses(db: Db, run: Run, accountId: number): Promise<Course[]> {
  const { include, exclude } = run.settings.courses;
  const courses = await allCourses(db, accountId);
  for (const course of courses) {
    const status = await statusOf(db, run, course);
    const followed = flag(
      !isNamedIn(exclude, course) && (include.length === 0 || isNamedIn(include, course)),
    );
    if (status === course.status && followed === course.followed) continue;
    await updateCourse(db, course.id, { status, followed });
    Object.assign(course, { status, followed });
  }
  return courses;
}

/** Current courses are read on every run, inactive ones daily, and archived ones until they have had a last read. */
export function isDueForReading(course: Course, { depth, now }: Run): boolean {
  if (!course.followed || course.info.closed) return false;
  if (course.status === 'current') return true;
  // Until an inactive course has been read, its lack of activity is only our ignorance.
  if (depth === 'quick') return course.status === 'inactive' && !course.baselined;
  if (course.read_at === null) return true;
  if (course.status === 'inactive') return depth === 'deep' || Math.abs(now - course.read_at) >= DAILY;
  // A student who did not sync over the summer has yet to get their final grades.
  const waitEnded = (course.left_at ?? course.info.endsAt ?? Infinity) + FINAL_GRADES_WAIT;
  return waitEnded <= now && course.read_at < waitEnded - 2 * DAY;
}

async function statusOf(db: Db, { settings, now }: Run, course: Course): Promise<CourseStatus> {
  if (isNamedIn(settings.courses.current, course)) return 'current';
  if (isNamedIn(settings.courses.archived, course)) return 'archived';
  const evidence = {
    info: course.info,
    leftAt: course.left_at ?? undefined,
    firstSeenAt: course.first_seen_at,
    lastActivity: await lastActivity(db, course.id, now + ACTIVITY_HORIZON),
  };
  return courseStatus(evidence, now);
}

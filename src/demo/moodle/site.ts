import { createHash } from 'node:crypto';
import type { Instant } from '../../model/when.ts';
import type { Campus, CampusCourse } from '../campus.ts';
import { BROWSER_CHORES, type BrowserChore, type MoodleQuirks } from './quirks.ts';

/** What requests have left behind, for tests to assert on. Work and activities go by the campus's ids. */
export interface Traces {
  /** Every function called, those inside batches included. */
  calls: string[];
  emptySubmissions: Set<number>;
  feedbackViewed: number[];
  /** Completions, read marks and course access times, each as the request that set it. */
  viewed: string[];
}

export interface Site {
  root: string;
  /** Another origin, which must never see the token. */
  outside: string;
  campus: Campus;
  quirks: MoodleQuirks;
  traces: Traces;
  violations: string[];
}

/** The site as one call sees it. */
export interface View extends Site {
  filtered: boolean;
}

export const SITE_COURSE = 1;
export const TEACHER = 2;

/** Each table numbers its rows differently, so that a client that mixes them up finds nothing. */
const TABLES = [
  'course',
  'cm',
  'instance',
  'context',
  'post',
  'thread',
  'section',
  'grade',
  'group',
] as const;
export type Table = (typeof TABLES)[number];

export const idIn = (table: Table, campusId: number): number => campusId * 10 + TABLES.indexOf(table);

export const campusIdOf = (table: Table, id: number): number => (id - TABLES.indexOf(table)) / 10;

export const seconds = (at: Instant | undefined): number => Math.floor((at ?? 0) / 1000);

export const digest = (algorithm: string, data: string | Uint8Array): string =>
  createHash(algorithm).update(data).digest('hex');

/** A campus keeps no edit times for some things, so this stands in: it moves whenever `content` does. */
export function editStamp(course: CampusCourse | undefined, content: unknown): number {
  return seconds(course?.startsAt) + parseInt(digest('sha1', JSON.stringify(content)).slice(0, 4), 16);
}

/** Moodle's lists have no stable order. */
export function shuffled<T>({ traces }: Site, list: T[]): T[] {
  const cut = traces.calls.length % (list.length || 1);
  return [...list.slice(cut), ...list.slice(0, cut)].reverse();
}

/** Thrown to answer with one of Moodle's error codes. */
export class Refusal extends Error {}

export function pendingChore({ quirks }: Site): BrowserChore | undefined {
  return BROWSER_CHORES.find((chore) => chore === quirks.outage);
}

export function openCourse(site: Site, id: number): CampusCourse | undefined {
  const course = site.campus.courses.find((each) => idIn('course', each.id) === id);
  return course && !site.quirks.courses?.[course.id]?.closed && !pendingChore(site) ? course : undefined;
}

export function requireCourse(site: Site, id: number): CampusCourse {
  const course = openCourse(site, id);
  if (!course) throw new Refusal('errorcoursecontextnotvalid');
  return course;
}

export function requireSelf({ campus }: Site, userid: number | undefined): void {
  if (userid !== campus.student.id) throw new Refusal('nopermissions');
}

/** Splits the courses asked for into those that answer and warnings about the rest. */
export function coursesAsked(site: Site, ids: number[]): { courses: CampusCourse[]; warnings: object[] } {
  return {
    courses: ids.flatMap((id) => openCourse(site, id) ?? []),
    warnings: ids
      .filter((id) => !openCourse(site, id))
      .map((itemid) => ({
        item: 'course',
        itemid,
        warningcode: '1',
        message: 'No access #0 /var/www/lib.php',
      })),
  };
}

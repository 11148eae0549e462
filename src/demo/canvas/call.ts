import type { Instant } from '../../model/when.ts';
import type { Campus, CampusCourse } from '../campus.ts';
import type { Incoming, Reply } from '../loopback.ts';
import { refuse } from './faults.ts';
import type { CanvasQuirks, CourseQuirks } from './quirks.ts';

/** What lasts from one request to the next. */
export interface Site {
  campus: Campus;
  quirks: CanvasQuirks;
  storageOrigin: string;
  /** Each secret of a kind holds that kind's key, so a search for the key finds a leak of any of them. */
  keys: Record<'feed' | 'uuid' | 'signature', string>;
  /** The campus ids of what has been viewed or marked as read. */
  marked: Set<number>;
  violations: string[];
  /** Where each file was last seen, to spare a search of the whole campus for every download. */
  fileCourses: Map<number, number>;
}

export interface Call extends Site, Incoming {
  auth: 'token' | 'cookie' | 'none';
  /** Counts requests. It drives the values that move although nothing was edited. */
  serial: number;
}

export type Route = [path: RegExp, answer: (call: Call, ...parts: string[]) => Reply];

/** `:name` stands for one part of the path. */
export function route(path: string, answer: Route[1]): Route {
  return [new RegExp(`^${path.replace(/:\w+/g, '([^/]+)')}/?$`), answer];
}

export const api = (path: string, answer: Route[1]): Route => route(`/api/v1/${path}`, answer);

export function courseApi(
  path: string,
  answer: (call: Call, course: CampusCourse, ...parts: string[]) => Reply,
): Route {
  return api(`courses/:course${path}`, (call, id, ...parts) => {
    const course = byId(call.campus.courses, id);
    if (courseQuirks(call, course).restricted) refuse('unauthorized');
    return answer(call, course, ...parts);
  });
}

export const courseQuirks = (site: Site, course: CampusCourse): CourseQuirks =>
  site.quirks.courses?.[course.id] ?? {};

export const openCourses = (site: Site): CampusCourse[] =>
  site.campus.courses.filter((course) => !courseQuirks(site, course).restricted);

export const activeCourses = (site: Site): CampusCourse[] =>
  openCourses(site).filter((course) => !courseQuirks(site, course).enrollmentState);

export const param = (call: Call, name: string): string | null => call.url.searchParams.get(name);

export const params = (call: Call, name: string): string[] => [
  ...call.url.searchParams.getAll(`${name}[]`),
  ...call.url.searchParams.getAll(name),
];

export const includes = (call: Call, part: string): boolean => params(call, 'include').includes(part);

export function dateParam(call: Call, name: string): Instant | undefined {
  return Date.parse(param(call, name) ?? '') || undefined;
}

/** Records a read that left a trace which the student or a teacher could see. */
export function leaveMark(call: Call, id: number, effect: string): void {
  call.marked.add(id);
  call.violations.push(`${call.url.pathname} ${effect}`);
}

const SHARD = 6592n;
const SHARD_SIZE = 10n ** 13n;

export function wireId(site: Site, id: number): bigint {
  return BigInt(id) + (site.quirks.shortIds ? 0n : SHARD * SHARD_SIZE);
}

export function urlId(site: Site, id: number): string {
  return site.quirks.shortIds ? String(id) : `${SHARD}~${id}`;
}

/** The campus id behind an id in any of its three spellings. */
export function campusId(text: string): number {
  const digits = /^(?:\d+~)?(\d+)$/.exec(text)?.[1];
  return digits ? Number(BigInt(digits) % SHARD_SIZE) : NaN;
}

export function byId<T extends { id: number }>(list: T[], text: string): T {
  const id = campusId(text);
  return list.find((each) => each.id === id) ?? refuse('not-found');
}

export function webUrl(call: Call, course: CampusCourse, path: string): string {
  return `${call.url.origin}/courses/${wireId(call, course.id)}/${path}`;
}

export function stamp(at: Instant | undefined): string | null {
  return at === undefined ? null : `${new Date(at).toISOString().slice(0, 19)}Z`;
}

/** An `updated_at` that moves with no visible edit. */
export const restless = (call: Call): string | null =>
  stamp(call.campus.now - 86_400_000 + call.serial * 1000);

export const signature = (call: Call): string => `${call.keys.signature}${call.serial}`;

export function person(call: Call, name: string): { id: bigint; display_name: string } {
  const { student } = call.campus;
  const id =
    name === student.name
      ? student.id
      : Buffer.from(name).reduce((sum, byte) => (sum * 31 + byte) % 899_981, 0);
  return { id: wireId(call, id), display_name: name };
}

export function lockFields(locked: boolean, asset: string, info: object = {}): object {
  return {
    locked_for_user: locked,
    ...(locked && {
      lock_info: { asset_string: asset, ...info },
      lock_explanation: 'This is currently locked.',
    }),
  };
}

/** Ids are bigints until here, where they become bare numbers unless the caller asked for strings. */
export function ok(call: Call, value: unknown, headers: Reply['headers'] = {}): Reply {
  const accept = call.headers.accept ?? '';
  const stringIds = accept.includes('application/json+canvas-string-ids');
  const body = JSON.stringify(value, (key, each: unknown) => {
    if (stringIds && /(^|_)ids$/.test(key) && Array.isArray(each)) return each.map(String);
    if (typeof each !== 'bigint') return each;
    return stringIds && /(^|_)id$/.test(key) ? String(each) : `\0${each}`;
  }).replace(/"\\u0000(\d+)"/g, '$1');
  const guarded = call.quirks.oldServer && call.auth === 'cookie' && !accept.includes('application/json');
  return {
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    body: guarded ? `while(1);${body}` : body,
  };
}

import type { Window } from './when.ts';

/** Dates, grades and news: read first, on every run, and out of date after 24 hours. */
const QUICK_RESOURCES = [
  'coursework',
  'grades',
  'announcements',
  'calendar',
  'attendance',
  'inbox',
  'feed',
] as const;

export const RESOURCES = [
  'courses',
  ...QUICK_RESOURCES,
  'quizzes',
  'discussions',
  'outline',
  'pages',
  'files',
  'records',
] as const;
export type Resource = (typeof RESOURCES)[number];

export function isQuick(resource: Resource): boolean {
  return resource === 'courses' || QUICK_RESOURCES.some((quick) => quick === resource);
}

/** The unit of one transaction and of coverage, within an account. */
export interface Scope {
  resource: Resource;
  /** The course's key. Absent for a scope that spans the account. */
  course?: string;
  /** Tells apart several lists of one resource, in words for the student, such as `exam schedule`. */
  part?: string;
}

/** Why something could not be read. Answers print these codes, so they never change. */
export const PROBLEM_CODES = [
  /** The sign-in has lapsed. Stops the account. */
  'signed-out',
  /** The student must first do something at the school, such as accept a policy. Stops the account. */
  'action-needed',
  /** A firewall or bot check turned us away. Stops the account. */
  'blocked',
  /** The sign-in belongs to another person than the stored data. Stops the account. */
  'wrong-person',
  /** The saved sign-in could not be decrypted. Stops the account. */
  'keychain-locked',
  /** The school switched this off, or does not let the student in. Not a failure. */
  'closed',
  'not-found',
  'throttled',
  'unreachable',
  'school-error',
  /** An answer in a shape that we do not know. */
  'unrecognised',
  /** A list that could not be read to its end, or held entries that could not be read. */
  'incomplete',
  'too-large',
  'suddenly-empty',
  'interrupted',
  /** A fault in Coursepack itself, such as a request outside the allowlist. */
  'internal',
] as const;
export type ProblemCode = (typeof PROBLEM_CODES)[number];

export interface Problem {
  code: ProblemCode;
  /** One sentence in our own words, with no secret and no text from the school. */
  cause: string;
}

/** What a source returns for a scope. Only a complete listing proves absence, and only inside its window. */
export type Listing<T> =
  | { state: 'complete'; items: T[]; window?: Window }
  | { state: 'partial'; items: T[]; problem: Problem; window?: Window }
  | { state: 'unavailable'; problem: Problem };

/** Complete unless one of the reads behind it had a problem. */
export function listingOf<T>(
  items: T[],
  problems: (Problem | undefined)[] = [],
  window?: Window,
): Listing<T> {
  const problem = problems.find((each) => each !== undefined);
  return problem ? { state: 'partial', items, problem, window } : { state: 'complete', items, window };
}

import { isQuick, type ProblemCode, type Resource } from '../../model/listing.ts';
import { DAY, HOUR, type Instant, type Window } from '../../model/when.ts';
import { type Account, problemIn } from '../../store/accounts.ts';
import type { Course } from '../../store/courses.ts';
import { remembered } from '../../store/queries/snapshot.ts';
import { offersAny, type StoredScope } from '../../store/scopes.ts';
import { getState, isOverdue } from '../../store/state.ts';
import { type Context, isCurrent } from '../context.ts';
import { ageText } from '../text/dates.ts';
import { fixFor } from './fixes.ts';
import { formGaps } from './form.ts';

export type GapCode =
  | ProblemCode
  | 'no-account'
  | 'never-read'
  | 'stale'
  | 'clock-wrong'
  | 'excluded'
  | 'unreadable'
  | 'outside-window'
  | 'not-offered'
  | 'form-unused'
  | 'timer-overdue';

/** Something that the answer cannot vouch for. */
export interface Gap {
  code: GapCode;
  account?: string;
  /** Empty where the gap is the whole account's. */
  places: { resource: string; course?: string }[];
  cause: string;
  /** When what the answer shows in its place was read. */
  lastReadAt?: Instant;
  fix?: string;
}

export interface Coverage {
  /** When the oldest of the data behind the answer was read. */
  readAt?: Instant;
  gaps: Gap[];
  /** Accounts whose system has nothing of this kind. */
  notOfferedBy: string[];
  /** Running courses that the settings keep out of syncs. */
  excludedCourses: string[];
}

/** What an answer rests on. */
export interface Basis {
  scopes: StoredScope[];
  accounts: Account[];
  reads: readonly Resource[];
  /** The dates asked about. */
  window?: Window;
}

type Finding = Pick<Gap, 'code' | 'cause'>;

const NEVER_SYNCED: Finding = { code: 'never-read', cause: 'It has not been synced yet.' };

const isFeed = ({ resource }: StoredScope): boolean => resource === 'feed';

const isOffered = remembered(offersAny, 'lists');

/** Quizzes and discussions are read less often, but they carry dates too. */
function freshFor(resource: Resource): number {
  return isQuick(resource) || resource === 'quizzes' || resource === 'discussions' ? DAY : 7 * DAY;
}

export async function coverageOf(basis: Basis, context: Context): Promise<Coverage> {
  const { db, chosen } = context;
  const accounts = basis.accounts.filter(({ removed_at }) => removed_at === null);
  const scopesOf = (account: Account): StoredScope[] =>
    withoutIdleFeed(
      basis.scopes.filter(({ account_id }) => account_id === account.id),
      account,
    );
  const gaps = accounts.flatMap((account) => accountGaps(account, scopesOf(account), basis, context));

  const notOfferedBy: string[] = [];
  for (const { id, name, signed_in_at } of accounts) {
    if (signed_in_at !== null && !(await isOffered(db, id, basis.reads))) notOfferedBy.push(name);
  }
  if (accounts.length === 0 && !chosen) {
    gaps.push(wholeGap({ code: 'no-account', cause: 'No school is connected.' }));
  } else if (accounts.length > 0 && notOfferedBy.length === accounts.length) {
    const what = basis.reads.filter((resource) => resource !== 'feed').join(' or ');
    gaps.push(
      wholeGap({
        code: 'not-offered',
        cause: `Coursepack gets no ${what} from ${notOfferedBy.splice(0).join(', ')}.`,
      }),
    );
  }
  if (chosen?.followed === 0) {
    gaps.push(wholeGap({ code: 'excluded', cause: 'The settings leave this course out of syncs.' }));
  }
  gaps.push(...(await timerGaps(context)), ...(await formGaps(context)));
  const excludedCourses = [...(chosen ? [] : context.courseById.values())]
    .filter(({ status, followed }) => status === 'current' && followed === 0)
    .map((course) => context.labelOf(course));
  return { readAt: ageOf(accounts.flatMap(scopesOf), context), gaps, notOfferedBy, excludedCourses };
}

/** A feed is either an account of its own, or stands behind lists that need a sign-in. */
function backsUp(scopes: StoredScope[]): boolean {
  return scopes.some(({ resource }) => resource !== 'feed' && resource !== 'courses');
}

/** While the sign-in works, a back-up feed adds nothing, so its faults are no gap. */
function withoutIdleFeed(scopes: StoredScope[], account: Account): StoredScope[] {
  return backsUp(scopes) && account.problem_code === null ? scopes.filter((scope) => !isFeed(scope)) : scopes;
}

function accountGaps(account: Account, scopes: StoredScope[], basis: Basis, context: Context): Gap[] {
  const whole = wholeAccountGap(account, scopes, context);
  return [...(whole ? [whole] : []), ...scopeGaps(account, scopes, basis.window ?? {}, context)];
}

function wholeAccountGap(account: Account, scopes: StoredScope[], context: Context): Gap | undefined {
  const problem = problemIn(account);
  if (!problem) return scopes.length === 0 ? wholeGap(NEVER_SYNCED, account) : undefined;
  const feed = scopes.find(isFeed);
  const feedReadAt = feed?.read_at ?? 0;
  const hasFreshFeed =
    feed?.state === 'complete' &&
    backsUp(scopes) &&
    feedReadAt >= (account.attempted_at ?? 0) &&
    !findingIn(feed, {}, context);
  const note = hasFreshFeed
    ? ` Dates are fresh from the calendar feed (read ${ageText(feedReadAt, context.now)}); submission state, grades and news are not.`
    : '';
  const lists = scopes.filter((scope) => !isFeed(scope));
  return {
    ...wholeGap({ code: problem.code, cause: problem.cause + note }, account),
    lastReadAt: ageOf(lists, context),
  };
}

/** One gap for each distinct finding, with all the places that share it. */
function scopeGaps(account: Account, scopes: StoredScope[], asked: Window, context: Context): Gap[] {
  const problem = problemIn(account);
  const gaps = new Map<string, Gap>();
  for (const scope of scopes) {
    const finding = findingIn(scope, asked, context);
    // The account's own line has already said why its data is old, and how old.
    if (!finding || (problem && finding.code === 'stale' && !isFeed(scope))) continue;
    const gap = gaps.get(finding.code + finding.cause) ?? wholeGap(finding, account);
    gaps.set(finding.code + finding.cause, gap);
    if (isFeed(scope) && finding.code === 'not-found') gap.fix = fixFor('feed-refused', account.name);
    if (problem && finding.code === 'never-read') gap.fix = fixFor(problem.code, account.name);
    const course = context.courseById.get(scope.course_id);
    gap.places.push({ resource: scopeText(scope), course: course && context.labelOf(course) });
    const shownFrom = scope.state === 'partial' ? scope.complete_at : scope.read_at;
    if (shownFrom !== null && finding.code !== 'outside-window')
      gap.lastReadAt = Math.min(gap.lastReadAt ?? Infinity, shownFrom);
  }
  return [...gaps.values()];
}

export function scopeText({ resource, part }: Pick<StoredScope, 'resource' | 'part'>): string {
  const name = resource === 'courses' ? 'the course list' : resource;
  return part && part !== resource ? `${name} (${part})` : name;
}

/** What is wrong with one scope, if anything. */
export function findingIn(scope: StoredScope, asked: Window, context: Context): Finding | undefined {
  const { now, settings } = context;
  if (settings.sync.skip.some((skipped) => skipped === scope.resource)) {
    return { code: 'excluded', cause: 'The setting sync.skip leaves it out.' };
  }
  const problem = problemIn(scope);
  const course = context.courseById.get(scope.course_id);
  // A course that has left the school is refused there for good, and its last read stands.
  if (problem && !(course?.left_at && scope.read_at !== null)) return problem;
  if (scope.read_at === null) return { code: 'never-read', cause: 'It has not been read yet.' };
  if (scope.read_at > now + HOUR) {
    return {
      code: 'clock-wrong',
      cause: "It was read later than this computer's clock now says, so its age is unknown.",
    };
  }
  const limit = freshFor(scope.resource) + (course?.status === 'inactive' ? DAY : 0);
  if (isStillRead(course) && now - scope.read_at > limit)
    return { code: 'stale', cause: 'It is out of date.' };
  if (reachesOutside(asked, scope)) {
    return { code: 'outside-window', cause: 'The school lists it for only part of these dates.' };
  }
  return undefined;
}

function isStillRead(course: Course | undefined): boolean {
  return !course || (course.status !== 'archived' && course.followed === 1 && course.left_at === null);
}

/** When the oldest of the scopes was read. Past courses and slow resources count only where there is nothing else. */
function ageOf(scopes: StoredScope[], { courseById, chosen }: Context): Instant | undefined {
  const read = scopes.filter(({ read_at, course_id }) => {
    const course = courseById.get(course_id);
    return read_at !== null && (!course || course === chosen || isCurrent(course));
  });
  const quick = read.filter(({ resource }) => resource !== 'courses' && isQuick(resource));
  const times = (quick.length > 0 ? quick : read).flatMap(({ read_at }) => read_at ?? []);
  return times.length > 0 ? Math.min(...times) : undefined;
}

function reachesOutside({ from, to }: Window, { window_from, window_to }: StoredScope): boolean {
  const before = from !== undefined && window_from !== null && from < window_from - DAY;
  return before || (to !== undefined && window_to !== null && to > window_to + DAY);
}

function wholeGap({ code, cause }: Finding, account?: Account): Gap {
  return { code, account: account?.name, places: [], cause, fix: fixFor(code, account?.name) };
}

/** A timer may be late by its jitter and by one missed turn, as after a short sleep. */
async function timerGaps({ db, now }: Context): Promise<Gap[]> {
  const timer = await getState(db, 'timer');
  if (!timer || !isOverdue(timer, now)) return [];
  const last = timer.firedAt === undefined ? 'has never run' : `last ran ${ageText(timer.firedAt, now)}`;
  return [
    wholeGap({
      code: 'timer-overdue',
      cause: `The scheduled sync is overdue: it ${last}.`,
    }),
  ];
}

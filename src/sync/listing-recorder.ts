import { isNewsworthy } from '../model/change.ts';
import type { Observation } from '../model/item.ts';
import type { Listing, Problem } from '../model/listing.ts';
import { problemColumns } from '../store/accounts.ts';
import type { Course } from '../store/courses.ts';
import { journal } from '../store/journal.ts';
import { type Fingerprint, fingerprintsOf, observationsOf } from '../store/observations.ts';
import { baselinedCourses, saveBaseline, type StoredScope, updateScope } from '../store/scopes.ts';
import { type Db, flag } from '../store/tables.ts';
import { reconsider, recordAbsence, recordSighting } from './item-recorder.ts';
import { isCoveredBy, planListing } from './listing-plan.ts';
import type { Run } from './run.ts';
import { attempt } from './source-error.ts';

export interface ListingContext {
  run: Run;
  zone: string;
  /** All of the account's courses. */
  courses: Course[];
  /** The ids of those that the source was asked about. A listing says nothing of the others. */
  asked: Set<number>;
  /** Throws unless the sign-in is still alive. */
  confirm(): Promise<void>;
}

export type Readable<T> = Exclude<Listing<T>, { state: 'unavailable' }>;

/** Stores one listing in one transaction. Gives its problem, if any, and whether it found anything different. */
export async function recordListing(
  context: ListingContext,
  scope: StoredScope,
  read: Listing<Observation>,
): Promise<{ problem?: Problem; differs: boolean }> {
  const { run, zone, courses, asked } = context;
  if (read.state === 'unavailable') {
    await recordCoverage(run.db, run, scope, read);
    return { problem: read.problem, differs: false };
  }

  const ownCourse = courses.find(({ id }) => id === scope.course_id);
  const byKey = new Map(courses.map((course) => [course.key, course]));
  const courseOf = ({ course = '' }: Observation): Course | undefined => ownCourse ?? byKey.get(course);
  const followed = read.items.filter((item) => courseOf(item)?.followed !== 0);
  const plan = planListing(followed, await fingerprintsOf(run.db, scope.id));
  const absences = read.state === 'complete' ? await absencesIn(context, scope, read, plan.missing) : [];
  const isRemoving = absences.some(({ state }) => state === 'gone');
  const listing = isRemoving ? await beforeRemoving(read, scope, () => context.confirm()) : read;
  // A course is new to a list that spans the account until that list itself has been read for it.
  const familiar = ownCourse ? undefined : await baselinedCourses(run.db, scope.id);

  await run.db.transaction().execute(async (db) => {
    const recording = { db, run, zone, accountId: scope.account_id, scopeId: scope.id };
    await recordCoverage(db, run, scope, listing);
    for (const fresh of plan.fresh) {
      const course = courseOf(fresh.observation);
      const isNews = scope.baselined === 1 && (!familiar || !course || familiar.has(course.id));
      await recordSighting(recording, fresh, { courseId: course?.id ?? null, isNews });
    }
    for (const { item_id } of plan.contested) await reconsider(recording, item_id);
    if (listing.state === 'complete') {
      for (const { itemId, state } of absences) await recordAbsence(recording, itemId, state);
    }
    if (familiar && isBaseline(listing, scope)) {
      for (const id of asked) if (!familiar.has(id)) await saveBaseline(db, scope.id, id);
    }
    if (scope.awaited && followed.some(isNewsworthy)) {
      const { account_id, course_id, resource } = scope;
      await journal(db, run, { account_id, course_id, resource, type: 'opened' });
    }
  });
  const problem = listing.state === 'partial' ? listing.problem : undefined;
  return { problem, differs: plan.fresh.length + absences.length > 0 };
}

/** A complete listing that would remove something is believed only under a live sign-in, and not if newly empty. */
export async function beforeRemoving<T>(
  listing: Readable<T>,
  scope: StoredScope,
  confirm: () => Promise<void>,
): Promise<Readable<T>> {
  const { problem } = await attempt(confirm);
  if (problem) return { ...listing, state: 'partial', problem };
  if (listing.items.length > 0 || scope.problem_code === 'suddenly-empty') return listing;
  const cause = 'The list came back empty. What it held is kept until a second read agrees.';
  return { ...listing, state: 'partial', problem: { code: 'suddenly-empty', cause } };
}

export function recordCoverage(
  db: Db,
  run: Run,
  scope: StoredScope,
  listing: Listing<unknown>,
): Promise<void> {
  const { state } = listing;
  const problem = problemColumns(state === 'complete' ? undefined : listing.problem);
  if (state === 'unavailable') {
    const awaited = flag(scope.awaited === 1 || (listing.problem.code === 'closed' && !scope.baselined));
    return updateScope(db, scope.id, { state, ...problem, awaited });
  }
  return updateScope(db, scope.id, {
    state,
    ...problem,
    read_at: run.now,
    window_from: listing.window?.from ?? null,
    window_to: listing.window?.to ?? null,
    baselined: flag(isBaseline(listing, scope) || scope.baselined === 1),
    awaited: 0,
    ...(state === 'complete' && { complete_at: run.now, complete_run: run.id }),
  });
}

/** A list that fails twice in the same way may never be complete, and must not stay silent for good. */
function isBaseline(listing: Readable<unknown>, before: StoredScope): boolean {
  return (
    listing.state === 'complete' ||
    (before.state === 'partial' && before.problem_cause === listing.problem.cause)
  );
}

async function absencesIn(
  { run, courses, asked }: ListingContext,
  scope: StoredScope,
  { window }: Readable<Observation>,
  missing: Fingerprint[],
): Promise<{ itemId: number; state: 'gone' | 'aged' }[]> {
  const spansCourses = scope.course_id === null;
  const judged = missing.filter(
    ({ course_id }) => !spansCourses || course_id === null || asked.has(course_id),
  );
  if (judged.length === 0) return [];
  const held = await observationsOf(run.db, scope.id);
  return judged.map(({ item_id, key, course_id }) => {
    const observation = held.get(key);
    // A course that has ended drops out of lists with all its contents, which nobody deleted.
    const hasEnded = courses.some(({ id, left_at }) => id === course_id && left_at !== null);
    const isGone = !hasEnded && observation !== undefined && isCoveredBy(observation, window);
    return { itemId: item_id, state: isGone ? 'gone' : 'aged' };
  });
}

import { HOUR } from '../model/when.ts';
import type { Account } from '../store/accounts.ts';
import type { Course } from '../store/courses.ts';
import { createProbe } from './http/client.ts';
import { recordListing } from './listing-recorder.ts';
import type { Run } from './run.ts';
import type { ScopeBook } from './scope-book.ts';
import type { Source } from './source.ts';
import { problemOf } from './source-error.ts';

/** How often a back-up feed is read while the sign-in works and nothing moves. */
const IDLE_EVERY = 12 * HOUR;

export interface FeedVisit {
  account: Account;
  source: Source;
  book: ScopeBook;
  memory: Map<string, string>;
  courses: Course[];
  zone: string;
  /** The sign-in works, and its lists have found nothing new. */
  isIdle: boolean;
}

/**
 * The feed keeps dates current while the sign-in is dead. It must also follow the lists, or it would outvote them.
 * Says whether it was read.
 */
export async function readBackUpFeed(run: Run, visit: FeedVisit): Promise<boolean> {
  const { db, vault, settings, now, depth, signal } = run;
  const { account, source, book, memory, courses, zone, isIdle } = visit;
  const convention = source.feed;
  if (!convention || signal.aborted) return false;
  const feedUrl = (await vault.load(account.name))?.feedUrl;
  if (!feedUrl || settings.sync.skip.includes('feed')) return false;
  const scope = await book.declare(db, { resource: 'feed' }, []);
  const isRecent = scope.state === 'complete' && Math.abs(now - (scope.complete_at ?? 0)) < IDLE_EVERY;
  if (isIdle && isRecent && depth !== 'deep') return false;

  const { feedScope } = await import('./feed/backup.ts');
  const context = { zone, courses: courses.map(({ info }) => info), memory };
  const probe = createProbe(source.http, settings, signal);
  const listing = await feedScope({ feedUrl, convention, context, now, probe })
    .read()
    .catch((error: unknown) => ({ state: 'unavailable' as const, problem: problemOf(error) }));
  const asked = new Set(courses.filter(({ followed, info }) => followed && !info.closed).map(({ id }) => id));
  // The feed's address is its whole sign-in, and a dead one gives no calendar at all.
  await recordListing({ run, zone, courses, asked, confirm: () => Promise.resolve() }, scope, listing);
  return true;
}

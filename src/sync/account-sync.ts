import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Observation } from '../model/item.ts';
import { isQuick, type Listing, type Problem, type Scope } from '../model/listing.ts';
import { type Account, problemColumns, problemIn, updateAccount } from '../store/accounts.ts';
import { type Course, updateCourse } from '../store/courses.ts';
import { observationsOf, rekey } from '../store/observations.ts';
import { explainStoreFault } from '../store/open.ts';
import type { StoredScope } from '../store/scopes.ts';
import { classifyCourses, isDueForReading, missingCourses, recordCourses } from './course-list.ts';
import { readBackUpFeed } from './feed-backup.ts';
import { downloadFiles } from './files/downloads.ts';
import type { Intake } from './files/intake.ts';
import { beforeRemoving, recordCoverage, recordListing } from './listing-recorder.ts';
import { Memory } from './memory.ts';
import { recordMentions } from './mentions/record.ts';
import { shared } from './once.ts';
import { type AccountReport, type Gap, isFailure, outcomeOf } from './report.ts';
import type { Run } from './run.ts';
import { ScopeBook } from './scope-book.ts';
import { openSession } from './session.ts';
import { PROTECTION_WORDS } from './sign-in/vault.ts';
import type { Connection, ScopeReader, Source } from './source.ts';
import { hasCode, problemOf, SourceError, stopsAccount } from './source-error.ts';

interface Task {
  reader: ScopeReader;
  scope: StoredScope;
}

export async function syncAccount(run: Run, account: Account, intake?: Intake): Promise<AccountReport> {
  const [source, book, memory] = await Promise.all([
    run.loadSource(account.source),
    ScopeBook.open(run.db, account.id),
    Memory.load(run.db, account.id),
  ]);
  return new AccountSync(run, account, source, book, memory).perform(intake);
}

/** One account's part of a run: sign in, list the courses, read every scope, then the feed and the files. */
class AccountSync {
  readonly #run: Run;
  readonly #source: Source;
  readonly #book: ScopeBook;
  readonly #memory: Memory;
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;
  readonly #gaps: Gap[] = [];
  #account: Account;
  #courses: Course[] = [];
  /** Storing never yields, so each listing waits for its own turn of the event loop, and requests go on between. */
  #turn = Promise.resolve();
  #scopesRead = 0;
  #foundDifferences = false;
  #hasReadFeed = false;

  constructor(run: Run, account: Account, source: Source, book: ScopeBook, memory: Memory) {
    this.#run = run;
    this.#account = account;
    this.#source = source;
    this.#book = book;
    this.#memory = memory;
    this.#signal = AbortSignal.any([run.signal, this.#stop.signal]);
  }

  async perform(intake?: Intake): Promise<AccountReport> {
    const { db, now, vault } = this.#run;
    const { id, name } = this.#account;
    this.#courses = await classifyCourses(db, this.#run, id);
    if (this.#run.resting?.includes(id)) return this.#rest();
    const problem = await this.#readSignedIn(intake).then(
      () => undefined,
      (error: unknown) => {
        // A fault of the disk or the store is no news about the school, and ends the whole run.
        if (explainStoreFault(error, this.#run.home) !== error) throw error;
        return problemOf(error);
      },
    );
    if (problem) await this.#readFeed(problem);
    await this.#memory.save();
    await classifyCourses(db, this.#run, id);

    const outcome = outcomeOf(problem, this.#gaps, this.#scopesRead);
    await updateAccount(db, id, {
      ...problemColumns(problem),
      attempted_at: now,
      failures: outcome === 'complete' || outcome === 'partial' ? 0 : this.#account.failures + 1,
      credential_storage: PROTECTION_WORDS[await vault.protection(name)],
    });
    return { name, outcome, problem, gaps: this.#gaps };
  }

  /** This is no attempt, so the count of failures and its time stay as they are. */
  async #rest(): Promise<AccountReport> {
    const problem = problemIn(this.#account);
    await this.#readFeed(problem);
    await this.#memory.save();
    return {
      name: this.#account.name,
      outcome: problem ? outcomeOf(problem, [], 0) : 'failed',
      problem,
      gaps: [],
    };
  }

  async #readSignedIn(intake?: Intake): Promise<void> {
    const { db, depth, now } = this.#run;
    const session = await openSession(this.#run, this.#account, this.#source, {
      depth,
      signal: this.#signal,
      memory: this.#memory,
      known: (scope) => this.#known(scope),
    });
    const { connection } = session;
    const { name, school, zone } = connection.identity;
    const identity = { user_name: name, school, zone, signed_in_at: now };
    this.#account = await updateAccount(db, this.#account.id, { ...identity, ...problemColumns(undefined) });
    try {
      const confirm = shared(() => connection.confirm());
      const { tasks, asked } = await this.#plan(connection, confirm);
      const newKeys = await Promise.all(tasks.map(async ({ reader }) => (await reader.newKeys?.()) ?? []));
      for (const [from, to] of newKeys.flat()) await rekey(db, this.#account.id, from, to);
      await this.#readAll(tasks, asked, confirm);
      await this.#markRead(asked);
      // Downloads can take long, and a kill during them must not cost the newest cookies.
      await session.keepCredential();
      await this.#readFeed();
      if (!intake) return;
      // A date in a new announcement must not wait for the files.
      if (this.#foundDifferences) await recordMentions(this.#run);
      await this.#download(intake, connection, asked);
    } finally {
      await session.keepCredential();
    }
  }

  async #download(intake: Intake, connection: Connection, asked: Set<number>): Promise<void> {
    const [run, account] = [this.#run, this.#account];
    // A download may teach the source something that it must not forget, such as that it leaves a mark.
    const fetchFile = connection.download?.bind(connection);
    if (!fetchFile) return;
    const download: typeof fetchFile = (file, consume) =>
      fetchFile(file, consume).finally(() => this.#memory.save());
    await downloadFiles(run, intake, {
      account,
      connection: { ...connection, download },
      asked,
      courses: await classifyCourses(run.db, run, account.id),
      signedInAt: (await run.vault.load(account.name))?.signedInAt,
      parallel: this.#source.http.parallel,
      stop: this.#stop,
      onGap: (gap) => this.#gaps.push(gap),
    }).catch((error: unknown) => {
      // The lists are whole, so running out of time here casts no doubt on dates and grades.
      if (!hasCode(error, 'interrupted')) throw error;
      this.#gaps.push({ resource: 'files', part: 'downloads', problem: error.problem });
    });
  }

  /** Stores the course list and declares its scopes together, so that no course is ever there without its gaps. */
  async #plan(
    connection: Connection,
    confirm: () => Promise<void>,
  ): Promise<{ tasks: Task[]; asked: Set<number> }> {
    const run = this.#run;
    const listScope = await this.#book.declare(run.db, { resource: 'courses' }, []);
    let listing = await this.#listing(() => connection.courses());
    if (listing.state === 'complete' && missingCourses(this.#courses, listing.items).length > 0) {
      listing = await beforeRemoving(listing, listScope, confirm);
    }
    if (listing.state !== 'complete') this.#gaps.push({ resource: 'courses', problem: listing.problem });

    return run.db.transaction().execute(async (db) => {
      await recordCoverage(db, run, listScope, listing);
      if (listing.state !== 'unavailable') await recordCourses(db, run, listScope, listing);
      this.#courses = await classifyCourses(db, run, this.#account.id);
      const due = this.#courses.filter((course) => isDueForReading(course, run));
      const asked = new Set(due.map(({ id }) => id));
      const tasks: Task[] = [];
      for (const reader of connection.scopes(due.map(({ info }) => info))) {
        tasks.push({ reader, scope: await this.#book.declare(db, reader, this.#courses) });
      }
      await this.#book.retireUndeclared(db, asked);
      return { tasks: tasks.filter((task) => this.#isWanted(task)), asked };
    });
  }

  #isWanted({ reader, scope }: Task): boolean {
    const { depth, settings, now, slowEvery = 0 } = this.#run;
    const { resource, every = 0 } = reader;
    if (settings.sync.skip.some((skipped) => skipped === resource)) return false;
    if (depth === 'quick' && !isQuick(resource)) return false;
    if (depth === 'deep' || scope.state !== 'complete') return true;
    const age = now - (scope.complete_at ?? -Infinity);
    // A negative age means that the clock was set back, which must not stop the reading.
    return age < 0 || age >= Math.max(every, isQuick(resource) ? 0 : slowEvery);
  }

  /** Starts every scope, dates and news of current courses first. The HTTP client bounds what is in flight. */
  async #readAll(tasks: Task[], asked: Set<number>, confirm: () => Promise<void>): Promise<void> {
    const urgency = ({ scope }: Task): number =>
      (isQuick(scope.resource) ? 0 : 1) + (this.#isCurrent(scope.course_id) ? 0 : 2);
    const progress = { account: this.#account.name, step: 'lists', total: tasks.length };
    let done = 0;
    const reads = tasks
      .toSorted((a, b) => urgency(a) - urgency(b))
      .map(async ({ reader, scope }) => {
        try {
          await this.#record(scope, await this.#listing(() => reader.read()), asked, confirm);
          this.#run.progress({ ...progress, done: ++done });
        } catch (error) {
          this.#stop.abort(error);
        }
      });
    await Promise.all(reads);
    this.#stop.signal.throwIfAborted();
  }

  /** A failure spoils only its own scope, unless it stops the whole account. */
  async #listing<T>(read: () => Promise<Listing<T>>): Promise<Listing<T>> {
    const listing = await read().catch((error: unknown): Listing<T> => ({
      state: 'unavailable',
      problem: problemOf(error),
    }));
    // What is stored next may rest on these notes, so a kill must not lose them.
    await this.#memory.save();
    if (listing.state === 'complete') return listing;
    this.#signal.throwIfAborted();
    const { problem } = listing;
    if (stopsAccount(problem)) throw new SourceError(problem.code, problem.cause);
    return listing;
  }

  async #record(
    scope: StoredScope,
    listing: Listing<Observation>,
    asked: Set<number>,
    confirm: () => Promise<void>,
  ): Promise<void> {
    await (this.#turn = this.#turn.then(() => nextTurn()));
    const context = { run: this.#run, zone: this.#zone, courses: this.#courses, asked, confirm };
    const { problem, differs } = await recordListing(context, scope, listing);
    const course = this.#courses.find(({ id }) => id === scope.course_id);
    if (problem) this.#gaps.push({ resource: scope.resource, part: scope.part, course, problem });
    if (listing.state !== 'unavailable') this.#scopesRead++;
    this.#foundDifferences ||= differs;
  }

  async #markRead(asked: Set<number>): Promise<void> {
    const { db, depth, now } = this.#run;
    for (const id of asked) {
      const isWhole = depth !== 'quick' && !this.#gaps.some((gap) => gap.course?.id === id && isFailure(gap));
      await updateCourse(db, id, { baselined: 1, read_at: isWhole ? now : undefined });
    }
  }

  /** Once in a run at most: after the lists, or else after whatever stopped the account. */
  async #readFeed(problem?: Problem): Promise<void> {
    if (this.#hasReadFeed || problem?.code === 'keychain-locked') return;
    this.#hasReadFeed = await readBackUpFeed(this.#run, {
      account: this.#account,
      source: this.#source,
      book: this.#book,
      memory: this.#memory,
      courses: this.#courses,
      zone: this.#zone,
      isIdle: !problem && !this.#foundDifferences,
    });
  }

  async #known(scope: Scope): Promise<Map<string, Observation>> {
    const stored = this.#book.find(scope, this.#courses);
    return stored ? observationsOf(this.#run.db, stored.id) : new Map();
  }

  #isCurrent(courseId: number | null): boolean {
    return (
      courseId === null || this.#courses.some(({ id, status }) => id === courseId && status === 'current')
    );
  }

  get #zone(): string {
    return this.#account.zone ?? this.#run.zone;
  }
}

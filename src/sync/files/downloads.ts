import PQueue from 'p-queue';
import { MB, revisionOf } from '../../model/file.ts';
import type { Problem } from '../../model/listing.ts';
import type { Account } from '../../store/accounts.ts';
import { dropArrival } from '../../store/files/bytes.ts';
import { dropSuperseded, hasRoom, keepContent } from '../../store/files/contents.ts';
import {
  type LastDownload,
  type ListedFile,
  listedFiles,
  saveDownload,
} from '../../store/files/downloads.ts';
import type { Served } from '../../store/files/tables.ts';
import { explainStoreFault } from '../../store/open.ts';
import type { Db } from '../../store/tables.ts';
import type { Gap } from '../report.ts';
import type { Run } from '../run.ts';
import type { Connection } from '../source.ts';
import { problemOf, SourceError, stopsAccount } from '../source-error.ts';
import { recordBytes } from './history.ts';
import type { Intake } from './intake.ts';
import { type Circumstances, knownOf, planFiles } from './plan.ts';
import { capReached } from './rules.ts';
import { receive, type Transfer } from './transfer.ts';

export interface FileVisit extends Circumstances {
  account: Account;
  connection: Connection;
  /** Requests in flight, so that the queue is here and not in the HTTP client, where it could not be stopped. */
  parallel: number;
  /** Ends the account's other requests. */
  stop: AbortController;
  onGap(gap: Gap): void;
}

type Shortfall = Pick<LastDownload, 'problem_code' | 'problem_cause'>;

const NO_SHORTFALL: Shortfall = { problem_code: null, problem_cause: null };
const WAITING: Shortfall = { problem_code: 'interrupted', problem_cause: 'A sync has not got this far yet.' };
const excludedFor = (cause: string): Shortfall => ({ problem_code: 'excluded', problem_cause: cause });

/** Brings one account's files up to date. A failure spoils only its own file, unless it stops the account. */
export async function downloadFiles(run: Run, intake: Intake, visit: FileVisit): Promise<void> {
  const { account, parallel, stop } = visit;
  const { wanted, rechecked, excluded } = planFiles(await listedFiles(run.db, account.id), run, visit);
  await run.db.transaction().execute(async (db) => {
    for (const { file, cause } of excluded) await noteShortfall(db, run, file, excludedFor(cause));
    // Until its turn comes, a file's stored bytes must not pass for the newest.
    for (const file of wanted)
      if (file.last?.problem_code === null) await noteShortfall(db, run, file, WAITING);
  });

  const queue = new PQueue({ concurrency: parallel });
  const counted = run.depth === 'deep' ? wanted.length + rechecked.length : wanted.length;
  let done = 0;
  const fetches = [...wanted, ...rechecked].map((file, index) =>
    queue.add(async () => {
      if (stop.signal.aborted) return;
      try {
        await new Fetch(run, intake, visit, file).perform({ isRecheck: index >= wanted.length });
        if (index < counted)
          run.progress({ account: account.name, step: 'files', done: ++done, total: counted });
      } catch (error) {
        stop.abort(error);
      }
    }),
  );
  await Promise.all(fetches);
  stop.signal.throwIfAborted();
}

/** Writes nothing if it is already noted. */
async function noteShortfall(db: Db, run: Run, listed: ListedFile, shortfall: Shortfall): Promise<void> {
  const { file, last } = listed;
  if (last?.revision === revisionOf(file) && last.problem_cause === shortfall.problem_cause) return;
  await noteAttempt(db, run, listed, shortfall);
}

function noteAttempt(
  db: Db,
  run: Run,
  listed: ListedFile,
  shortfall: Shortfall,
  served = knownOf(listed),
): Promise<void> {
  const attempt = { revision: revisionOf(listed.file), checked_run: run.id, checked_at: run.now };
  return saveDownload(db, { item_id: listed.id, ...attempt, ...shortfall, served });
}

/** One file's way from the school into the store. */
class Fetch {
  readonly #run: Run;
  readonly #intake: Intake;
  readonly #visit: FileVisit;
  readonly #listed: ListedFile;

  constructor(run: Run, intake: Intake, visit: FileVisit, listed: ListedFile) {
    this.#run = run;
    this.#intake = intake;
    this.#visit = visit;
    this.#listed = listed;
  }

  async perform({ isRecheck }: { isRecheck: boolean }): Promise<void> {
    const [run, listed] = [this.#run, this.#listed];
    const { db, depth, settings } = run;
    run.signal.throwIfAborted();
    if (!isRecheck && !(await this.#fits(db, knownOf(listed).size ?? 0)))
      return noteShortfall(db, run, listed, excludedFor(capReached(settings)));

    const isSpotCheck = isRecheck && depth !== 'deep';
    const outcome = await this.#transfer(isSpotCheck ? conditionsOf(knownOf(listed)) : {});
    if ('code' in outcome) {
      const course = this.#visit.courses.find(({ id }) => id === listed.course_id);
      if (!isSpotCheck) this.#visit.onGap({ resource: 'files', part: 'downloads', course, problem: outcome });
      // A check that fails is no reason to doubt the stored bytes.
      const shortfall = { problem_code: outcome.code, problem_cause: outcome.cause };
      return noteAttempt(db, run, listed, isRecheck ? NO_SHORTFALL : shortfall);
    }
    if (outcome.state === 'arrived') return this.#keep(outcome).finally(() => dropArrival(outcome.arrival));
    return outcome.state === 'excluded'
      ? noteAttempt(db, run, listed, excludedFor(outcome.cause), outcome.served)
      : noteAttempt(db, run, listed, NO_SHORTFALL);
  }

  async #transfer(conditions: Record<string, string>): Promise<Transfer | Problem> {
    const { connection, stop } = this.#visit;
    const { key, file } = this.#listed;
    try {
      const transfer = await connection.download?.({ key, file, conditions }, (download) =>
        receive(this.#run, file, download),
      );
      if (transfer && (transfer.state !== 'unchanged' || Object.keys(conditions).length > 0)) return transfer;
      throw new SourceError('unrecognised', 'The school sent no file.');
    } catch (error) {
      if (explainStoreFault(error, this.#run.home) !== error) throw error;
      this.#run.signal.throwIfAborted();
      stop.signal.throwIfAborted();
      const problem = problemOf(error);
      if (stopsAccount(problem)) throw error;
      return problem.code === 'not-found' ? { ...problem, cause: 'The school has lost the file.' } : problem;
    }
  }

  async #keep({ arrival, served }: Extract<Transfer, { state: 'arrived' }>): Promise<void> {
    const [run, listed] = [this.#run, this.#listed];
    const { home, now, settings } = run;
    const replacement = await run.db.transaction().execute(async (db) => {
      if (!(await this.#fits(db, arrival.size))) {
        await noteAttempt(db, run, listed, excludedFor(capReached(settings)), served);
        return undefined;
      }
      await keepContent(db, home, arrival, { name: served.name ?? listed.file.name, now });
      await noteAttempt(db, run, listed, NO_SHORTFALL, served);
      return recordBytes(db, run, listed.id, arrival.sha256);
    });
    if (replacement) this.#intake.replacements.push(replacement);
    this.#intake.library.read(arrival.sha256);
    await dropSuperseded(run.db, home, settings.files.maxTotalMb * MB);
  }

  /** The bytes that it replaces make way for it. */
  #fits(db: Db, size: number): Promise<boolean> {
    return hasRoom(db, size - (this.#listed.held?.size ?? 0), this.#run.settings.files.maxTotalMb * MB);
  }
}

function conditionsOf({ etag, lastModified }: Served): Record<string, string> {
  if (etag) return { 'if-none-match': etag };
  return lastModified ? { 'if-modified-since': lastModified } : {};
}

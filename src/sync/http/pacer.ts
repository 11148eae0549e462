import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { MINUTE } from '../../model/when.ts';
import { SourceError } from '../source-error.ts';

const RETRIES: Partial<Record<SourceError['code'], number>> = {
  throttled: 4,
  'school-error': 2,
  unreachable: 2,
};
/** A school that asks for a longer wait is left alone until the next sync. */
const LONGEST_WAIT = 2 * MINUTE;
/** After this many requests in a row have used up their retries, the school is down and the rest fail at once. */
const GIVE_UP_AFTER = 12;

export interface Pace {
  parallel: number;
  perSecond: number;
  retryDelay: number;
  signal?: AbortSignal;
}

/** Keeps one account's traffic polite: few requests at once, spaced out, and backing off together. */
export class Pacer {
  readonly #pace: Pace;
  readonly #queue: PQueue;
  #notBefore = 0;
  #failuresInARow = 0;
  #gaveUp?: SourceError;

  constructor(pace: Pace) {
    this.#pace = pace;
    this.#queue = new PQueue({ concurrency: pace.parallel });
  }

  run<T>(attempt: () => Promise<T>, { retry, isUrgent }: { retry: boolean; isUrgent: boolean }): Promise<T> {
    return this.#queue.add(() => (retry ? this.#persist(attempt) : attempt()), {
      priority: Number(isUrgent),
    });
  }

  /** Waits until the next request may go out. */
  async turn(): Promise<void> {
    for (let wait; (wait = this.#notBefore - performance.now()) >= 1;) await this.#sleep(wait);
    this.#notBefore = performance.now() + 1000 / this.#pace.perSecond;
    this.#pace.signal?.throwIfAborted();
  }

  async #persist<T>(attempt: () => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      if (this.#gaveUp) throw this.#gaveUp;
      try {
        const result = await attempt();
        this.#failuresInARow = 0;
        return result;
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        await this.#backOff(error, retries);
      }
    }
  }

  /** Waits before another try, or throws where there is to be none. */
  async #backOff(error: SourceError, retries: number): Promise<void> {
    const allowed = RETRIES[error.code];
    if (allowed === undefined) throw error;
    const wait = error.retryAfter ?? this.#pace.retryDelay * 2 ** retries;
    if (wait > LONGEST_WAIT) throw (this.#gaveUp = error);
    if (retries >= allowed) {
      if (++this.#failuresInARow >= GIVE_UP_AFTER) this.#gaveUp = error;
      throw error;
    }
    // A rate limit holds for the whole account, so the other requests wait too.
    if (error.code === 'throttled') this.#notBefore = Math.max(this.#notBefore, performance.now() + wait);
    else await this.#sleep(wait);
  }

  async #sleep(milliseconds: number): Promise<void> {
    const { signal } = this.#pace;
    await sleep(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}

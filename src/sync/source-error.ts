import type { Problem, ProblemCode } from '../model/listing.ts';
import { UserError } from '../model/user-error.ts';
import { debug } from './debug.ts';

const STOPS_ACCOUNT: readonly ProblemCode[] = [
  'signed-out',
  'action-needed',
  'blocked',
  'wrong-person',
  'keychain-locked',
];

/** A failed read, classed by what to do next. Its message is stored and shown, so it holds no secret. */
export class SourceError extends Error {
  override name = 'SourceError';
  readonly code: ProblemCode;
  /** How long the school asked us to wait, in milliseconds. */
  readonly retryAfter?: number;

  constructor(code: ProblemCode, message: string, options: { retryAfter?: number } = {}) {
    super(message);
    this.code = code;
    this.retryAfter = options.retryAfter;
  }

  get problem(): Problem {
    return { code: this.code, cause: this.message };
  }
}

/** Whether every further request for the account would fail too. */
export function stopsAccount({ code }: Problem): boolean {
  return STOPS_ACCOUNT.includes(code);
}

export function hasCode(error: unknown, ...codes: ProblemCode[]): error is SourceError {
  return error instanceof SourceError && codes.includes(error.code);
}

/** Classes any failure. The message of an unforeseen one may quote a secret, so only its kind is told. */
export function problemOf(error: unknown): Problem {
  if (error instanceof SourceError) return error.problem;
  if (error instanceof UserError) return { code: 'unrecognised', cause: error.message };
  const { name = 'error', stack = '' } = error instanceof Error ? error : {};
  debug([name, ...stack.split('\n').filter((line) => /^\s+at /.test(line))].join('\n'));
  return { code: 'internal', cause: `Coursepack failed with an unexpected ${name}.` };
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

/** Runs one read among several, so that its failure spoils only itself. A failure of the whole account still throws. */
export async function attempt<T>(read: () => Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await read() };
  } catch (error) {
    if (error instanceof SourceError && !stopsAccount(error.problem)) return { problem: error.problem };
    throw error;
  }
}

import type { Problem } from '../../../model/listing.ts';
import { attempt, hasCode } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';

/** Brightspace answers 404 for an overview, a final grade or a gradebook that there is none of. */
export async function noneIfAbsent<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    if (hasCode(error, 'not-found')) return undefined;
    throw error;
  }
}

/** A refusal is an answer: the student would see nothing there either. */
export function faultIn(problem: Problem | undefined): Problem | undefined {
  return problem?.code === 'closed' ? undefined : problem;
}

/** Reads a list that is one part of a scope. If it fails it is empty, and a problem unless it was refused. */
export async function entriesOf<T>(read: () => Promise<Entries<T>>): Promise<Entries<T>> {
  const { value, problem } = await attempt(read);
  return value ?? { items: [], problem: faultIn(problem) };
}

export function joined<T>(lists: Entries<T>[]): Entries<T> {
  return {
    items: lists.flatMap(({ items }) => items),
    problem: lists.find(({ problem }) => problem)?.problem,
  };
}

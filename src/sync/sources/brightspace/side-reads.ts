import { unlessClosed } from '../../item-fields.ts';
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

/** For a route that some schools or tokens lack, and that has another to stand in for it. */
export function noneIfRefused(error: unknown): undefined {
  if (hasCode(error, 'closed', 'unrecognised', 'not-found')) return undefined;
  throw error;
}

/** Reads a list that is one part of a scope. If it fails it is empty, and a problem unless it was refused. */
export async function entriesOf<T>(read: () => Promise<Entries<T>>): Promise<Entries<T>> {
  const { value, problem } = await attempt(read);
  return value ?? { items: [], problem: unlessClosed(problem) };
}

export function joined<T>(lists: Entries<T>[]): Entries<T> {
  return {
    items: lists.flatMap(({ items }) => items),
    problem: lists.find(({ problem }) => problem)?.problem,
  };
}

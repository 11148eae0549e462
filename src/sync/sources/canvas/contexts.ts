import { once } from '../../once.ts';
import { attempt, SourceError } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';

/** Canvas's name for a course's or a person's calendar and news, such as `course_12`. */
export type ContextCode = string;

/**
 * Reads many contexts in few requests, and hands each its own rows. One bad course can spoil a shared
 * request, and then each context is asked alone.
 */
export function byContext<T>(options: {
  codes: ContextCode[];
  perRequest: number;
  read(codes: ContextCode[]): Promise<Entries<T>>;
  /** The contexts that a row may belong to, likeliest first. */
  ownersOf(row: T): ContextCode[];
}): (code: ContextCode) => Promise<Entries<T>> {
  const { codes, perRequest } = options;
  const batchAt = (start: number): ContextCode[] => codes.slice(start, start + perRequest);
  const readBatch = once((start: number) => attempt(() => options.read(batchAt(start))));
  const ownerOf = (row: T): ContextCode | undefined =>
    options.ownersOf(row).find((owner) => codes.includes(owner));
  const isNameless = (row: T): boolean => options.ownersOf(row).length === 0;

  return async (code) => {
    const start = codes.indexOf(code) - (codes.indexOf(code) % perRequest);
    if (batchAt(start).length > 1) {
      const { value, problem } = await readBatch(start);
      if (value && !value.items.some(isNameless)) {
        return { items: value.items.filter((row) => ownerOf(row) === code), problem: value.problem };
      }
      if (problem?.code === 'throttled' || problem?.code === 'unreachable')
        throw new SourceError(problem.code, problem.cause);
    }
    const { items, problem } = await options.read([code]);
    return { items: items.filter((row) => isNameless(row) || ownerOf(row) === code), problem };
  };
}

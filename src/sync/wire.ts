import type * as z from 'zod';
import type { Problem } from '../model/listing.ts';
import { SourceError } from './source-error.ts';

/** Parses an answer as JSON. `what` names it for the student, such as `the course list`. */
export function parseJson(
  text: string,
  what: string,
  parse: (text: string) => unknown = JSON.parse,
): unknown {
  try {
    return parse(text);
  } catch {
    throw new SourceError('unrecognised', `The school sent something other than JSON for ${what}.`);
  }
}

export function parseOne<T>(schema: z.ZodType<T>, data: unknown, what: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new SourceError('unrecognised', `The school sent ${what} in an unknown shape${at(result.error)}.`);
}

export interface Entries<T> {
  items: T[];
  /** Why there may be more than `items`. */
  problem?: Problem;
}

/** Validates a list entry by entry, so that one bad entry spoils only itself. */
export function parseEach<T>(schema: z.ZodType<T>, data: unknown, what: string): Entries<T> {
  if (!Array.isArray(data)) throw new SourceError('unrecognised', `The school sent no list for ${what}.`);
  const results = data.map((entry) => schema.safeParse(entry));
  const items = results.flatMap((result) => (result.success ? [result.data] : []));
  const error = results.find((result) => !result.success)?.error;
  if (!error) return { items };
  const cause = `${data.length - items.length} of ${data.length} entries in ${what} could not be read${at(error)}.`;
  return { items, problem: { code: 'incomplete', cause } };
}

function at(error: z.ZodError): string {
  const path = error.issues[0]?.path.join('.');
  return path ? ` (at ${path})` : '';
}

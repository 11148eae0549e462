import { digestOf } from '../../../model/digest.ts';
import type { Observation } from '../../../model/item.ts';
import type { Listing, Problem } from '../../../model/listing.ts';
import { UserError } from '../../../model/user-error.ts';
import { HOUR } from '../../../model/when.ts';
import { filesOf } from '../../item-fields.ts';
import { attempt, hasCode, SourceError } from '../../source-error.ts';
import type { SourceContext } from '../../source.ts';
import type { Entries } from '../../wire.ts';
import type { Api } from './api.ts';
import type { FileFinder } from './file-finder.ts';
import type { Profile } from './wire.ts';

/** What the readers of one sync share. */
export interface Run extends SourceContext {
  api: Api;
  profile: Profile;
  files: FileFinder;
}

/** What one row of Canvas's stands for: an item and its files, and why that may not be all. */
export type Observed = Observation[] | Entries<Observation>;

export type Listed = Exclude<Listing<Observation>, { state: 'unavailable' }> & Entries<Observation>;

const RECHECK_AFTER = 12 * HOUR;

/** Turns rows into a listing, so that one bad row spoils only itself. */
export async function observeEach<T>(
  rows: Entries<T>,
  observe: (row: T, index: number) => Observed | Promise<Observed>,
  ...problems: (Problem | undefined)[]
): Promise<Listed> {
  const results = await Promise.all(rows.items.map((row, index) => contained(() => observe(row, index))));
  const items = distinct(results.flatMap((result) => result.items));
  const problem = [rows.problem, ...problems, ...results.map((result) => result.problem)].find(Boolean);
  return problem ? { state: 'partial', items, problem } : { state: 'complete', items };
}

export async function contained(observe: () => Observed | Promise<Observed>): Promise<Entries<Observation>> {
  const { value = [], problem } = await attempt(async () => {
    try {
      return await observe();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new SourceError('too-large', 'A text is too large or too deeply nested to read.');
    }
  });
  return Array.isArray(value) ? { items: value, problem } : value;
}

/** One observation for each key. A file's full description wins over a bare link to it. */
export function distinct(observations: Observation[]): Observation[] {
  const byKey = new Map<string, Observation>();
  for (const observation of observations) {
    const first = byKey.get(observation.key);
    if (!first || (!first.file && observation.file)) byKey.set(observation.key, observation);
  }
  return [...byKey.values()];
}

/** A list that may be hidden or failing while its entries can still be reached one by one. */
export async function optionalList<T>(
  read: () => Promise<Entries<T>>,
): Promise<Entries<T> & { hidden: boolean }> {
  const { value, problem } = await attempt(read);
  if (value) return { ...value, hidden: false };
  return problem.code === 'closed' ? { items: [], hidden: true } : { items: [], problem, hidden: false };
}

/** A stored item as it was, with the files that it links to. */
export function withItsFiles(item: Observation, known: Map<string, Observation>): Observation[] {
  return [item, ...filesOf(item, known)];
}

/**
 * What is in no list costs a request of its own to check, so it is checked twice a day and not on every run.
 * Gives nothing where Canvas says that there is nothing for the student.
 */
export async function recheck(
  { memory, now, depth }: Run,
  name: string,
  stored: Observation[] | undefined,
  read: () => Promise<Observation[]>,
): Promise<Observation[]> {
  const [at, outcome] = memory.get(`checked ${name}`)?.split(' ') ?? [];
  if (depth !== 'deep' && Math.abs(now - Number(at)) < RECHECK_AFTER) {
    if (outcome === 'absent') return [];
    // The note is saved even by a run that ends before it has stored what it found.
    if (stored && outcome === stateOf(stored)) return stored;
  }
  const found = await read().catch((error: unknown) => {
    if (hasCode(error, 'not-found', 'closed')) return [];
    throw error;
  });
  memory.set(`checked ${name}`, `${now} ${stateOf(found)}`);
  return found;
}

function stateOf([item]: Observation[]): string {
  return item ? digestOf([item.title, item.body, item.locked, item.facts, item.file?.revision]) : 'absent';
}

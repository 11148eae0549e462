import { digestOf } from '../../../model/digest.ts';
import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { HOUR } from '../../../model/when.ts';
import type { Course } from './course.ts';

/** A little under a day, so that a daily timer never just misses it. */
export const DAILY = 20 * HOUR;

/** For the parts of dates and grades that another list, read on every run, gives a sign of. */
export const BETWEEN_SIGNS = 6 * HOUR;

export interface Round {
  isDue: boolean;
  done(): void;
}

/** Something that is read again once in a while. */
export function roundOf({ id, memory, now, depth }: Course, name: string, every: number): Round {
  const note = `read:${id}:${name}`;
  const age = now - Number(memory.get(note) ?? -Infinity);
  return {
    isDue: depth === 'deep' || age < 0 || age >= every,
    done: () => void memory.set(note, String(now)),
  };
}

/** Answers from the store while the signs of a change stay as they were, for `every` milliseconds at most. */
export async function unlessUnchanged(
  course: Course,
  scope: Scope,
  { signs, every }: { signs: unknown; every: number },
  read: () => Promise<Listing<Observation>>,
): Promise<Listing<Observation>> {
  const name = scope.part ?? scope.resource;
  const note = `signs:${course.id}:${name}`;
  // The items are part of it, since a listing that was read may not have been stored.
  const stateOf = (items: Observation[]): string =>
    digestOf([
      signs,
      items.map(({ key, title, body, dates, mark }) => digestOf([key, title, body, dates, mark])).sort(),
    ]);
  const round = roundOf(course, name, every);
  const known = [...(await course.known(scope)).values()];
  if (!round.isDue && course.memory.get(note) === stateOf(known)) return listingOf(known);

  course.memory.delete(note);
  const listing = await read();
  if (listing.state === 'complete') {
    course.memory.set(note, stateOf(listing.items));
    round.done();
  }
  return listing;
}

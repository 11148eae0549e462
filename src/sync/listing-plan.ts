import { deadlineOf } from '../model/deadline.ts';
import { digestOf } from '../model/digest.ts';
import type { Observation } from '../model/item.ts';
import { combine } from '../model/merge.ts';
import { type Instant, isWithin, roughly, type Window } from '../model/when.ts';
import type { Fingerprint } from '../store/observations.ts';

/** What a listing would do to its scope. */
export interface ListingPlan {
  /** New or different. `joins` where the scope did not hold the item until now. */
  fresh: { observation: Observation; hash: string; joins: boolean }[];
  /** Unchanged, but disputed by another origin, so that this read is fresh evidence. */
  contested: Fingerprint[];
  /** Held until now, and not in the listing. */
  missing: Fingerprint[];
}

export function planListing(items: Observation[], stored: Fingerprint[]): ListingPlan {
  const listed = new Map<string, Observation>();
  for (const item of items) {
    const twin = listed.get(item.key);
    listed.set(item.key, twin ? combine(twin, item) : item);
  }
  const held = new Map(stored.map((fingerprint) => [fingerprint.key, fingerprint]));
  const plan: ListingPlan = {
    fresh: [],
    contested: [],
    missing: stored.filter(({ key, state }) => state === 'seen' && !listed.has(key)),
  };
  for (const observation of listed.values()) {
    const hash = digestOf(observation);
    const before = held.get(observation.key);
    const joins = before?.state !== 'seen';
    if (joins || before.hash !== hash) plan.fresh.push({ observation, hash, joins });
    else if (before.contested) plan.contested.push(before);
  }
  return plan;
}

/** Whether a listing over this window had to hold the item, if it still existed. */
export function isCoveredBy(observation: Observation, window: Window | undefined): boolean {
  return !window || instantsOf(observation).some((at) => isWithin(at, window));
}

function instantsOf(observation: Observation): Instant[] {
  const { dates, event, postedAt } = observation;
  const when = deadlineOf(observation)?.when ?? dates?.closes ?? dates?.opens;
  if (when) return [roughly(when)];
  return (
    event?.occurrences.map(({ starts }) => roughly(starts)) ?? (postedAt === undefined ? [] : [postedAt])
  );
}

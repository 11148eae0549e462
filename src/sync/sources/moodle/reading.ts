import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Problem } from '../../../model/listing.ts';

/** One item with its files, and why some of it may be out of date. */
export interface Reading {
  items: Observation[];
  problem?: Problem;
}

export async function listingFrom(
  readings: Promise<Reading>[],
  ...problems: (Problem | undefined)[]
): Promise<Listing<Observation>> {
  const all = await Promise.all(readings);
  return listingOf(
    all.flatMap(({ items }) => items),
    [...problems, ...all.map(({ problem }) => problem)],
  );
}

import type { ItemKey, Observation } from '../model/item.ts';
import type { Problem } from '../model/listing.ts';
import { exactly, type Instant, type When } from '../model/when.ts';

export const when = (at: Instant | undefined): When | undefined =>
  at === undefined ? undefined : exactly(at);

/** The facts, sections or notes that have something to say, or nothing if none has. */
export function labelled(
  entries: Record<string, string | number | false | undefined>,
): Record<string, string> | undefined {
  const kept = Object.entries(entries).flatMap(([label, value]): [string, string][] =>
    value === undefined || value === false || value === '' ? [] : [[label, String(value)]],
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The files that an item had when it was last read. */
export function filesOf(item: Observation | undefined, known: Map<ItemKey, Observation>): Observation[] {
  return (item?.children ?? []).flatMap((key) => known.get(key) ?? []);
}

/** Something that the school switched off leaves no doubt about the rest. */
export function unlessClosed(problem: Problem | undefined): Problem | undefined {
  return problem?.code === 'closed' ? undefined : problem;
}

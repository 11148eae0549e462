import {
  DATE_KINDS,
  type DateKind,
  type Dates,
  type Item,
  type Observation,
  type Origin,
  ORIGINS,
  type Submission,
} from './item.ts';
import { agree, type When } from './when.ts';

/** An observation as the store holds it. Runs are numbered in order, whatever the clock does. */
export interface Sighting {
  observation: Observation;
  /** `aged` has left its listing's date window, which says nothing about whether it exists. */
  state: 'seen' | 'gone' | 'aged';
  /** The run that found it as it is now. */
  changedRun: number;
  /** The last run known to have found it so. */
  readRun: number;
}

export interface MergedItem extends Item {
  /** Dates on which another origin, read as recently, says otherwise. */
  conflicts?: { kind: DateKind; origin: Origin; when: When }[];
  /** Set where a date comes from a less trusted origin because that one was read later. */
  datedBy?: Origin;
}

export const originOf = ({ origin }: Observation): Origin => origin ?? 'list';
const isOwnList = ({ observation }: Sighting): boolean => originOf(observation) === 'list';
export const byTrust = (a: Observation, b: Observation): number =>
  ORIGINS.indexOf(originOf(a)) - ORIGINS.indexOf(originOf(b));

/** Joins observations of one key. For each field, the most trusted origin that knows it wins. */
export function combine(first: Observation, second: Observation): Observation {
  const [better, worse] = byTrust(first, second) <= 0 ? [first, second] : [second, first];
  return {
    ...overlay(better, worse),
    origin: better.origin,
    dates: overlayKnown(better.dates, worse.dates),
    facts: overlayKnown(better.facts, worse.facts),
    sections: overlayKnown(better.sections, worse.sections),
    file: overlayKnown(better.file, worse.file),
    submission: combineSubmissions(better.submission, worse.submission),
  };
}

/** The one rule that makes an item of its sightings. Gives nothing when the item is no longer visible. */
export function mergeSightings(sightings: Sighting[], zone: string): MergedItem | undefined {
  const witnesses = witnessesAmong(sightings).sort((a, b) => byTrust(a.observation, b.observation));
  if (witnesses.length === 0) return undefined;
  const { key, origin, course, memo, ...item } = witnesses.map((each) => each.observation).reduce(combine);
  const merged: MergedItem = witnesses.some(isOwnList) ? item : overlay(item, lastDescription(sightings));
  for (const kind of DATE_KINDS) settleDate(merged, kind, witnesses, zone);
  settleEvent(merged, witnesses, zone);
  return merged;
}

function witnessesAmong(sightings: Sighting[]): Sighting[] {
  const seen = sightings.filter(({ state }) => state === 'seen');
  if (seen.length === 0 && sightings.some(({ state }) => state === 'gone')) return [];
  // An aged sighting is frozen, so it must not bring back a date that the item's own list has dropped.
  if (seen.some(isOwnList)) return seen;
  return sightings.filter(({ state }) => state !== 'gone');
}

/** Deleted work lingers in a module or a calendar until that is read too, and must not lose its text meanwhile. */
function lastDescription(sightings: Sighting[]): Partial<Item> {
  const { body, sections, facts, points } = sightings.find(isOwnList)?.observation ?? {};
  return { body, sections, facts, points };
}

function settleDate(merged: MergedItem, kind: DateKind, witnesses: Sighting[], zone: string): void {
  const [trusted, ...others] = witnesses.flatMap(({ observation, ...sighting }) => {
    const when = observation.dates?.[kind];
    return when ? [{ ...sighting, when, origin: originOf(observation) }] : [];
  });
  if (!trusted) return;
  const extendedFrom = kind === 'opens' ? undefined : merged.dates?.extendedFrom;
  let chosen = trusted;
  for (const other of others.filter(({ state }) => state === 'seen')) {
    if (agree(chosen.when, other.when, zone)) {
      if (chosen.when.precision !== 'exact' && other.when.precision === 'exact') chosen = other;
    } else if (extendedFrom && (kind === 'closes' || agree(extendedFrom, other.when, zone))) {
      continue;
    } else if (other.changedRun > chosen.readRun && !extendedFrom) {
      chosen = other;
      merged.datedBy = other.origin;
    } else if (other.readRun >= chosen.changedRun) {
      (merged.conflicts ??= []).push({ kind, origin: other.origin, when: other.when });
    }
  }
  merged.dates = { ...merged.dates, [kind]: chosen.when } satisfies Dates;
}

/** The same rule for a single event, such as an exam. Series are expanded too differently to be compared. */
function settleEvent(merged: MergedItem, witnesses: Sighting[], zone: string): void {
  const [trusted, ...others] = witnesses.filter(({ observation }) => observation.event);
  const [known, ...repeats] = merged.event?.occurrences ?? [];
  if (!merged.event || !trusted || !known || repeats.length > 0) return;
  for (const { observation, state, changedRun } of others) {
    const [newer, ...more] = observation.event?.occurrences ?? [];
    if (state !== 'seen' || changedRun <= trusted.readRun || !newer || more.length > 0) continue;
    if (agree(known.starts, newer.starts, zone)) continue;
    merged.event = { ...merged.event, occurrences: [newer] };
    merged.datedBy = originOf(observation);
  }
}

function combineSubmissions(better?: Submission, worse?: Submission): Submission | undefined {
  return better?.state === 'unknown' ? overlayKnown(worse, better) : overlayKnown(better, worse);
}

function overlay<T extends object>(better: T, worse: Partial<T>): T {
  const known = Object.entries(better).filter(([, value]) => value !== undefined);
  return { ...better, ...worse, ...Object.fromEntries(known) };
}

function overlayKnown<T extends object>(better: T | undefined, worse: T | undefined): T | undefined {
  return better && worse ? overlay(better, worse) : (better ?? worse);
}

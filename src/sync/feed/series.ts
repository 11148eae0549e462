import type { Occurrence } from '../../model/item.ts';
import { DAY, dayOf, roughly, type When } from '../../model/when.ts';
import type { FeedEvent } from './convention.ts';
import { UNTITLED, type Entry } from './entry.ts';

/** Joins the entries of one UID into events, each with a UID of its own. */
export function eventsOf(entries: Entry[], zone: string): FeedEvent[] {
  const byUid = new Map<string, Entry[]>();
  for (const entry of entries) {
    const uid = entry.uid || `${entry.summary}@${nameOf(entry.occurrences[0]?.starts)}`;
    const group = byUid.get(uid) ?? [];
    byUid.set(uid, group);
    group.push({ ...entry, uid });
  }
  return [...byUid.values()].flatMap((group) => joined(group, zone));
}

function joined(group: Entry[], zone: string): FeedEvent[] {
  const inOrder = group.toSorted((a, b) => a.sequence - b.sequence);
  const exceptions = new Map(
    inOrder.filter((each) => each.replaces).map((each) => [nameOf(each.replaces), each]),
  );
  const series = latestOf(inOrder.filter((each) => !each.replaces));
  const [main] = series;
  if (!main) return [...exceptions].map(([name, exception]) => apart(exception, name));
  // Some programs give one UID to every meeting of a class.
  if (series.length > 1) {
    return [...series, ...exceptions.values()].map((each) => apart(each, meetingOf(each)));
  }

  carryOnward(main, exceptions);
  const kept = main.occurrences.filter(
    ({ starts }) =>
      !exceptions.has(nameOf(starts)) && (exceptions.size === 0 || !exceptions.has(dayOf(starts, zone))),
  );
  const moved: Occurrence[] = [];
  const others: FeedEvent[] = [];
  for (const [name, exception] of exceptions) {
    const { cancelled, location, todo } = exception;
    const summary = exception.summary === UNTITLED ? main.summary : exception.summary;
    // An occurrence can differ from its series in time and place. Any other news needs an event of its own.
    if (cancelled || todo || summary !== main.summary) {
      others.push(apart({ ...exception, summary, cancelled: cancelled || main.cancelled }, name));
    } else {
      const place = location && location !== main.location ? { location } : {};
      moved.push(...exception.occurrences.map((occurrence) => ({ ...occurrence, ...place })));
    }
  }
  const occurrences = [...kept, ...moved].sort((a, b) => roughly(a.starts) - roughly(b.starts));
  const allLeftOut = occurrences.length === 0 && !main.todo;
  return allLeftOut ? others : [{ ...asEvent(main), occurrences }, ...others];
}

/** An exception for "this and all later repeats" gives one to each later repeat that has none of its own. */
function carryOnward(main: Entry, exceptions: Map<string, Entry>): void {
  const onward = [...exceptions.values()]
    .flatMap((entry) =>
      entry.replaces && entry.daysLater
        ? [{ entry, from: roughly(entry.replaces), on: entry.daysLater }]
        : [],
    )
    .sort((a, b) => a.from - b.from);
  for (const { starts } of main.occurrences) {
    const change = onward.findLast(({ from }) => from < roughly(starts));
    if (!change || exceptions.has(nameOf(starts))) continue;
    const days = Math.round((roughly(starts) - change.from) / DAY);
    exceptions.set(nameOf(starts), { ...change.entry, occurrences: [change.on(days)] });
  }
}

/** The last revision, of entries in order of sequence. Copies that say the same count once. */
function latestOf(entries: Entry[]): Entry[] {
  const newest = entries.filter((each) => each.sequence === entries.at(-1)?.sequence);
  return [...new Map(newest.map((each) => [meetingOf(each), each])).values()];
}

const meetingOf = (entry: Entry): string => `${nameOf(entry.occurrences[0]?.starts)}#${entry.summary}`;

const nameOf = (when: When | undefined): string =>
  when?.precision === 'day' ? when.day : String(when?.at ?? '');

const asEvent = ({ sequence, replaces, daysLater, ...event }: Entry): FeedEvent => event;

const apart = (entry: Entry, name: string): FeedEvent => ({ ...asEvent(entry), uid: `${entry.uid}#${name}` });

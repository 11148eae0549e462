import type { Observation } from '../../../model/item.ts';
import { dayOf } from '../../../model/when.ts';
import type { FeedConvention, FeedEvent } from '../../feed/convention.ts';
import { bodyOf, eventType, plainEvent } from '../../feed/sightings.ts';

const SAYS_DUE = /\b(?:due(?! to\b)|deadline)\b/i;
const SAYS_CLOSES = /\bcloses\b/i;
const SAYS_OPENS = /\b(?:opens|available|starts|begins|released)\b/i;
const SAYS_WORK =
  /\b(?:assignment|homework|hw|quiz|test|essay|paper|project|report|problem set|submission)\d*\b/i;

/** For a calendar from any other program, which has only its wording to go by. */
export const genericFeed: FeedConvention = {
  matches: () => true,

  // Feeds drop past events after a time of their own choosing.
  window: (now) => ({ from: now }),

  observe(event, { zone }) {
    const key = `event:${event.uid}`;
    const dateKind = deadlineKind(event);
    if (!dateKind) return { item: { ...plainEvent(event, eventType(event.summary)), key } };

    const submission = event.todo?.done ? ({ state: 'submitted' } as const) : undefined;
    const task: Observation = {
      key,
      kind: 'task',
      title: event.summary,
      body: bodyOf(event),
      url: event.url,
      submission,
    };
    if (event.occurrences.length === 0) return { item: task };
    const seen = new Map<string, number>();
    return event.occurrences.map(({ starts, ends }) => {
      // A repeat is named by its day, so that a new time is a change to it.
      const day = dayOf(starts, zone);
      const nth = (seen.get(day) ?? 0) + 1;
      seen.set(day, nth);
      // A block of hours marks a deadline by its start, and a run of days by its last.
      const dates = { [dateKind]: ends?.precision === 'day' ? ends : starts };
      return { item: { ...task, key: event.occurrences.length === 1 ? key : `${key}#${day}#${nth}`, dates } };
    });
  },
};

function deadlineKind({
  summary,
  uid,
  todo,
  cancelled,
  occurrences,
}: FeedEvent): 'due' | 'closes' | undefined {
  if (cancelled) return undefined;
  if (todo || SAYS_DUE.test(summary)) return 'due';
  if (SAYS_CLOSES.test(summary)) return 'closes';
  // Blackboard names the gradebook in the UID of every due date.
  if (uid.includes('GradableItem')) return 'due';
  const isMoment = occurrences.every(({ ends }) => !ends);
  return isMoment && SAYS_WORK.test(summary) && !SAYS_OPENS.test(summary) ? 'due' : undefined;
}

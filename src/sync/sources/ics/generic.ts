import type { Observation } from '../../../model/item.ts';
import { dayOf } from '../../../model/when.ts';
import { htmlToMarkdown } from '../../../readers/html.ts';
import type { FeedConvention, FeedEvent } from '../../feed/convention.ts';
import { eventType, plainEvent } from '../../feed/sightings.ts';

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
    const body =
      (event.html ? htmlToMarkdown(event.html, { baseUrl: event.url }) : event.description) || undefined;
    const dateKind = deadlineKind(event);
    if (!dateKind) return { item: { ...plainEvent(event, eventType(event.summary)), key, body } };

    const submission = event.todo?.done ? ({ state: 'submitted' } as const) : undefined;
    const task: Observation = { key, kind: 'task', title: event.summary, body, url: event.url, submission };
    if (event.occurrences.length === 0) return { item: task };
    return event.occurrences.map(({ starts, ends }) => ({
      item: {
        ...task,
        key: event.occurrences.length === 1 ? key : `${key}#${dayOf(starts, zone)}`,
        // A block of hours marks a deadline by its start, and a run of days by its last.
        dates: { [dateKind]: ends?.precision === 'day' ? ends : starts },
      },
    }));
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

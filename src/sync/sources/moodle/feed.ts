import { z } from 'zod';
import type { CourseInfo } from '../../../model/course.ts';
import { ITEM_KINDS, type Observation } from '../../../model/item.ts';
import { DAY } from '../../../model/when.ts';
import type { FeedContext, FeedConvention, FeedEvent } from '../../feed/convention.ts';
import { eventType, plainEvent } from '../../feed/sightings.ts';
import { DATE_ROLES, datesFor } from './activity.ts';

/** What an event of the calendar stands for: an activity's date, nothing worth keeping, or just itself. */
const noteSchema = z.union([
  z.object({ key: z.string(), kind: z.enum(ITEM_KINDS), title: z.string(), role: z.enum(DATE_ROLES) }),
  z.enum(['skip', 'event']),
]);
export type EventNote = z.infer<typeof noteSchema>;

const notesSchema = z.record(z.string(), noteSchema);
const NOTES = 'events:';

/** The ends of the names that Moodle, in English, gives to deadlines. */
const DEADLINE = /^(.+)(?: is due| - .+ \(Due date\)|( closes))$/;
const OVERRIDE = ' (Due date)';

export const eventKey = (id: number | string): string => `event:${id}`;

/** The feed names an event only by its id and a translated title, so signed-in runs note what each one is. */
export function noteEvents(
  memory: Map<string, string>,
  calendar: string,
  notes: Record<number, EventNote>,
): void {
  memory.set(NOTES + calendar, JSON.stringify(notes));
}

const parsedNotes = new WeakMap<FeedContext, Map<string, Record<string, EventNote>>>();

/** The notes of each calendar, by its name in the memory. */
function notesIn(context: FeedContext): Map<string, Record<string, EventNote>> {
  const saved = [...context.memory].filter(([name]) => name.startsWith(NOTES));
  const notes =
    parsedNotes.get(context) ??
    new Map(saved.map(([name, text]) => [name, notesSchema.parse(JSON.parse(text))]));
  parsedNotes.set(context, notes);
  return notes;
}

function noteFor(
  { summary }: FeedEvent,
  id: string,
  course: CourseInfo | undefined,
  context: FeedContext,
): EventNote | undefined {
  const notes = notesIn(context);
  const noted = [...notes.values()].find((calendar) => Object.hasOwn(calendar, id))?.[id];
  if (noted !== undefined || !course || !summary.endsWith(OVERRIDE)) return noted;
  // An override made since the last sign-in replaces the work's event with a new one, named after the work.
  const named = Object.values(notes.get(NOTES + course.key) ?? {}).filter(
    (note) => typeof note === 'object' && note.role === 'due' && summary.startsWith(`${note.title} - `),
  );
  return named.length === 1 ? named[0] : undefined;
}

function courseOf({ categories: [code] }: FeedEvent, { courses }: FeedContext): CourseInfo | undefined {
  if (code === undefined || code === 'Site events') return undefined;
  return courses.length > 0
    ? courses.find((course) => course.code === code)
    : { key: code, code, name: code };
}

function itemOf(event: FeedEvent, id: string, note: Exclude<EventNote, 'skip'> | undefined): Observation {
  const [first] = event.occurrences;
  if (typeof note === 'object') {
    const { role, ...item } = note;
    return { ...item, dates: datesFor(role, first?.starts) };
  }
  const [, title, closes] = (note === undefined && DEADLINE.exec(event.summary)) || [];
  if (!title) return { ...plainEvent(event, eventType(event.summary)), key: eventKey(id) };
  const dates = datesFor(closes ? 'ends' : 'due', first?.starts);
  return { key: eventKey(id), kind: closes ? 'task' : 'assignment', title, body: event.description, dates };
}

export const moodleFeed: FeedConvention = {
  matches: ({ productId }) => /\bMoodle\b/i.test(productId),
  // By default it spans 5 days back and 365 ahead, but a school may shorten that, and so may the link.
  window: (now) => ({ from: now, to: now + 60 * DAY }),
  observe(event, context) {
    const [id = ''] = event.uid.split('@');
    const course = courseOf(event, context);
    const note = noteFor(event, id, course, context);
    return note === 'skip' ? undefined : { item: itemOf(event, id, note), course };
  },
};

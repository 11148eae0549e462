import type { CourseInfo } from '../../../model/course.ts';
import type { Observation } from '../../../model/item.ts';
import { DAY } from '../../../model/when.ts';
import type { FeedContext, FeedConvention, FeedEvent } from '../../feed/convention.ts';
import { eventType, plainEvent } from '../../feed/sightings.ts';
import { datesFor, eventKey, type DateRole } from './activity.ts';
import { notesIn, type NotedWork, type Notes } from './feed-notes.ts';
import { plain } from './text.ts';

/** An override replaces the work's event with a new one, named in English for the work and whom it is for. */
const OVERRIDE = /^(.+) - (?:.+ \(Due date\)|Override (closes))$/;

/** The date that an event's name speaks of. */
interface Named {
  title: string;
  role: DateRole;
  isOverride?: boolean;
}

const parsedNotes = new WeakMap<FeedContext, Notes>();

/** Names are escaped as for HTML, even here. */
const unescaped = (name: string): string => plain(name.replaceAll('<', '&lt;'));

function courseOf({ categories: [category] }: FeedEvent, { courses }: FeedContext): CourseInfo | undefined {
  if (category === undefined || category === 'Site events') return undefined;
  const code = unescaped(category);
  return courses.length > 0
    ? courses.find((course) => course.code === code)
    : { key: code, code, name: code };
}

function dateNamed(name: string, { wordings }: Notes): Named | undefined {
  const [, title, closes] = OVERRIDE.exec(name) ?? [];
  if (title) return { title, role: closes ? 'ends' : 'due', isOverride: true };
  const wording = wordings.find(({ before, after }) => name.startsWith(before) && name.endsWith(after));
  if (!wording) return undefined;
  return { title: name.slice(wording.before.length, name.length - wording.after.length), role: wording.role };
}

/** Known work gets a new event by an override, or its first when a restriction lifts. A namesake is other work. */
function workNamed({ title, isOverride }: Named, course: CourseInfo, notes: Notes): NotedWork | undefined {
  const hasDeadlineEvent = ({ key }: NotedWork): boolean =>
    [...notes.events.values()].some(
      (note) => typeof note === 'object' && note.work.key === key && note.role !== 'opens',
    );
  const [only, ...others] = (notes.work.get(course.key) ?? []).filter(
    (work) => work.title === title && (isOverride ?? !hasDeadlineEvent(work)),
  );
  return others.length === 0 ? only : undefined;
}

function itemOf(
  event: FeedEvent,
  course: CourseInfo | undefined,
  context: FeedContext,
): Observation | undefined {
  const notes = parsedNotes.get(context) ?? notesIn(context.memory);
  parsedNotes.set(context, notes);
  const [id = ''] = event.uid.split('@');
  const at = event.occurrences[0]?.starts;
  const note = notes.events.get(id);
  if (note === 'skip') return undefined;
  if (typeof note === 'object') return { ...note.work, dates: datesFor(note.role, at) };

  const summary = unescaped(event.summary);
  const named = note === undefined && course ? dateNamed(summary, notes) : undefined;
  // Beside a sign-in, an opening would be an event only until the work is read.
  if (named?.role === 'opens' && context.courses.length > 0) return undefined;
  if (!course || !named || named.role === 'opens') {
    return { ...plainEvent({ ...event, summary }, eventType(summary)), key: eventKey(id) };
  }
  const { title, role } = named;
  const work = workNamed(named, course, notes) ?? {
    key: eventKey(id),
    kind: role === 'due' ? 'assignment' : 'task',
    title,
  };
  return { ...work, body: event.description, dates: datesFor(role, at) };
}

export const moodleFeed: FeedConvention = {
  matches: ({ productId }) => /\bMoodle\b/i.test(productId),
  // By default it spans 5 days back and 365 ahead, but a school may shorten that, and so may the link.
  window: (now) => ({ from: now, to: now + 60 * DAY }),
  observe(event, context) {
    const course = courseOf(event, context);
    const item = itemOf(event, course, context);
    return item && { item, course };
  },
};

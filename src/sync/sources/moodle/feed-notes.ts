import * as z from 'zod';
import { ITEM_KINDS } from '../../../model/item.ts';
import { DATE_ROLES, type DateRole } from './activity.ts';

// The feed names an event only by its id and a translated title, so signed-in runs note what each one is.

const workSchema = z.object({ key: z.string(), kind: z.enum(ITEM_KINDS), title: z.string() });
export type NotedWork = z.infer<typeof workSchema>;

/** What an event stands for: a date of some work, nothing worth keeping, or just itself. */
const noteSchema = z.union([
  z.object({ work: workSchema, role: z.enum(DATE_ROLES), name: z.string() }),
  z.enum(['skip', 'event']),
]);
export type EventNote = z.infer<typeof noteSchema>;

/** How the site names one kind of date, around the work's title. */
export interface Wording {
  before: string;
  after: string;
  role: DateRole;
}

export interface Notes {
  /** By the event's id. */
  events: Map<string, EventNote>;
  /** The dated work on each course's page, by the course's key. */
  work: Map<string, NotedWork[]>;
  wordings: Wording[];
}

const EVENTS = 'calendar:';
const WORK = 'work:';

const ENGLISH: Wording[] = [
  { before: '', after: ' is due', role: 'due' },
  { before: '', after: ' closes', role: 'ends' },
  { before: '', after: ' opens', role: 'opens' },
];

export function noteEvents(
  memory: Map<string, string>,
  calendar: string,
  notes: Record<number, EventNote>,
): void {
  memory.set(EVENTS + calendar, JSON.stringify(notes));
}

export function noteWork(memory: Map<string, string>, course: string, work: NotedWork[]): void {
  memory.set(WORK + course, JSON.stringify(work.map(({ key, kind, title }) => ({ key, kind, title }))));
}

export function notesIn(memory: ReadonlyMap<string, string>): Notes {
  const saved = <T>(prefix: string, schema: z.ZodType<T>): [string, T][] =>
    [...memory]
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, text]) => [name.slice(prefix.length), schema.parse(JSON.parse(text))]);
  const events = saved(EVENTS, z.record(z.string(), noteSchema)).flatMap(([, notes]) =>
    Object.entries(notes),
  );
  return {
    events: new Map(events),
    work: new Map(saved(WORK, z.array(workSchema))),
    wordings: [...ENGLISH, ...events.flatMap(([, note]) => wordingOf(note) ?? [])],
  };
}

function wordingOf(note: EventNote): Wording | undefined {
  if (typeof note !== 'object') return undefined;
  const [before = '', after, ...more] = note.name.split(note.work.title);
  // An override's name also holds its group's.
  if (after === undefined || more.length > 0 || after.startsWith(' - ')) return undefined;
  return before || after ? { before, after, role: note.role } : undefined;
}

import type { Context } from '../../mcp/context.ts';
import { type Appointment, findAppointments } from '../../mcp/schedule.ts';
import { joined } from '../../mcp/text/words.ts';
import { dateNotes, standingText } from '../../mcp/text/work.ts';
import { defineTool } from '../../mcp/tool.ts';
import { findDeadlines, type Work } from '../../mcp/work.ts';
import { isSettled } from '../../model/deadline.ts';
import { digestOf } from '../../model/digest.ts';
import type { Occurrence } from '../../model/item.ts';
import { parseRef } from '../../model/ref.ts';
import { DAY, dayOf, type Instant } from '../../model/when.ts';
import { itemById, type StoredItem } from '../../store/items.ts';

export interface CalendarEntry extends Occurrence {
  uid: string;
  /** Calendar apps take an update only where this has grown. */
  version: number;
  versionAt: Instant;
  summary: string;
  notes: string[];
  category: string;
  url?: string;
  cancelled?: boolean;
}

const REACH = 366 * DAY;

export const findCalendarEntries = defineTool({
  name: 'find_calendar_entries',
  title: 'Calendar',
  description: 'The deadlines, classes, exams and events of current courses, within a year of today.',
  input: {},
  reads: ['coursework', 'quizzes', 'discussions', 'calendar', 'feed'],
  async query(_input, context) {
    const range = { from: context.now - REACH, to: context.now + REACH };
    const items = new Map<string, StoredItem | undefined>();
    async function itemOf(ref: string): Promise<StoredItem | undefined> {
      if (!items.has(ref)) items.set(ref, await itemById(context.db, parseRef(ref)?.id ?? 0));
      return items.get(ref);
    }

    const entries: CalendarEntry[] = [];
    for (const work of (await findDeadlines(context, range, false)).due) {
      const stored = await itemOf(work.ref);
      if (stored) entries.push(...deadlineEntry(work, stored, context));
    }
    const turns = new Map<string, number>();
    for (const appointment of await findAppointments(context, range)) {
      const stored = await itemOf(appointment.ref);
      if (!stored) continue;
      // A single event keeps its UID wherever it moves. A meeting of a series is known by its day, and its turn in that day.
      const isSeries = (stored.item.event?.occurrences.length ?? 0) > 1;
      const day = isSeries ? dayOf(appointment.starts, context.zone) : '';
      const turn = (turns.get(`${stored.id} ${day}`) ?? 0) + 1;
      turns.set(`${stored.id} ${day}`, turn);
      entries.push({ ...identityOf(stored, `${day} ${turn}`, context), ...appointmentFields(appointment) });
    }
    return { entries };
  },
  render: () => ({ lines: [] }),
});

type Identity = Pick<CalendarEntry, 'uid' | 'version' | 'versionAt'>;

/** Made of the school's own ids, so that it outlives this store. */
function identityOf(stored: StoredItem, part: string, { accounts }: Context): Identity {
  const account = accounts.find(({ id }) => id === stored.account_id);
  const uid = `${digestOf([account?.root, account?.user_id, stored.key, part])}@coursepack`;
  return { uid, version: stored.version, versionAt: stored.version_at };
}

function deadlineEntry(work: Work, stored: StoredItem, context: Context): CalendarEntry[] {
  const { deadline, course, title, standing, url } = work;
  if (!deadline || standing === 'leftover') return [];
  const { kind, when } = deadline;
  const label = isSettled(standing) ? 'Done:' : kind === 'due' ? 'Due:' : 'Closes:';
  return [
    {
      ...identityOf(stored, 'deadline', context),
      starts: when,
      summary: joined([label, course, title, when.precision === 'inferred' && '(time inferred)'], ' '),
      // A calendar is read long after it was written, so it leaves out what only the hour decides.
      notes: [...(isSettled(standing) ? [standingText(work)] : []), ...dateNotes(work, context)],
      category: 'deadline',
      url,
    },
  ];
}

function appointmentFields(appointment: Appointment): Omit<CalendarEntry, keyof Identity> {
  const { course, title, type, starts, ends, location, cancelled, url, facts = {} } = appointment;
  const summary = joined(
    [cancelled && 'Cancelled:', course && !title.includes(course) && course, title],
    ' ',
  );
  const notes = Object.entries(facts).map(([label, value]) => `${label}: ${value}`);
  return { starts, ends, location, summary, notes, category: type, url, cancelled };
}

import { deadlineOf, isSettled } from '../model/deadline.ts';
import { namesExam } from '../model/exam.ts';
import type { CalendarEvent, Occurrence } from '../model/item.ts';
import { earliest, latest } from '../model/when.ts';
import { entriesDated, entriesOfKinds, type Entry } from '../store/queries/entries.ts';
import { type Context, headed, type Heading } from './context.ts';
import { gradesOfWork } from './grades.ts';
import type { Range } from './parameters.ts';
import { hoursText } from './text/dates.ts';
import { factText, plainOrQuoted, quoted } from './text/quoting.ts';
import { joined } from './text/words.ts';
import { withMark, workOf } from './work.ts';

/** One occurrence of a class, exam or event. */
export interface Appointment extends Heading, Occurrence, Pick<CalendarEvent, 'type' | 'cancelled'> {
  facts?: Record<string, string>;
}

/** In order of time. */
export async function findAppointments(
  context: Context,
  range: Range,
  { examsOnly = false } = {},
): Promise<Appointment[]> {
  const { db, selection, zone } = context;
  const found: { appointment: Appointment; at: number }[] = [];
  for (const entry of await entriesDated(db, selection, 'occurrence', range)) {
    const { title, event, facts } = entry.item;
    if (!event || entry.tick === 'hidden' || (examsOnly && !isExam({ title, type: event.type }))) continue;
    for (const { starts, ends, location = event.location } of event.occurrences) {
      const at = earliest(starts, zone);
      if (at >= range.to || Math.max(at, latest(ends ?? starts, zone) - 1) < range.from) continue;
      const { type, cancelled } = event;
      found.push({
        at,
        appointment: headed(entry, context, { type, cancelled, starts, ends, location, facts }),
      });
    }
  }
  return found.sort((a, b) => a.at - b.at).map(({ appointment }) => appointment);
}

/** Exams that the school names but has not dated, so that a list of exams does not pass for the whole. */
export async function undatedExams(context: Context): Promise<Heading[]> {
  const { db, selection } = context;
  const entries = await entriesOfKinds(db, selection, ['assignment', 'quiz', 'event']);
  const exams = entries.filter(({ item }) => isExam({ title: item.title, type: item.event?.type }));
  const isDated = ({ item }: Entry): boolean => Boolean(deadlineOf(item) ?? item.event?.occurrences[0]);
  const nameOf = ({ course_id, item }: Entry): string => `${course_id} ${item.title.toLowerCase()}`;
  const dated = new Set(exams.filter(isDated).map(nameOf));
  const { gradeOf } = await gradesOfWork(db, selection);
  return exams
    .filter((exam) => !dated.has(nameOf(exam)) && exam.tick !== 'hidden')
    .map((exam) => withMark(workOf(exam, context), gradeOf(exam)?.item.mark))
    .filter(({ standing }) => !isSettled(standing));
}

export function isExam({
  title,
  type,
}: Pick<Heading, 'title'> & Partial<Pick<Appointment, 'type'>>): boolean {
  return type === undefined || type === 'event' ? namesExam(title) : type === 'exam';
}

/** For a line under its day's heading. An exam's details matter enough to stand in every list. */
export function appointmentText(appointment: Appointment, context: Context): string {
  const { course, title, ref, type, cancelled, location, facts = {} } = appointment;
  return joined([
    hoursText(appointment, context),
    joined([course, quoted(title), `[${ref}]`], ' '),
    type !== 'event' && type,
    cancelled && 'CANCELLED',
    location && plainOrQuoted(location),
    ...(type === 'exam' ? Object.entries(facts).map(factText) : []),
  ]);
}

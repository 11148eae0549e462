import * as z from 'zod';
import { dayAt, dayOf, startOfDay } from '../../model/when.ts';
import type { Context } from '../context.ts';
import { findUnconfirmed, isSat, unconfirmedSection } from '../mentions.ts';
import { courseParam, rangeOf, rangeParams, rangeText } from '../parameters.ts';
import { type Appointment, appointmentText, findAppointments, isExam, undatedExams } from '../schedule.ts';
import { dayText } from '../text/dates.ts';
import { quoted } from '../text/quoting.ts';
import { joined, section } from '../text/words.ts';
import { workLine } from '../text/work.ts';
import { defineTool } from '../tool.ts';
import { findDeadlines } from '../work.ts';

export const getSchedule = defineTool({
  name: 'get_schedule',
  title: 'Schedule',
  description:
    'Classes, exams with venue and seat, holidays and events, day by day, for the next 7 days or other dates; and exams found only in announcements or syllabi. For work to hand in use list_deadlines.',
  input: {
    ...rangeParams,
    course: courseParam.optional(),
    exams: z.boolean().optional().describe('Exams only, by default for the next 180 days'),
  },
  reads: ['calendar', 'feed', 'coursework'],
  spansArchive: ({ from }) => from !== undefined,

  async query(input, context) {
    const start = startOfDay(dayAt(context.now, context.zone), context.zone);
    const range = rangeOf(input, { start, defaultDays: input.exams ? 180 : 7 }, context);
    const { due } = await findDeadlines(context, range, false);
    return {
      range,
      examsOnly: input.exams,
      events: await findAppointments(context, range, { examsOnly: input.exams }),
      examWork: due.filter(isExam),
      unconfirmed: (await findUnconfirmed(context, range)).filter(isSat),
      undated: input.exams && input.from === undefined ? await undatedExams(context) : [],
    };
  },

  covers: ({ range }) => ({ window: range }),

  render({ range, examsOnly, events, examWork, unconfirmed, undated }, context) {
    const listed = [
      ...dayLines(events, context),
      ...section(
        'Exams listed as coursework',
        examWork.map((work) => workLine(work, context)),
      ),
    ];
    const unlisted = [
      ...unconfirmedSection(unconfirmed, context),
      ...section(
        'Exams with no date of their own',
        undated.map(({ course, title, ref }) => joined(['-', course, quoted(title), `[${ref}]`], ' ')),
      ),
    ];
    const sought = [
      unlisted.length > 0 && 'listed',
      examsOnly ? 'exams' : 'classes, exams or events',
      rangeText(range, context),
    ];
    return { lines: [...listed, ...unlisted], none: listed.length === 0 ? joined(sought, ' ') : undefined };
  },
});

function dayLines(events: Appointment[], context: Context): string[] {
  let shownDay;
  const lines: string[] = [];
  for (const event of events) {
    const day = dayOf(event.starts, context.zone);
    if (day !== shownDay) lines.push('', `## ${dayText((shownDay = day), context)}`);
    lines.push(`- ${appointmentText(event, context)}`);
  }
  return lines;
}

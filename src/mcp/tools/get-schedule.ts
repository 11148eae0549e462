import { z } from 'zod';
import { dayAt, dayOf, startOfDay } from '../../model/when.ts';
import { findUnconfirmed, isSat, UNCONFIRMED_HEADING, unconfirmedLines } from '../mentions.ts';
import { courseParam, rangeOf, rangeParams, rangeText } from '../parameters.ts';
import { appointmentText, findAppointments, isExam } from '../schedule.ts';
import { dayText } from '../text/dates.ts';
import { section } from '../text/words.ts';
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
    const events = await findAppointments(context, range);
    const unconfirmed = (await findUnconfirmed(context, range)).filter(isSat);
    if (!input.exams) return { range, events, unconfirmed };
    const { due } = await findDeadlines(context, range, false, { withShares: true });
    return { range, events: events.filter(isExam), examWork: due.filter(isExam), unconfirmed };
  },

  covers: ({ range }) => ({ window: range }),

  render({ range, events, examWork, unconfirmed }, context) {
    let shownDay;
    const lines: string[] = [];
    for (const event of events) {
      const day = dayOf(event.starts, context.zone);
      if (day !== shownDay) lines.push('', `## ${dayText((shownDay = day), context)}`);
      lines.push(`- ${appointmentText(event, context)}`);
    }
    lines.push(
      ...section(
        'Exams listed as coursework',
        (examWork ?? []).map((work) => workLine(work, context)),
      ),
    );
    const sought = examWork ? 'exams' : 'classes, exams or events';
    return {
      lines: [
        ...lines,
        ...section(
          UNCONFIRMED_HEADING,
          unconfirmed.flatMap((each) => unconfirmedLines(each, context)),
        ),
      ],
      none:
        lines.length === 0
          ? `${unconfirmed.length > 0 ? 'listed ' : ''}${sought} ${rangeText(range, context)}`
          : undefined,
    };
  },
});

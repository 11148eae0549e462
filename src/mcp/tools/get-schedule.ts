import { dayAt, dayOf, startOfDay } from '../../model/when.ts';
import { courseParam, rangeOf, rangeParams, rangeText } from '../parameters.ts';
import { appointmentText, findAppointments } from '../schedule.ts';
import { dayText } from '../text/dates.ts';
import { defineTool } from '../tool.ts';

export const getSchedule = defineTool({
  name: 'get_schedule',
  title: 'Schedule',
  description:
    'Classes, exams with venue and seat, holidays and events, day by day, for the next 7 days or other dates. For work to hand in use list_deadlines.',
  input: { ...rangeParams, course: courseParam.optional() },
  reads: ['calendar', 'feed'],
  spansArchive: ({ from }) => from !== undefined,

  async query(input, context) {
    const start = startOfDay(dayAt(context.now, context.zone), context.zone);
    const range = rangeOf(input, { start, defaultDays: 7 }, context);
    return { range, events: await findAppointments(context, range) };
  },

  covers: ({ range }) => ({ window: range }),

  render({ range, events }, context) {
    let shownDay;
    const lines: string[] = [];
    for (const event of events) {
      const day = dayOf(event.starts, context.zone);
      if (day !== shownDay) lines.push('', `## ${dayText((shownDay = day), context)}`);
      lines.push(`- ${appointmentText(event, context)}`);
    }
    return {
      lines,
      none: events.length === 0 ? `classes, exams or events ${rangeText(range, context)}` : undefined,
    };
  },
});

import { dayOf } from '../../model/when.ts';
import { findUnconfirmed, unconfirmedSection } from '../mentions.ts';
import { courseParam, rangeOf, rangeParams, rangeText } from '../parameters.ts';
import { findAppointments } from '../schedule.ts';
import { dayText } from '../text/dates.ts';
import { quoted } from '../text/quoting.ts';
import { count, joined, section, some } from '../text/words.ts';
import { workLine } from '../text/work.ts';
import { defineTool } from '../tool.ts';
import { findDeadlines } from '../work.ts';

const MOST_EXAMS = 6;

export const listDeadlines = defineTool({
  name: 'list_deadlines',
  title: 'Deadlines',
  description:
    'Work due in the next 14 days (or other dates) across all schools, and work still overdue, with submission state; and, apart, dates found only in announcements or syllabi. For exams and classes use get_schedule; for undated work, list_coursework.',
  input: { ...rangeParams, course: courseParam.optional() },
  reads: ['coursework', 'quizzes', 'discussions', 'feed', 'announcements'],
  spansArchive: ({ from }) => from !== undefined,

  async query(input, context) {
    const range = rangeOf(input, { start: context.now, defaultDays: 14 }, context);
    const deadlines = await findDeadlines(context, range, input.from === undefined);
    const exams = (await findAppointments(context, range, { examsOnly: true })).filter(
      ({ cancelled }) => !cancelled,
    );
    return { range, ...deadlines, exams, unconfirmed: await findUnconfirmed(context, range) };
  },

  covers: ({ range }) => ({ window: range }),

  render({ range, due, pastDue, older, hidden, exams, unconfirmed }, context) {
    const dates = rangeText(range, context);
    const lines = [
      ...section(
        'Past due',
        pastDue.map((work) => workLine(work, context)),
      ),
      ...section(
        `Due ${dates}`,
        due.map((work) => workLine(work, context)),
      ),
    ];
    if (older > 0)
      lines.push(
        `${count(older, 'older item')} not known to be handed in: list_coursework, state "missing".`,
      );
    if (hidden > 0) lines.push(`${count(hidden, 'item')} hidden by the student: list_coursework shows them.`);
    const sittings = exams.map(({ course, title, starts }) =>
      joined([dayText(dayOf(starts, context.zone), context), course, quoted(title)], ' '),
    );
    if (exams.length > 0)
      lines.push('', `Exams in these dates, in full in get_schedule: ${some(sittings, MOST_EXAMS)}.`);
    lines.push(...unconfirmedSection(unconfirmed, context));
    const listed = unconfirmed.length > 0 ? 'listed ' : '';
    return { lines, none: due.length + hidden === 0 ? `${listed}deadlines ${dates}` : undefined };
  },
});

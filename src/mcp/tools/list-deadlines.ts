import { courseParam, rangeOf, rangeParams, rangeText } from '../parameters.ts';
import { count, section } from '../text/words.ts';
import { workLine } from '../text/work.ts';
import { defineTool } from '../tool.ts';
import { findDeadlines } from '../work.ts';

export const listDeadlines = defineTool({
  name: 'list_deadlines',
  title: 'Deadlines',
  description:
    'Work due in the next 14 days (or other dates) across all schools, and work still overdue, with submission state. For exams and classes use get_schedule; for undated work, list_coursework.',
  input: { ...rangeParams, course: courseParam.optional() },
  reads: ['coursework', 'quizzes', 'discussions', 'feed'],
  spansArchive: ({ from }) => from !== undefined,

  async query(input, context) {
    const range = rangeOf(input, { start: context.now, defaultDays: 14 }, context);
    return { range, ...(await findDeadlines(context, range, input.from === undefined)) };
  },

  covers: ({ range }) => ({ window: range }),

  render({ range, due, pastDue, older, hidden }, context) {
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
    return { lines, none: due.length + hidden === 0 ? `deadlines ${dates}` : undefined };
  },
});

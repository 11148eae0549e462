import * as z from 'zod';
import { deadlineOf, isSettled } from '../../model/deadline.ts';
import { namesExam } from '../../model/exam.ts';
import { type Mark, WORK_KINDS } from '../../model/item.ts';
import { entriesOfKinds, type Entry } from '../../store/queries/entries.ts';
import { gradesOfWork, gradeText } from '../grades.ts';
import { leftOutLines } from '../left-out.ts';
import { archivedParam, courseParam } from '../parameters.ts';
import { workLine } from '../text/work.ts';
import { defineTool } from '../tool.ts';
import { soonestFirst, withMark, type Work, workOf } from '../work.ts';

interface Coursework extends Work {
  grade?: Mark;
  hidden?: true;
}

const STATES = ['open', 'missing', 'submitted', 'graded', 'undated'] as const;

const FILTERS: Record<(typeof STATES)[number], (work: Coursework) => boolean> = {
  open: ({ standing }) => ['to-do', 'unknown', 'overdue'].includes(standing),
  missing: ({ standing }) => ['overdue', 'missed', 'past-due-unknown'].includes(standing),
  submitted: ({ standing }) => standing === 'submitted',
  graded: ({ standing, grade }) => standing === 'graded' || grade?.state === 'graded',
  undated: ({ deadline }) => !deadline,
};

export const listCoursework = defineTool({
  name: 'list_coursework',
  title: 'Coursework',
  description:
    'All assignments, quizzes and graded discussions of the term, with due date, share of the grade, submission state and mark. Finds missing or undated work. For the coming days use list_deadlines.',
  input: {
    course: courseParam.optional(),
    state: z.enum(STATES).optional().describe('submitted means not yet graded'),
    archived: archivedParam,
  },
  reads: ['coursework', 'quizzes', 'discussions', 'feed', 'grades'],

  async query({ state }, context) {
    const { gradeOf, shareOf } = await gradesOfWork(context.db, context.selection);
    // A discussion is work only when something hangs on it.
    const isSet = (entry: Entry): boolean =>
      entry.item.kind !== 'discussion' ||
      Boolean(deadlineOf(entry.item) ?? entry.item.points ?? gradeOf(entry));
    const all = (await entriesOfKinds(context.db, context.selection, WORK_KINDS))
      .filter(isSet)
      .map((entry): Coursework => {
        const grade = gradeOf(entry)?.item.mark;
        const hidden = entry.tick === 'hidden' || undefined;
        return Object.assign(withMark(workOf(entry, context), grade), {
          share: shareOf(entry),
          grade,
          hidden,
        });
      });
    return { state, work: soonestFirst(state ? all.filter(FILTERS[state]) : all, context.zone) };
  },

  render({ state, work }, context) {
    const lines = work.map((each) => {
      const hasMark = each.grade && ['graded', 'hidden'].includes(each.grade.state);
      const mayBeScheduled = !each.deadline && !isSettled(each.standing) && namesExam(each.title);
      return workLine(
        each,
        context,
        hasMark ? `mark ${gradeText(each.grade)}` : undefined,
        each.hidden && 'hidden',
        mayBeScheduled ? 'get_schedule may have its date' : undefined,
      );
    });
    return {
      lines: [...(work.length > 0 ? ['', ...lines] : []), ...leftOutLines(context)],
      none: work.length === 0 ? `${state ? `${state} ` : ''}coursework` : undefined,
    };
  },
});

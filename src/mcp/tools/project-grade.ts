import * as z from 'zod';
import { reportedTotal, schemeOf } from '../../model/grades/scheme.ts';
import { itemRef } from '../../model/ref.ts';
import { UsageError } from '../../model/user-error.ts';
import { planOf } from '../grade-plan/plan.ts';
import { planLines, refusalLines } from '../grade-plan/text.ts';
import { assumedScores, namesIn, reweighted, targetOf } from '../grade-plan/wishes.ts';
import { gradebookEntries, gradeRowOf } from '../grades.ts';
import { courseParam } from '../parameters.ts';
import { defineTool } from '../tool.ts';

const workParam = z.string().max(300);
/** Models send 80 as often as "80". */
const figureParam = z.coerce.string().max(40);

export const projectGrade = defineTool({
  name: 'project_grade',
  title: 'Plan a grade',
  description:
    "What is needed on the remaining work for a target grade, and what-if results, with the arithmetic. Honours weights and drop rules, and checks itself against the school's total.",
  input: {
    course: courseParam.trim().min(1),
    target: figureParam.optional().describe('Percent or letter: "80", "B+"'),
    on: workParam.optional().describe('The work to solve the target for; default the largest'),
    assume: z
      .array(z.object({ work: workParam, score: figureParam }))
      .max(200)
      .optional()
      .describe('What-ifs. work: ref or title of work or a group. score: "15/20" or "75%"'),
    weights: z
      .array(z.object({ work: workParam, percent: z.number().min(0).max(100) }))
      .max(50)
      .optional()
      .describe('Group weights from the syllabus, where the school hides them'),
  },
  reads: ['grades'],

  async query({ target, on, assume = [], weights = [] }, context) {
    if (on && !target)
      throw new UsageError('`on` names the work on which to reach a target, so give `target` too.');
    const entries = await gradebookEntries(context.db, context.selection);
    const rows = entries.map(gradeRowOf);
    const refs = new Map(entries.map(({ key, id }) => [key, itemRef(id)]));
    const isReweighted = weights.length > 0;
    const scheme = schemeOf(isReweighted ? reweighted(rows, weights, refs) : rows);
    if ('refused' in scheme) return scheme;

    const names = namesIn(scheme, refs, context);
    const wish = {
      assumed: await assumedScores(assume, names),
      target: target ? targetOf(target, scheme) : undefined,
      on: on ? await names.find(on) : undefined,
    };
    return { ...planOf(scheme, wish, names), reported: reportedTotal(rows), isReweighted };
  },

  render(result) {
    if (!('refused' in result)) return { lines: planLines(result) };
    return result.refused === 'no-grades'
      ? { lines: [], none: 'gradebook with numeric marks' }
      : { lines: refusalLines(result) };
  },
});

import type { Mark } from '../../model/item.ts';
import { numberText } from '../../model/mark.ts';
import { courseRef } from '../../model/ref.ts';
import type { Entry } from '../../store/queries/entries.ts';
import { type Context, headed, type Heading } from '../context.ts';
import { titleOf } from '../course-match.ts';
import { gradebookEntries, gradeText } from '../grades.ts';
import { leftOutLines } from '../left-out.ts';
import { archivedParam, courseParam } from '../parameters.ts';
import { excerpt, factText, quoted } from '../text/quoting.ts';
import { joined, section } from '../text/words.ts';
import { defineTool } from '../tool.ts';

interface Row extends Heading {
  mark?: Mark;
  facts?: Record<string, string>;
  feedback?: string;
  /** The rows of a group. */
  rows: Row[];
}

const FEEDBACK_LENGTH = 200;
const DEEPEST_GROUP = 6;

export const getGrades = defineTool({
  name: 'get_grades',
  title: 'Grades',
  description:
    'Released marks with weights, feedback and course totals; CGPA, credits and term history where a school has them. With course, ungraded work too. For what-ifs use project_grade.',
  input: { course: courseParam.optional(), archived: archivedParam },
  reads: ['grades'],

  async query(_input, context) {
    const { db, selection, courses, accounts } = context;
    const entries = await gradebookEntries(db, selection, { withOpening: true });
    const bookOf = (isOwn: (entry: Entry) => boolean): Row[] => gradebook(entries.filter(isOwn), context);
    return {
      courses: courses.map(({ id, info: { code, name, term } }) => ({
        ref: courseRef(id),
        code,
        name,
        term,
        rows: bookOf(({ course_id }) => course_id === id),
      })),
      transcripts: accounts
        .map(({ id, name }) => ({
          account: name,
          rows: bookOf(({ course_id, account_id }) => course_id === null && account_id === id),
        }))
        .filter(({ rows }) => rows.length > 0),
    };
  },

  render({ courses, transcripts }, context) {
    const linesOf = (rows: Row[]): string[] => rowLines(rows, context.chosen !== undefined, '');
    const lines = [
      ...courses.flatMap((course) => section(titleOf(course), linesOf(course.rows))),
      ...transcripts.flatMap(({ account, rows }) => section(`Overall at ${account}`, linesOf(rows))),
    ];
    return { lines: [...lines, ...leftOutLines(context)], none: lines.length === 0 ? 'grades' : undefined };
  },
});

/** Totals first, then each group with its rows. */
function gradebook(entries: Entry[], context: Context): Row[] {
  const groups = new Set(entries.filter(({ item }) => item.kind === 'grade-group').map(({ key }) => key));
  const groupOf = ({ item, key }: Entry): string | undefined =>
    item.mark?.group !== key && groups.has(item.mark?.group ?? '') ? item.mark?.group : undefined;
  const rowsIn = (group: string | undefined, depth: number): Row[] =>
    entries
      .filter((entry) => groupOf(entry) === group)
      .map((entry) =>
        headed(entry, context, {
          mark: entry.item.mark,
          facts: entry.item.facts,
          feedback: entry.item.body,
          rows: groups.has(entry.key) && depth < DEEPEST_GROUP ? rowsIn(entry.key, depth + 1) : [],
        }),
      );
  return rowsIn(undefined, 0).sort(
    (a, b) => Number(b.kind === 'grade-total') - Number(a.kind === 'grade-total'),
  );
}

function rowLines(rows: Row[], withUngraded: boolean, indent: string): string[] {
  const isShown = ({ kind, mark }: Row): boolean =>
    withUngraded || kind !== 'grade' || mark?.state !== 'ungraded';
  const lines = rows
    .filter(isShown)
    .flatMap((row) => [
      `${indent}- ${rowText(row, indent !== '')}`,
      ...(row.feedback ? [`${indent}  ${excerpt(row.feedback, FEEDBACK_LENGTH)}`] : []),
      ...rowLines(row.rows, withUngraded, `${indent}  `),
    ]);
  const ungraded = rows.filter((row) => !isShown(row)).length;
  return ungraded > 0 ? [...lines, `${indent}- ${ungraded} not graded yet`] : lines;
}

function rowText({ kind, title, ref, mark, facts = {}, course }: Row, isInGroup: boolean): string {
  const isTotal = kind !== 'grade';
  const { state, weight, outOf, bonus, omitted, drop } = mark ?? {};
  const hasValue =
    kind === 'grade' || state === 'graded' || state === 'hidden' || (kind === 'grade-total' && course);
  return joined([
    joined([`${quoted(title)} [${ref}]`, hasValue && gradeText(mark, { isTotal })], ': '),
    kind === 'grade' && state !== 'graded' && outOf ? `out of ${numberText(outOf)}` : undefined,
    weight !== undefined &&
      `weight ${numberText(weight)}%${isInGroup ? ' of its group' : ''}${mark?.weightInferred ? ' (inferred)' : ''}`,
    drop?.lowest ? `drops the lowest ${drop.lowest}` : undefined,
    drop?.highest ? `drops the highest ${drop.highest}` : undefined,
    bonus && 'bonus',
    omitted && 'does not count',
    ...Object.entries(facts).map(factText),
  ]);
}

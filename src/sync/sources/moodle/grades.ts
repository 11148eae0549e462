import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Mark, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { attempt } from '../../source-error.ts';
import { parseOne } from '../../wire.ts';
import { activityKey } from './activity.ts';
import type { Run } from './catalogue.ts';
import { categoriesOf, type Category } from './categories.ts';
import { unlessClosed } from './reading.ts';
import { markdown, plain } from './text.ts';
import { overviewSchema, type GradeRow } from './wire/grades.ts';

const BARE_NUMBER = /^-?[\d.,]+$/;

const totalKey = (course: string | number): ItemKey => `total:${course}`;
const groupKey = (id: number): ItemKey => `grade-group:${id}`;
/** A hidden column is absent, so an activity's grade is keyed by the activity, where it can still be placed. */
const workGradeKey = (cmid: number, column = 0): ItemKey => `grade:${activityKey(cmid)}:${column}`;

/** An activity that carries a mark. Below 0, `grade` names a scale. */
interface Marked {
  cmid: number;
  name: string;
  grade?: number;
}

export async function readGrades(run: Run, course: CourseInfo, scope: Scope): Promise<Listing<Observation>> {
  const { catalogue } = run;
  const [{ items: rows, problem }, known, modules, assignments, quizzes] = await Promise.all([
    catalogue.gradeRows(course),
    run.known(scope),
    attempt(() => catalogue.modules(course)),
    attempt(() => catalogue.assignments(course)),
    attempt(() => catalogue.quizzes(course)),
  ]);
  const categories = await categoriesOf(run, course, rows);
  const names = new Map(modules.value?.items.map(({ id, name }) => [id, plain(name)]));
  const marked: Marked[] = [
    ...(assignments.value?.items ?? []),
    ...(quizzes.value?.items ?? []).map((quiz) => ({ ...quiz, cmid: quiz.coursemodule })),
  ].filter(({ grade }) => grade);
  const url = `${run.root}/grade/report/user/index.php?id=${course.key}`;
  const groupOf = (id?: number): ItemKey | undefined =>
    categories.items.flatMap((category) => (category.id === id ? groupKey(category.id) : []))[0];

  const columns = rows.filter((row) => !isSum(row) && (row.gradeformatted !== '' || row.feedback !== ''));
  const grades = columns.map((row): Observation => {
    const { cmid, itemnumber } = row;
    const key = cmid ? workGradeKey(cmid, itemnumber) : `grade:${row.id}`;
    // Column names pass through no filter, so an activity's only column takes the activity's name.
    const isOnlyColumn = cmid && columns.filter((each) => each.cmid === cmid).length === 1;
    const name = isOnlyColumn ? (names.get(cmid) ?? known.get(key)?.title) : undefined;
    const onScale = isScale(row) || marked.some((work) => work.cmid === cmid && (work.grade ?? 0) < 0);
    return {
      key,
      kind: 'grade',
      title: name ?? plain(row.itemname, run.service.info.lang),
      url,
      body: markdown(row.feedback, url),
      position: rows.indexOf(row),
      mark: {
        ...markOf(row, onScale),
        gradedAt: row.graderaw === undefined ? undefined : row.gradedategraded,
        work: cmid ? activityKey(cmid) : undefined,
        group: groupOf(row.categoryid),
      },
    };
  });

  const hidden = marked
    .filter(({ cmid }) => !problem && !rows.some((row) => row.cmid === cmid))
    .map(({ cmid, name, grade = 0 }): Observation => {
      const key = workGradeKey(cmid);
      const { position, mark } = known.get(key) ?? {};
      const outOf = grade > 0 ? grade : undefined;
      return {
        key,
        kind: 'grade',
        title: plain(name),
        url,
        body: '',
        position,
        mark: { state: 'hidden', outOf, work: activityKey(cmid), group: mark?.group },
      };
    });

  const groups = categories.items.map((category): Observation => ({
    key: groupKey(category.id),
    kind: 'grade-group',
    title: category.name,
    position: rows.findIndex((row) => row === sumOf(rows, category)),
    mark: {
      ...sumMark(
        sumOf(rows, category),
        rows.filter(({ categoryid }) => categoryid === category.id),
      ),
      group: groupOf(category.parent),
      weight: weightOf(category, categories.items, rows),
    },
  }));

  const totalRow = rows.find(({ itemtype }) => itemtype === 'course');
  const total: Observation = {
    key: totalKey(course.key),
    kind: 'grade-total',
    title: 'Course total',
    url,
    body: markdown(totalRow?.feedback ?? '', url),
    mark: sumMark(totalRow, rows),
  };
  // Without the lists of work, a hidden grade cannot be told from a deleted one.
  const doubts = [assignments, quizzes].map((list) => unlessClosed(list.problem));
  const items = [...grades, ...hidden, ...groups];
  return listingOf(items.length > 0 || totalRow ? [...items, total] : [], [
    problem,
    categories.problem,
    ...doubts,
  ]);
}

const isSum = ({ itemtype }: GradeRow): boolean => itemtype === 'category' || itemtype === 'course';

const sumOf = (rows: GradeRow[], { id }: Category): GradeRow | undefined =>
  rows.find(({ itemtype, iteminstance }) => itemtype === 'category' && iteminstance === id);

/** The report leaves `scaleid` empty even for a scale, which shows by counting from 1 and ranging over words. */
function isScale({ scaleid, grademin, rangeformatted }: GradeRow): boolean {
  return Boolean(scaleid) || (grademin === 1 && /\p{L}/u.test(plain(rangeformatted)));
}

/** On a scale the raw grade is only a position, and must not pass for points. */
function markOf({ graderaw, gradeformatted, grademax }: GradeRow, onScale: boolean): Mark {
  const outOf = onScale ? undefined : grademax;
  if (graderaw === undefined)
    return { state: typeof gradeformatted === 'string' ? 'ungraded' : 'hidden', outOf };
  const display = plain(gradeformatted ?? '');
  if (onScale) return { state: 'graded', display };
  return {
    state: 'graded',
    score: graderaw,
    outOf,
    display: display === '' || BARE_NUMBER.test(display) ? undefined : display,
  };
}

/** A hidden grade blanks the sums above it. Such a sum keeps its date, or has marks below it. */
function sumMark(row: GradeRow | undefined, parts: GradeRow[]): Mark {
  if (!row) return { state: 'hidden' };
  const mark = markOf(row, isScale(row));
  // A total with no maximum would be read as a percentage.
  if (mark.state === 'graded')
    return mark.outOf ? mark : { state: 'graded', display: plain(row.gradeformatted ?? '') };
  const isBlanked = row.gradedategraded !== undefined || parts.some(({ graderaw }) => graderaw !== undefined);
  return { state: isBlanked ? 'hidden' : mark.state };
}

/**
 * Moodle gives today's shares, which are the syllabus's weights only once every category has a grade.
 * While a hidden grade blanks one category, it drops the share of another, which is then what remains.
 */
function weightOf(category: Category, categories: Category[], rows: GradeRow[]): number | undefined {
  const sums = categories
    .filter(({ parent }) => parent === category.parent)
    .map((sibling) => sumOf(rows, sibling));
  const hasLooseColumn = rows.some(
    ({ categoryid, gradeformatted }) => categoryid === category.parent && gradeformatted !== '',
  );
  const states = sums.map((row) => row && sumMark(row, []).state);
  if (hasLooseColumn || states.some((state) => state !== 'graded' && state !== 'hidden')) return undefined;
  const shares = sums.flatMap((row) => row?.weightraw ?? []);
  const isOnlyOneMissing =
    states.includes('hidden') && shares.length > 0 && shares.length === sums.length - 1;
  const rest = isOnlyOneMissing ? shares.reduce((left, share) => left - share, 1) : undefined;
  const share = sumOf(rows, category)?.weightraw ?? rest;
  return share === undefined ? undefined : Number((share * 100).toFixed(3));
}

/** Final grades of ended courses, whose gradebooks may be read no more. The overview gives no maximum. */
export async function readFinalGrades({ service }: Run, ended: string[]): Promise<Listing<Observation>> {
  if (ended.length === 0) return listingOf([]);
  const { grades } = parseOne(
    overviewSchema,
    await service.call('gradereport_overview_get_course_grades'),
    'the grade overview',
  );
  const totals = grades
    .filter(({ courseid, rawgrade }) => rawgrade !== '' && ended.includes(String(courseid)))
    .map(({ courseid, grade }): Observation => ({
      key: totalKey(courseid),
      course: String(courseid),
      kind: 'grade-total',
      origin: 'link',
      title: 'Course total',
      mark: { state: 'graded', display: plain(grade) },
    }));
  return listingOf(totals);
}

import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Mark, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { unlessClosed } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import { parseOne } from '../../wire.ts';
import { activityKey } from './activity.ts';
import type { Run } from './catalogue.ts';
import { categoriesOf, type Category } from './categories.ts';
import { carriesMark, isScale, isSum, markOf, sumMark, sumOf } from './marks.ts';
import { markdown, plain } from './text.ts';
import { addsPoints, equalWeightIn, weightOf } from './weights.ts';
import { overviewSchema, type GradeRow } from './wire/grades.ts';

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

/** One course's gradebook, with what the other lists add to it. */
interface Gradebook {
  rows: GradeRow[];
  categories: Category[];
  marked: Marked[];
  /** Activities' names by course module. */
  names: Map<number, string>;
  known: Map<ItemKey, Observation>;
  url: string;
  language: string;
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
  const book: Gradebook = {
    rows,
    known,
    categories: categories.items,
    marked: [
      ...(assignments.value?.items ?? []),
      ...(quizzes.value?.items ?? []).map((quiz) => ({ ...quiz, cmid: quiz.coursemodule })),
    ].filter(({ grade }) => grade),
    names: new Map(modules.value?.items.map(({ id, name }) => [id, plain(name)])),
    url: `${run.root}/grade/report/user/index.php?id=${course.key}`,
    language: run.service.info.lang,
  };
  const items = [...columnsOf(book), ...(problem ? [] : hiddenColumnsOf(book)), ...groupsOf(book)];
  if (rows.length + items.length > 0) items.push(totalOf(book, course));
  // Without the lists of work, a hidden grade cannot be told from a deleted one.
  return listingOf(items, [
    problem,
    categories.problem,
    unlessClosed(assignments.problem),
    unlessClosed(quizzes.problem),
  ]);
}

function groupOf({ categories }: Gradebook, id: number | undefined): ItemKey | undefined {
  const category = categories.find((each) => each.id === id);
  return category && groupKey(category.id);
}

function columnsOf(book: Gradebook): Observation[] {
  const { rows, categories, marked, names, known, url } = book;
  const weights = new Map<number | undefined, number | undefined>(
    categories.map((each) => [each.id, equalWeightIn(each, categories, rows)]),
  );
  const columns = rows.filter((row) => carriesMark(row) || (!isSum(row) && row.feedback !== ''));
  return columns.map((row) => {
    const { cmid, itemnumber } = row;
    const key = cmid ? workGradeKey(cmid, itemnumber) : `grade:${row.id}`;
    // Column names pass through no filter, so an activity's only column takes the activity's name.
    const isOnlyColumn = cmid && columns.filter((each) => each.cmid === cmid).length === 1;
    const name = isOnlyColumn ? (names.get(cmid) ?? known.get(key)?.title) : undefined;
    const onScale = isScale(row) || marked.some((work) => work.cmid === cmid && (work.grade ?? 0) < 0);
    return {
      key,
      kind: 'grade',
      title: name ?? plain(row.itemname, book.language),
      url,
      body: markdown(row.feedback, url),
      position: rows.indexOf(row),
      mark: {
        ...markOf(row, onScale),
        gradedAt: row.graderaw === undefined ? undefined : row.gradedategraded,
        work: cmid ? activityKey(cmid) : undefined,
        group: groupOf(book, row.categoryid),
        weight: carriesMark(row) ? weights.get(row.categoryid) : undefined,
      },
    };
  });
}

/** A hidden column shows only by its absence: the work carries a mark, and the gradebook has no row for it. */
function hiddenColumnsOf({ rows, marked, known, url }: Gradebook): Observation[] {
  return marked
    .filter(({ cmid }) => !rows.some((row) => row.cmid === cmid))
    .map(({ cmid, name, grade = 0 }) => {
      const key = workGradeKey(cmid);
      const before = known.get(key);
      const mark: Mark = {
        state: 'hidden',
        outOf: grade > 0 ? grade : undefined,
        work: activityKey(cmid),
        group: before?.mark?.group,
      };
      return { key, kind: 'grade', title: plain(name), url, body: '', position: before?.position, mark };
    });
}

function groupsOf(book: Gradebook): Observation[] {
  const { rows, categories } = book;
  return categories.map((category) => {
    const sum = sumOf(rows, category.id);
    const parts = rows.filter(({ categoryid }) => categoryid === category.id);
    const isClear = addsPoints(sum, parts, category.rule) || equalWeightIn(category, categories, rows);
    const place = sum ?? parts[0];
    return {
      key: groupKey(category.id),
      kind: 'grade-group',
      title: category.name,
      position: place && rows.indexOf(place),
      mark: {
        ...sumMark(sum, parts),
        group: groupOf(book, category.parent),
        ...weightOf(category, categories, rows),
        ...(!isClear && { ruleUnknown: true }),
      },
    };
  });
}

function totalOf({ rows, categories, url }: Gradebook, course: CourseInfo): Observation {
  const row = rows.find(({ itemtype }) => itemtype === 'course');
  const body = markdown(row?.feedback ?? '', url);
  return {
    key: totalKey(course.key),
    kind: 'grade-total',
    title: 'Course total',
    url,
    body,
    mark: {
      ...sumMark(row, rows),
      ...(categories.length === 0 && !addsPoints(row, rows) && { ruleUnknown: true }),
    },
  };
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

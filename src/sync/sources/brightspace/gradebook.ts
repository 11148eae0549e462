import type { ItemKey, Mark, Observation } from '../../../model/item.ts';
import type { Course } from './course.ts';
import { markdownOf } from './prose.ts';
import type { Heading } from './tools.ts';
import type { Category, Column, GradeValue } from './wire/grades.ts';

/** By `GradeObjectType`. The last is undocumented: a category's subtotal, mixed in with the items. */
const VALUE_TYPES = { text: 4, calculated: 5, formula: 6, finalCalculated: 7, finalAdjusted: 8, category: 9 };

/** Words, and sums of other columns. */
const UNCOUNTED_VALUES = [VALUE_TYPES.text, VALUE_TYPES.calculated, VALUE_TYPES.formula];
const UNCOUNTED_COLUMNS = ['Text', 'Calculated', 'Formula'];

export interface Gradebook {
  values: GradeValue[];
  columns: Column[];
  categories: Category[];
  final?: GradeValue;
  workFor(id: string, column?: Column): Heading | undefined;
}

/** A zero is also what a teacher gives for work that never came. */
export function showsWork(score = 0): boolean {
  return score > 0;
}

export function gradebookRows(course: Course, book: Gradebook): Observation[] {
  const url = `${course.root}/d2l/lms/grades/my_grades/main.d2l?ou=${course.id}`;
  const isFinal = ({ GradeObjectType: type }: GradeValue): boolean =>
    type === VALUE_TYPES.finalCalculated || type === VALUE_TYPES.finalAdjusted;
  const values = new Map(
    book.values.filter((value) => !isFinal(value)).map((value) => [value.GradeObjectIdentifier, value]),
  );
  const categories = new Map(book.categories.map((each) => [each.Id, each]));
  const columns = new Map(
    [...book.columns, ...book.categories.flatMap(({ Grades }) => Grades)]
      .filter(
        ({ Id, IsHidden, GradeType = '' }) =>
          values.has(Id) || !(IsHidden === true || GradeType.startsWith('Final')),
      )
      .map((each) => [each.Id, each]),
  );
  const method = methodOf(book);
  const groupKey = (id: string): ItemKey => course.key('grade-group', id);
  const released = (value?: GradeValue): Pick<Observation, 'url' | 'body'> => ({
    url,
    body: markdownOf(course, value?.Comments),
  });

  function group(id: string): Observation {
    const [category, value] = [categories.get(id), values.get(id)];
    const { NumberOfLowestToDrop: lowest = 0, NumberOfHighestToDrop: highest = 0 } = category ?? {};
    const mark: Mark = {
      ...markOf(value),
      weight: category?.Weight,
      omitted: category?.ExcludeFromFinalGrade === true || undefined,
      drop: lowest + highest > 0 ? { lowest, highest } : undefined,
    };
    const row = { key: groupKey(id), ...released(value) };
    if (category) return { ...row, kind: 'grade-group', title: category.Name, mark };
    // Its items cannot be told from the others, so it must not be counted beside them.
    const name = value?.GradeObjectName ?? columns.get(id)?.Name ?? 'Category';
    return { ...row, kind: 'grade', title: `${name} (subtotal)`, mark: { ...mark, omitted: true } };
  }

  function grade(id: string): Observation[] {
    const [column, value] = [columns.get(id), values.get(id)];
    const work = book.workFor(id, column);
    const omitted =
      column?.ExcludeFromFinalGradeCalculation === true ||
      UNCOUNTED_COLUMNS.includes(column?.GradeType ?? '') ||
      UNCOUNTED_VALUES.includes(value?.GradeObjectType ?? 0);
    const mark: Mark = {
      ...markOf(value),
      outOf: value?.PointsDenominator ?? column?.MaxPoints,
      work: work?.key,
      group:
        column?.CategoryId && categories.has(column.CategoryId) ? groupKey(column.CategoryId) : undefined,
      weight: weightOf(column, value),
      bonus: column?.IsBonus === true || undefined,
      omitted: omitted || undefined,
    };
    const row: Observation = {
      key: course.key('grade', id),
      kind: 'grade',
      title: value?.GradeObjectName ?? column?.Name ?? '',
      ...released(value),
      mark,
    };
    // For a quiz or a discussion, a grade is the only sign that it was done.
    return work && showsWork(mark.score)
      ? [row, { ...work, origin: 'link', submission: { state: 'graded' } }]
      : [row];
  }

  function weightOf(column?: Column, value?: GradeValue): number | undefined {
    // A gradebook of points still sends weights, which mean nothing.
    if (method !== 'weighted') return undefined;
    // A column's weight is a share of its category, and a value's is a share of the course.
    const isInUnknownCategory =
      !column || (Number(column.CategoryId ?? 0) > 0 && !categories.has(column.CategoryId ?? ''));
    return isInUnknownCategory ? value?.WeightedDenominator : column.Weight;
  }

  const ids = [...new Set([...categories.keys(), ...columns.keys(), ...values.keys()])];
  const isGroup = (id: string): boolean =>
    categories.has(id) ||
    values.get(id)?.GradeObjectType === VALUE_TYPES.category ||
    columns.get(id)?.GradeType === 'Category';
  const final = book.final ?? book.values.findLast(isFinal);
  const total: Observation = {
    key: course.key('grade-total', 'final'),
    kind: 'grade-total',
    title: 'Final grade',
    ...released(final),
    mark: totalOf(final, method),
  };
  const rows = ids.flatMap((id) => (isGroup(id) ? group(id) : grade(id)));
  return [...rows.map((row, position) => (row.mark ? { ...row, position } : row)), total];
}

/** The setup is closed to students, but only a weighted gradebook has weighted values or weighted categories. */
function methodOf({ values, categories }: Gradebook): Mark['method'] {
  const isWeighted =
    categories.some(({ Weight }) => Weight !== undefined) ||
    values.some(({ WeightedDenominator }) => WeightedDenominator !== undefined);
  if (isWeighted) return 'weighted';
  return categories.length > 0 || values.some(({ PointsDenominator }) => PointsDenominator !== undefined)
    ? 'points'
    : undefined;
}

/** A row with no grade yet may still display a dash, such as `- / 20` or `-%`. */
function wordsIn(displayed = ''): string | undefined {
  return /^\s*(-\s*(%|\/.*)?)?\s*$/.test(displayed) ? undefined : displayed;
}

function markOf(value?: GradeValue): Mark {
  const display = wordsIn(value?.DisplayedGrade);
  if (!value || (value.PointsNumerator === undefined && display === undefined)) return { state: 'ungraded' };
  return {
    state: 'graded',
    score: value.PointsNumerator,
    outOf: value.PointsDenominator,
    display,
    gradedAt: value.ReleasedDate ?? value.LastModified,
  };
}

function totalOf(final: GradeValue | undefined, method: Mark['method']): Mark {
  if (!final) return { state: 'hidden', method };
  const { WeightedNumerator, WeightedDenominator } = final;
  const inWeights = WeightedNumerator !== undefined && WeightedDenominator !== undefined;
  return {
    ...markOf(
      inWeights
        ? { ...final, PointsNumerator: WeightedNumerator, PointsDenominator: WeightedDenominator }
        : final,
    ),
    method,
  };
}

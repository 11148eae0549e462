import type { Category } from './categories.ts';
import { carriesMark, sumMark, sumOf } from './marks.ts';
import type { GradeRow } from './wire/grades.ts';

interface Weight {
  weight: number;
  weightInferred?: boolean;
}

const percent = (share: number): number => Number((share * 100).toFixed(3));

const pointsOf = (rows: (GradeRow | undefined)[]): number =>
  rows.reduce((total, row) => total + (row?.grademax ?? NaN), 0);

/**
 * Moodle gives today's shares, which are the syllabus's weights only once every category has a grade.
 * While a hidden grade blanks one category, it drops the share of another, which is then what remains.
 */
export function weightOf(category: Category, categories: Category[], rows: GradeRow[]): Weight | undefined {
  const sums = categories
    .filter(({ parent }) => parent === category.parent)
    .map((sibling) => sumOf(rows, sibling.id));
  const hasLooseColumn = rows.some(
    ({ categoryid, gradeformatted }) => categoryid === category.parent && gradeformatted !== '',
  );
  const states = sums.map((row) => row && sumMark(row, []).state);
  if (hasLooseColumn || states.some((state) => state !== 'graded' && state !== 'hidden')) return undefined;
  const shares = sums.flatMap((row) => row?.weightraw ?? []);
  const isOnlyOneMissing =
    states.includes('hidden') && shares.length > 0 && shares.length === sums.length - 1;
  const rest = isOnlyOneMissing ? shares.reduce((left, share) => left - share, 1) : undefined;
  const stated = sumOf(rows, category.id)?.weightraw;
  const share = stated ?? rest;
  if (share === undefined || followsPoints(sums)) return undefined;
  return { weight: percent(share), weightInferred: stated === undefined || undefined };
}

/** By default a category weighs the points marked in it so far, which moves with every grade. Other sums are out of 100. */
function followsPoints(sums: (GradeRow | undefined)[]): boolean {
  if (sums.every((row) => row?.grademax === 100)) return false;
  // A blanked sum's maximum leaves out the hidden work, so it cannot show that the weights are fixed.
  if (sums.some((row) => row?.graderaw === undefined)) return true;
  const points = pointsOf(sums);
  return !sums.some((row) => Math.abs((row?.weightraw ?? NaN) - (row?.grademax ?? NaN) / points) > 1e-4);
}

/** What each column of a category weighs, where it is a plain mean and no hidden grade shows that one is missing. */
export function equalWeightIn(
  category: Category,
  categories: Category[],
  rows: GradeRow[],
): number | undefined {
  const columns = rows.filter((row) => row.categoryid === category.id && carriesMark(row));
  const isWhole =
    sumMark(sumOf(rows, category.id), columns).state !== 'hidden' &&
    !categories.some(({ parent }) => parent === category.id);
  return category.rule === 'mean' && isWhole && columns.length > 0 ? percent(1 / columns.length) : undefined;
}

/** Whether a sum adds up points. Where Moodle has not said, it does if it is out of the points below it. */
export function addsPoints(sum: GradeRow | undefined, parts: GradeRow[], rule?: Category['rule']): boolean {
  const columns = parts.filter(carriesMark);
  if (columns.length < 2) return true;
  if (rule) return rule === 'points';
  const graded = columns.filter(({ graderaw }) => graderaw !== undefined);
  return [graded, columns].some((counted) => pointsOf(counted) === sum?.grademax);
}

import type { Mark } from '../../../model/item.ts';
import type { Category } from './categories.ts';
import { plain } from './text.ts';
import type { GradeRow } from './wire/grades.ts';

interface Weight {
  weight: number;
  weightInferred?: boolean;
}

const BARE_NUMBER = /^-?[\d.,]+$/;

export const isSum = ({ itemtype }: GradeRow): boolean => itemtype === 'category' || itemtype === 'course';

export const sumOf = (rows: GradeRow[], { id }: Category): GradeRow | undefined =>
  rows.find(({ itemtype, iteminstance }) => itemtype === 'category' && iteminstance === id);

/** The report leaves `scaleid` empty even for a scale, which shows by counting from 1 and ranging over words. */
export function isScale({ scaleid, grademin, rangeformatted }: GradeRow): boolean {
  return Boolean(scaleid) || (grademin === 1 && /\p{L}/u.test(plain(rangeformatted)));
}

/** On a scale the raw grade is only a position, and must not pass for points. */
export function markOf(
  { graderaw, gradeformatted, gradeishidden, grademax }: GradeRow,
  onScale: boolean,
): Mark {
  const outOf = onScale ? undefined : grademax;
  if (gradeishidden && graderaw === undefined) return { state: 'hidden', outOf };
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
export function sumMark(row: GradeRow | undefined, parts: GradeRow[]): Mark {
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
export function weightOf(category: Category, categories: Category[], rows: GradeRow[]): Weight | undefined {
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
  const stated = sumOf(rows, category)?.weightraw;
  const share = stated ?? rest;
  if (share === undefined || followsPoints(sums)) return undefined;
  return { weight: Number((share * 100).toFixed(3)), weightInferred: stated === undefined || undefined };
}

/** By default a category weighs the points marked in it so far, which moves with every grade. Other sums are out of 100. */
function followsPoints(sums: (GradeRow | undefined)[]): boolean {
  if (sums.every((row) => row?.grademax === 100)) return false;
  // A blanked sum's maximum leaves out the hidden work, so it cannot show that the weights are fixed.
  if (sums.some((row) => row?.graderaw === undefined)) return true;
  const points = sums.reduce((total, row) => total + (row?.grademax ?? NaN), 0);
  return !sums.some((row) => Math.abs((row?.weightraw ?? NaN) - (row?.grademax ?? NaN) / points) > 1e-4);
}

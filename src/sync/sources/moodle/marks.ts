import type { Mark } from '../../../model/item.ts';
import { plain } from './text.ts';
import type { GradeRow } from './wire/grades.ts';

const BARE_NUMBER = /^-?[\d.,]+$/;

export const isSum = ({ itemtype }: GradeRow): boolean => itemtype === 'category' || itemtype === 'course';

/** Work that carries no grade has a row too, with not even a dash in it. */
export const carriesMark = (row: GradeRow): boolean => !isSum(row) && row.gradeformatted !== '';

export const sumOf = (rows: GradeRow[], category: number): GradeRow | undefined =>
  rows.find(({ itemtype, iteminstance }) => itemtype === 'category' && iteminstance === category);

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

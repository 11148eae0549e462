import type { GradeRow } from '../model/grades/gradebook.ts';
import { gradeShares } from '../model/grades/shares.ts';
import type { Mark } from '../model/item.ts';
import { markText } from '../model/mark.ts';
import { entriesOfKinds, type Entry, type Selection } from '../store/queries/entries.ts';
import { remembered } from '../store/queries/snapshot.ts';
import type { Db } from '../store/tables.ts';
import { quoted } from './text/quoting.ts';

/** Absent, hidden and zero are three different things. */
export function gradeText(mark: Mark | undefined, { isTotal = false } = {}): string {
  if (mark?.state === 'hidden') return isTotal ? 'not shown by the school' : 'not released';
  const display =
    mark?.display && !/^[\p{L}\p{N} .,/%+-]{1,24}$/u.test(mark.display)
      ? quoted(mark.display)
      : mark?.display;
  return (mark && markText({ ...mark, display }, { isTotal })) ?? (isTotal ? 'none yet' : 'not graded');
}

/** Totals, groups and marks, in the school's order. */
export async function gradebookEntries(
  db: Db,
  selection: Selection,
  options?: { withOpening: boolean },
): Promise<Entry[]> {
  const entries = await entriesOfKinds(db, selection, ['grade-total', 'grade-group', 'grade'], options);
  return entries.sort((a, b) => (a.item.position ?? 0) - (b.item.position ?? 0));
}

export const gradeRowOf = ({ key, item }: Entry): GradeRow => ({ key, ...item });

/** What the gradebooks say of a piece of work. */
interface WorkGrades {
  gradeOf: (work: Entry) => Entry | undefined;
  /** The percent of its course's grade that it is worth, where the course's rules are known. */
  shareOf: (work: Entry) => number | undefined;
}

export const gradesOfWork = remembered(async (db, selection: Selection): Promise<WorkGrades> => {
  const entries = await gradebookEntries(db, selection);
  const grades = entries.filter(({ item }) => item.kind === 'grade');
  const byWork = new Map(grades.map((grade) => [`${grade.account_id} ${grade.item.mark?.work}`, grade]));
  const rowsOf = (id: number): GradeRow[] =>
    entries.filter(({ course_id }) => course_id === id).map(gradeRowOf);
  const shares = new Map(selection.courseIds.map((id) => [id, gradeShares(rowsOf(id))]));
  return {
    gradeOf: ({ account_id, key }) => byWork.get(`${account_id} ${key}`),
    shareOf: ({ course_id, key }) => shares.get(course_id ?? 0)?.get(key),
  };
}, 'lists');

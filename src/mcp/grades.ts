import type { Mark } from '../model/item.ts';
import { markText } from '../model/mark.ts';
import { entriesOfKinds, type Entry, type Selection } from '../store/queries/entries.ts';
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

/** Finds the gradebook's row for a piece of work. */
export async function gradesOfWork(
  db: Db,
  selection: Selection,
): Promise<(work: Entry) => Entry | undefined> {
  const grades = await entriesOfKinds(db, selection, ['grade']);
  const byWork = new Map(grades.map((grade) => [`${grade.account_id} ${grade.item.mark?.work}`, grade]));
  return ({ account_id, key }) => byWork.get(`${account_id} ${key}`);
}

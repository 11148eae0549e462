import { fieldChanges, type ValueChange } from '../../model/change.ts';
import { compare, summaryOf } from '../../model/comparison.ts';
import { goneTwin, rewordChange, wasTold } from '../../store/files/changes.ts';
import { contentOf } from '../../store/files/contents.ts';
import { itemById, rewriteItem, startVersion, type StoredItem } from '../../store/items.ts';
import { journal, journalPosition, retract } from '../../store/journal.ts';
import { passagesOf } from '../../store/search/passages.ts';
import type { Db } from '../../store/tables.ts';
import type { Run } from '../run.ts';

/** A change of bytes in the journal, which can be put into words once both versions have been read. */
export interface Replacement {
  changeId: number;
  change: ValueChange;
  before: string;
  after: string;
}

/** Gives the item these bytes. Its first bytes are no change. */
export async function recordBytes(
  db: Db,
  run: Run,
  itemId: number,
  sha256: string,
): Promise<Replacement | undefined> {
  const stored = await itemById(db, itemId);
  if (!stored || stored.sha256 === sha256) return undefined;
  const { id, account_id, course_id, sha256: before } = stored;
  if (before === null) {
    await rewriteItem(db, stored, { sha256 });
    await noticeRename(db, run, stored, sha256);
    return undefined;
  }
  // A file that was renamed and replaced at once gets one new version, which the rename has begun.
  const isBegun = stored.version > 1 && (await wasTold(db, run.id, id, 'changed'));
  if (!isBegun) await startVersion(db, stored, run.now);
  await rewriteItem(db, stored, { sha256 });
  const version = stored.version + (isBegun ? 0 : 1);
  const change: ValueChange = { field: 'bytes', before: String(version - 1), after: String(version) };
  await journal(db, run, { account_id, course_id, item_id: id, type: 'changed', fields: [change] });
  return { changeId: await journalPosition(db), change, before, after: sha256 };
}

/** Where a file is known by its path, a rename looks like one file going and another coming. */
async function noticeRename(db: Db, run: Run, stored: StoredItem, sha256: string): Promise<void> {
  const { id, account_id, course_id } = stored;
  const twinId = await goneTwin(db, run.id, { course_id, sha256 });
  const twin = twinId === undefined ? undefined : await itemById(db, twinId);
  if (!twin || !(await retract(db, run.id, id, 'added'))) return;
  await retract(db, run.id, twin.id, 'gone');
  const fields = fieldChanges(twin.item, stored.item, run);
  if (fields.length > 0)
    await journal(db, run, { account_id, course_id, item_id: id, type: 'changed', fields });
}

/** Says in the journal which pages changed. Of text that is not all there, nothing is said. */
export async function describeReplacement(db: Db, replacement: Replacement): Promise<void> {
  const { changeId, change, before, after } = replacement;
  for (const sha256 of [before, after]) {
    const content = await contentOf(db, sha256);
    if (!content?.reader || content.problem || content.scans_left > 0) return;
  }
  const summary = summaryOf(compare(await passagesOf(db, before), await passagesOf(db, after)));
  await rewordChange(db, changeId, [{ ...change, label: summary || 'no difference in the text' }]);
}

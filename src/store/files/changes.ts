import type { ChangeType, FieldChange } from '../../model/change.ts';
import { toJson } from '../json.ts';
import type { Db } from '../tables.ts';

export async function wasTold(db: Db, runId: number, itemId: number, type: ChangeType): Promise<boolean> {
  const told = await db
    .selectFrom('changes')
    .select('id')
    .where('item_id', '=', itemId)
    .where('run_id', '=', runId)
    .where('type', '=', type)
    .executeTakeFirst();
  return told !== undefined;
}

/** An item of the course with these bytes that this run found gone. */
export async function goneTwin(
  db: Db,
  runId: number,
  { course_id, sha256 }: { course_id: number | null; sha256: string },
): Promise<number | undefined> {
  const twin = await db
    .selectFrom('items')
    .innerJoin('changes', 'changes.item_id', 'items.id')
    .select('items.id')
    .where('sha256', '=', sha256)
    .where('items.course_id', 'is', course_id)
    .where('run_id', '=', runId)
    .where('type', '=', 'gone')
    .executeTakeFirst();
  return twin?.id;
}

export async function rewordChange(db: Db, id: number, fields: FieldChange[]): Promise<void> {
  await db
    .updateTable('changes')
    .set({ fields: toJson(fields) })
    .where('id', '=', id)
    .execute();
}

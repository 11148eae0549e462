import type { Selectable } from 'kysely';
import type { FieldChange } from '../../model/change.ts';
import type { Instant } from '../../model/when.ts';
import { fromJson } from '../json.ts';
import type { ChangesTable, Db } from '../tables.ts';

export type Change = Omit<Selectable<ChangesTable>, 'fields'> & { fields: FieldChange[] };

/** A place in the journal: after the change with this number, or from this time. */
export type Since = { position: number } | { at: Instant };

/** Oldest first. */
export async function changesSince(db: Db, since: Since, courseId?: number): Promise<Change[]> {
  const all = db.selectFrom('changes').selectAll();
  const recent = 'position' in since ? all.where('id', '>', since.position) : all.where('at', '>=', since.at);
  const rows = await (courseId === undefined ? recent : recent.where('course_id', '=', courseId)).execute();
  return rows.map((row) => ({ ...row, fields: fromJson(row.fields) })).sort((a, b) => a.id - b.id);
}

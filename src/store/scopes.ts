import type { Selectable, Updateable } from 'kysely';
import type { Resource } from '../model/listing.ts';
import type { Db, ScopesTable } from './tables.ts';

export type StoredScope = Selectable<ScopesTable>;
export type ScopeName = Pick<StoredScope, 'account_id' | 'course_id' | 'resource' | 'part'>;

export function scopesOf(db: Db, accountId: number): Promise<StoredScope[]> {
  return db.selectFrom('scopes').selectAll().where('account_id', '=', accountId).execute();
}

/** The live scopes of these courses, and those that span an account. */
export function scopesCovering(
  db: Db,
  courseIds: number[],
  resources: readonly Resource[],
): Promise<StoredScope[]> {
  return db
    .selectFrom('scopes')
    .selectAll()
    .where((where) => where.or([where('course_id', 'in', courseIds), where('course_id', 'is', null)]))
    .where('resource', 'in', resources)
    .where('retired', '=', 0)
    .execute();
}

export function insertScope(db: Db, name: ScopeName): Promise<StoredScope> {
  return db.insertInto('scopes').values(name).returningAll().executeTakeFirstOrThrow();
}

export async function updateScope(db: Db, id: number, fields: Updateable<ScopesTable>): Promise<void> {
  await db.updateTable('scopes').set(fields).where('id', '=', id).execute();
}

export async function baselinedCourses(db: Db, scopeId: number): Promise<Set<number>> {
  const rows = await db.selectFrom('baselines').select('course_id').where('scope_id', '=', scopeId).execute();
  return new Set(rows.map(({ course_id }) => course_id));
}

export async function saveBaseline(db: Db, scope_id: number, course_id: number): Promise<void> {
  await db.insertInto('baselines').values({ scope_id, course_id }).execute();
}

/** The live scopes that have seen the item. */
export function scopesOfItem(db: Db, itemId: number): Promise<StoredScope[]> {
  return db
    .selectFrom('scopes')
    .innerJoin('observations', 'observations.scope_id', 'scopes.id')
    .selectAll('scopes')
    .where('item_id', '=', itemId)
    .where('retired', '=', 0)
    .execute();
}

/** Whether the account's source has ever declared any of these resources. */
export async function offersAny(db: Db, accountId: number, resources: readonly Resource[]): Promise<boolean> {
  const query = db.selectFrom('scopes').select('id').where('account_id', '=', accountId);
  return (await query.where('resource', 'in', resources).limit(1).executeTakeFirst()) !== undefined;
}

import type { Instant } from '../../model/when.ts';
import { NOTES_ACCOUNT } from '../accounts.ts';
import { rewriteItem, type StoredItem, updateItem, type Version, versionsOf } from '../items.ts';
import { toJson } from '../json.ts';
import type { Db } from '../tables.ts';

export interface Note extends Pick<
  StoredItem,
  'id' | 'key' | 'course_id' | 'title' | 'sha256' | 'version' | 'version_at'
> {
  size: number;
}

export async function openNotesAccount(db: Db, now: Instant): Promise<void> {
  // No school's account can have a name with a space in it.
  const account = { id: NOTES_ACCOUNT, name: 'imported notes', source: 'import', root: '', user_id: '' };
  await db
    .insertInto('accounts')
    .orIgnore()
    .values({ ...account, added_at: now })
    .execute();
}

export function allNotes(db: Db, { sha256 }: { sha256?: string } = {}): Promise<Note[]> {
  return db
    .selectFrom('items')
    .innerJoin('contents', 'contents.sha256', 'items.sha256')
    .select(['id', 'key', 'course_id', 'title', 'items.sha256', 'version', 'version_at', 'size'])
    .where('account_id', '=', NOTES_ACCOUNT)
    .$if(sha256 !== undefined, (query) => query.where('items.sha256', '=', sha256 ?? ''))
    .orderBy('id')
    .execute();
}

/** Files a version by its date, so that an older snapshot never hides a newer one. Gives its number. */
export async function addVersion(
  db: Db,
  stored: StoredItem,
  added: Omit<Version, 'version'>,
): Promise<number> {
  const versions = [...(await versionsOf(db, stored)), added].sort((a, b) => a.version_at - b.version_at);
  const rows = versions.slice(0, -1).map(({ version_at, sha256, item }, index) => ({
    item_id: stored.id,
    version: index + 1,
    version_at,
    sha256,
    item: toJson(item),
  }));
  await db.replaceInto('versions').values(rows).execute();
  const newest = versions.at(-1) ?? added;
  await updateItem(db, stored.id, { version: versions.length, version_at: newest.version_at });
  await rewriteItem(db, stored, newest);
  return versions.indexOf(added) + 1;
}

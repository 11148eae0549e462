import type { Selectable } from 'kysely';
import type { FileInfo } from '../../model/item.ts';
import { fromJson, toJson } from '../json.ts';
import type { Db } from '../tables.ts';
import type { DownloadsTable, Served } from './tables.ts';

export type LastDownload = Omit<Selectable<DownloadsTable>, 'served'> & { served: Served };

/** A file that the school lists and lets the student open. */
export interface ListedFile {
  id: number;
  key: string;
  course_id: number | null;
  file: FileInfo & { handle: Record<string, string> };
  /** The bytes that the item has now. */
  held?: { sha256: string; size: number };
  last?: LastDownload;
}

const parsed = (row: Selectable<DownloadsTable>): LastDownload => ({ ...row, served: fromJson(row.served) });

export async function listedFiles(db: Db, accountId: number): Promise<ListedFile[]> {
  const rows = await db
    .selectFrom('items')
    .leftJoin('contents', 'contents.sha256', 'items.sha256')
    .select(['id', 'key', 'course_id', 'data', 'items.sha256', 'size'])
    .where('account_id', '=', accountId)
    .where('kind', '=', 'file')
    .where('gone_at', 'is', null)
    .orderBy('id')
    .execute();
  const downloads = await db.selectFrom('downloads').selectAll().execute();
  const lastOf = new Map(downloads.map((row) => [row.item_id, parsed(row)]));
  return rows.flatMap(({ id, key, course_id, data, sha256, size }) => {
    const { file, locked } = fromJson(data);
    if (locked || !file?.handle) return [];
    const held = sha256 === null || size === null ? undefined : { sha256, size };
    return { id, key, course_id, file: { ...file, handle: file.handle }, held, last: lastOf.get(id) };
  });
}

export async function lastDownloadOf(db: Db, itemId: number): Promise<LastDownload | undefined> {
  const row = await db.selectFrom('downloads').selectAll().where('item_id', '=', itemId).executeTakeFirst();
  return row && parsed(row);
}

export async function saveDownload(db: Db, download: LastDownload): Promise<void> {
  await db
    .replaceInto('downloads')
    .values({ ...download, served: toJson(download.served) })
    .execute();
}

/** The names that the items' files came under. */
export async function servedNames(db: Db): Promise<Map<number, string | undefined>> {
  const rows = await db.selectFrom('downloads').select(['item_id', 'served']).execute();
  return new Map(rows.map(({ item_id, served }) => [item_id, fromJson(served).name]));
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openForWriting } from '../../src/store/open.ts';
import { indexItem, savePassages } from '../../src/store/search/passages.ts';

export const CURRENT = 1;
export const ARCHIVED = 2;

/** A real store with two courses, filled without a school. */
export async function newSearchStore() {
  const home = mkdtempSync(join(tmpdir(), 'coursepack-search-'));
  const db = await openForWriting(home, { create: true });
  const account = { name: 'school', source: 'test', root: 'https://example.edu', user_id: '1', added_at: 0 };
  await db.insertInto('accounts').values(account).execute();
  for (const status of ['current', 'archived']) {
    const info = JSON.stringify({ key: status, name: status });
    await db
      .insertInto('courses')
      .values({ account_id: 1, key: status, info, status, followed: 1, first_seen_at: 0 })
      .execute();
  }
  let count = 0;

  async function add(item, { course = CURRENT, sha256 = null, gone = false } = {}) {
    const id = ++count;
    const { kind, title } = item;
    const row = {
      id,
      kind,
      title,
      sha256,
      account_id: 1,
      course_id: course,
      key: String(id),
      gone_at: gone ? 1 : null,
    };
    await db
      .insertInto('items')
      .values({ ...row, hash: '', version_at: 0, first_seen_at: 0, data: '{}' })
      .execute();
    await indexItem(db, { id, item, sha256 });
    return id;
  }

  return {
    db,
    home,
    add,
    async addFile(title, passages, options) {
      await savePassages(db, title, passages);
      return add({ kind: 'file', title }, { sha256: title, ...options });
    },
    async close() {
      await db.destroy();
      rmSync(home, { recursive: true });
    },
  };
}

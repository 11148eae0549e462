import Database from 'better-sqlite3';
import { expect } from 'vitest';
import { storePath } from '../../src/store/home.ts';

/** SQLite's own checks of pages and references, and FTS5's of the search index, which throws. */
export function expectSoundStore(home) {
  const database = new Database(storePath(home), { fileMustExist: true });
  try {
    expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
    expect(database.pragma('foreign_key_check')).toEqual([]);
    database.exec("insert into search_index (search_index) values ('integrity-check')");
  } finally {
    database.close();
  }
}

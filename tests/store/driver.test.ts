import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, sqliteCode } from '../../src/store/driver.ts';
import { tryLock } from '../../src/store/lock.ts';
import { hasBuiltInSqlite } from '../extension/node-sqlite.ts';
import { newStudent } from '../support/student.ts';

let home, path;

beforeEach(async () => {
  ({ home } = await newStudent());
  path = join(home, 'trial.db');
});
afterEach(() => vi.unstubAllEnvs());

async function opened(access, file = path) {
  const database = await connect(file, access);
  onTestFinished(() => database.close());
  return database;
}

const codeOf = (work) => work().then(() => 'no error', sqliteCode);

describe.for([['better-sqlite3', ''], ...(hasBuiltInSqlite ? [['node:sqlite', 'syncing']] : [])])(
  '%s',
  ([, mode]) => {
    beforeEach(() => void vi.stubEnv('COURSEPACK_EXTENSION', mode));

    test('gives back what was stored, and tells readers from writers', async () => {
      const database = await opened('write');
      database.prepare('create table t (text, number, absent)').run([]);
      const insert = database.prepare('insert into t values (?, ?, ?)');
      expect(insert.reader).toBe(false);
      expect(insert.run(['é 数', 1_800_000_000_000, undefined])).toEqual({ changes: 1, lastInsertRowid: 1 });
      const update = database.prepare('update t set absent = ? returning *');
      expect(update.reader).toBe(true);
      expect(update.all([null])).toEqual([{ text: 'é 数', number: 1_800_000_000_000, absent: null }]);
    });

    test("names each fault by SQLite's own code", async () => {
      const writer = await opened('write');
      for (const sql of ['create table t (a unique)', 'insert into t values (1)'])
        writer.prepare(sql).run([]);
      const run = async (database, sql) => (await database).prepare(sql).run([]);
      const notes = join(home, 'notes.txt');
      writeFileSync(notes, 'Not a database. '.repeat(20));

      expect(await codeOf(() => run(writer, 'insert into t values (1)'))).toBe('SQLITE_CONSTRAINT');
      expect(await codeOf(() => run(opened('read'), 'delete from t'))).toBe('SQLITE_READONLY');
      expect(await codeOf(() => run(opened('write', notes), 'create table u (a)'))).toBe('SQLITE_NOTADB');
      expect(await codeOf(() => opened('read', join(home, 'absent.db')))).toBe('SQLITE_CANTOPEN');
      expect(
        await codeOf(() =>
          run(writer, 'pragma max_page_count = 3').then(() =>
            run(writer, 'insert into t values (zeroblob(99999))'),
          ),
        ),
      ).toBe('SQLITE_FULL');
    });

    test('a lock has one holder at a time', async () => {
      const lock = await tryLock(home);
      expect(await tryLock(home)).toBeUndefined();
      lock.release();
      const again = await tryLock(home);
      expect(again).toBeDefined();
      again.release();
    });
  },
);

test.skipIf(hasBuiltInSqlite)('a host without SQLite or FTS5 is told to update', async () => {
  vi.stubEnv('COURSEPACK_EXTENSION', 'reading');
  await expect(connect(path, 'write')).rejects.toThrow(/full-text search.*Update Claude Desktop/);
});

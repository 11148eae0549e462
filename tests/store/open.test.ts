import Database from 'better-sqlite3';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../migrations/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { storePath } from '../../src/store/home.ts';
import { tryLock } from '../../src/store/lock.ts';
import { openForReading } from '../../src/store/open.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';

function edit(home, statements) {
  const database = new Database(storePath(home));
  database.exec(statements);
  database.close();
}

test('with no store the tools say how to set up, and then see the first sync without a restart', async () => {
  const student = await newStudent();
  await expect(student.ask('list_deadlines')).rejects.toThrow('coursepack setup');
  expect(readdirSync(student.home)).toEqual(['config.json']);

  const school = await startCanvas(smallCampus());
  await student.add(school);
  expect(await student.ask('list_deadlines')).toMatch(/Gap \[never-read][^]*Cannot tell/);
  await student.sync();
  await school.close();
  expect(await student.ask('list_deadlines')).toContain('Problem set 4');
});

test('a running server notices a store that was deleted', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  await student.ask('list_courses');
  for (const name of readdirSync(student.home)) rmSync(join(student.home, name), { recursive: true });
  await expect(student.ask('list_courses')).rejects.toThrow('no data yet');
});

test.for([
  [
    'a damaged file',
    (home) => writeFileSync(storePath(home), 'not a database, but long enough '.repeat(50)),
    'damaged',
  ],
  [
    "another program's database",
    (home) => edit(home, 'create table recipes (name)'),
    'not a Coursepack store',
  ],
  [
    'a newer store',
    (home) => edit(home, 'pragma application_id = 1129333067; pragma user_version = 999'),
    'newer',
  ],
])('%s gets a clear message and is never overwritten', async ([, make, message]) => {
  const student = await newStudent();
  make(student.home);
  const before = readFileSync(storePath(student.home));
  await expect(student.ask('list_courses')).rejects.toThrow(message);
  expect(await student.run('sync')).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(readFileSync(storePath(student.home)).equals(before)).toBe(true);
});

test('the server names the command for an older store, which backs it up and migrates it', async () => {
  const student = await newStudent();
  const later = MIGRATIONS.splice(1);
  await student.workspace(() => Promise.resolve()).finally(() => MIGRATIONS.push(...later));

  await expect(student.ask('list_courses')).rejects.toThrow('coursepack status');
  expect(await student.run('status')).toMatchObject({ code: 0 });
  expect(await student.ask('list_courses')).toContain('Gap [no-account]');
  expect(readdirSync(student.home)).toContain('coursepack.db.format-1.backup');
});

test('the reading connection cannot write', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  const db = await openForReading(student.home);
  await expect(db.deleteFrom('items').execute()).rejects.toThrow('readonly');
  await db.destroy();
});

test.skipIf(process.platform === 'win32')('everything that a sync writes is private', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  const open = readdirSync(student.home, { recursive: true })
    .filter((name) => name !== 'config.json')
    .filter((name) => statSync(join(student.home, name)).mode & 0o077);
  expect(open).toEqual([]);
});

test('only one sync runs at a time', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  const lock = await tryLock(student.home);
  await expect(student.sync()).rejects.toThrow('Another sync');
  lock.release();
  expect(await student.run('sync')).toMatchObject({ code: 0 });
});

import Database from 'better-sqlite3';
import { unzipSync } from 'fflate';
import { sql } from 'kysely';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS } from '../../migrations/index.ts';
import { HOUR } from '../../src/model/when.ts';
import { storePath } from '../../src/store/home.ts';
import { NOW } from '../support/small-campus.ts';
import { lineWith, newStudent, refOf } from '../support/student.ts';
import { allRefs } from './questions.ts';
import { expectSoundStore } from './soundness.ts';

const FOLDER = new URL('../fixtures/', import.meta.url);
const FIXTURES = readdirSync(FOLDER).filter((name) => /^store-format-\d+\.zip$/.test(name));
const NEWEST = `store-format-${MIGRATIONS.length}.zip`;

async function studentWith(fixture) {
  const student = await newStudent({ now: NOW + 2 * HOUR });
  mkdirSync(join(student.home, 'files'));
  const members = unzipSync(readFileSync(new URL(fixture, FOLDER)));
  for (const [name, bytes] of Object.entries(members)) writeFileSync(join(student.home, name), bytes);
  return student;
}

function rowsOf(path, query) {
  const database = new Database(path);
  const rows = database.prepare(query).all();
  database.close();
  return rows;
}

const schemaIn = (path) => rowsOf(path, 'select name, sql from sqlite_schema order by name');

/** Adds a migration for the length of the test. */
function withMigration(up) {
  MIGRATIONS.push(up);
  onTestFinished(() => void MIGRATIONS.pop());
}

test('the present format has a fixture, which tests/fixtures/make-store.ts writes', () => {
  expect(FIXTURES).toContain(NEWEST);
});

test.for(FIXTURES)('%s opens with the schema of a new store, and all that it held', async (fixture) => {
  const [student, newcomer] = [await studentWith(fixture), await newStudent()];
  const refs = await allRefs(student);
  expect(await allRefs(newcomer)).toEqual([]);
  expect(schemaIn(storePath(student.home))).toEqual(schemaIn(storePath(newcomer.home)));
  expectSoundStore(student.home);

  expect(refs.length).toBeGreaterThan(30);
  for (const ref of refs) expect(await student.ask('read', { ref })).toContain(`[${ref}]`);
  const deadlines = await student.ask('list_deadlines');
  expect(deadlines).not.toContain('Gap [');
  expect(lineWith(deadlines, 'Problem set 4')).toContain('Wed 3 Feb 23:59');
  expect(deadlines).toContain('10 February');
  expect(lineWith(await student.ask('list_coursework'), 'Reading log')).toMatch(/done|ticked/);
  expect(await student.ask('get_grades')).toContain('17/20');
  expect(await student.ask('list_changes')).toMatch(/Fri 5 Feb 23:59 → Wed 3 Feb 23:59[^]*Problem set 3/);
  const ref = refOf(await student.ask('search', { query: 'microstates' }), 'entropy-notes');
  expect(await student.ask('compare_versions', { ref })).toContain('logarithm');
});

test('a migration backs the store up first', async () => {
  const student = await studentWith(NEWEST);
  const items = (path) => rowsOf(path, 'select * from items');
  const [before, backup] = [
    items(storePath(student.home)),
    `coursepack.db.format-${MIGRATIONS.length}.backup`,
  ];
  withMigration((db) => sql`delete from items`.execute(db));
  expect(await allRefs(student)).toEqual([]);
  expect(items(join(student.home, backup))).toEqual(before);
});

test('a migration that fails leaves the store as it was', async () => {
  const student = await studentWith(NEWEST);
  const before = schemaIn(storePath(student.home));
  withMigration(async (db) => {
    await sql`drop table dates`.execute(db);
    throw new Error('Halfway');
  });
  await expect(allRefs(student)).rejects.toThrow('Halfway');
  expect(schemaIn(storePath(student.home))).toEqual(before);
});

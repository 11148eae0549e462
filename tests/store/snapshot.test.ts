import { sql } from 'kysely';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openForReading, openForWriting } from '../../src/store/open.ts';
import { onSnapshot, remembered } from '../../src/store/queries/snapshot.ts';
import { startRun } from '../../src/store/runs.ts';

async function newStore() {
  const home = mkdtempSync(join(tmpdir(), 'coursepack-'));
  const writer = await openForWriting(home, { create: true });
  const reader = await openForReading(home);
  onTestFinished(async () => {
    await Promise.all([reader.destroy(), writer.destroy()]);
    rmSync(home, { recursive: true });
  });
  return { reader, writer };
}

const countRuns = async (db) => (await db.selectFrom('runs').selectAll().execute()).length;

test.for(['reader', 'writer'])('what the %s remembers lasts only until the next write', async (asker) => {
  const store = await newStore();
  const query = vi.fn(countRuns);
  const runs = remembered(query);
  const ask = () => onSnapshot(store[asker], runs);
  expect([await ask(), await ask()]).toEqual([0, 0]);
  expect(query).toHaveBeenCalledOnce();
  await startRun(store.writer, 'normal', 1);
  expect(await ask()).toBe(1);
});

test('a write during a question shows in the next question, and not in that one', async () => {
  const { reader, writer } = await newStore();
  const runs = remembered(countRuns);
  const during = await onSnapshot(reader, async (db) => {
    await startRun(writer, 'normal', 1);
    return runs(db);
  });
  expect([during, await onSnapshot(reader, runs)]).toEqual([0, 1]);
});

const addItem = (kind) => `
  insert into items (account_id, key, kind, title, hash, version_at, first_seen_at, data)
  values (0, '${kind}', '${kind}', '', '', 0, 0, '{}')`;

test('what is remembered of lists outlasts writes to files, and no write to a list', async () => {
  const { reader, writer } = await newStore();
  const query = vi.fn(countRuns);
  const runs = remembered(query, 'lists');
  async function isAskedAgainAfter(statement) {
    await onSnapshot(reader, runs);
    query.mockClear();
    await sql.raw(statement).execute(writer);
    await onSnapshot(reader, runs);
    return query.mock.calls.length > 0;
  }
  await sql`insert or ignore into accounts (id, name, source, root, user_id, added_at) values (0, '', '', '', '', 0)`.execute(
    writer,
  );

  for (const statement of [addItem('file'), "update items set sha256 = 'a'", 'delete from items']) {
    expect(await isAskedAgainAfter(statement), statement).toBe(false);
  }
  for (const statement of [
    addItem('grade'),
    "update items set tick = 'done'",
    'delete from items',
    "insert into courses (account_id, key, info, status, followed, first_seen_at) values (0, '', '{}', '', 1, 0)",
    'update courses set followed = 0',
    "insert into scopes (account_id, resource, part) values (0, 'grades', '')",
    'update scopes set read_at = 1',
    'update accounts set failures = 1',
    'delete from accounts',
  ]) {
    expect(await isAskedAgainAfter(statement), statement).toBe(true);
  }
});

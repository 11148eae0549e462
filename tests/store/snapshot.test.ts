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

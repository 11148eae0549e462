import type { Selectable } from 'kysely';
import type { Depth, Outcome } from '../model/run.ts';
import type { Instant } from '../model/when.ts';
import type { Db, RunsTable } from './tables.ts';

export async function startRun(db: Db, depth: Depth, now: Instant): Promise<number> {
  const { id } = await db
    .insertInto('runs')
    .values({ depth, started_at: now })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export async function endRun(db: Db, id: number, outcome: Outcome, now: Instant): Promise<void> {
  await db.updateTable('runs').set({ outcome, ended_at: now }).where('id', '=', id).execute();
}

export function lastRun(db: Db): Promise<Selectable<RunsTable> | undefined> {
  return db.selectFrom('runs').selectAll().orderBy('id', 'desc').limit(1).executeTakeFirst();
}

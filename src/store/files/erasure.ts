import { sql } from 'kysely';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { NOTES_ACCOUNT } from '../accounts.ts';
import { storePath } from '../home.ts';
import { eraseUnreferencedPassages, listOf, unindexItems } from '../search/passages.ts';
import { setState } from '../state.ts';
import type { Db } from '../tables.ts';
import { sweepBytes } from './bytes.ts';

/** Erases an account and all that came from it. Imported notes leave its courses, and stay. */
export function eraseAccount(db: Db, home: string, accountId: number): Promise<void> {
  return erase(db, home, async (transaction) => {
    await transaction
      .updateTable('items')
      .set({ course_id: null })
      .where('account_id', '=', NOTES_ACCOUNT)
      .where(
        'course_id',
        'in',
        transaction.selectFrom('courses').select('id').where('account_id', '=', accountId),
      )
      .execute();
    const items = await transaction
      .selectFrom('items')
      .select('id')
      .where('account_id', '=', accountId)
      .execute();
    await unindexItems(
      transaction,
      items.map(({ id }) => id),
    );
    // That summary names the accounts that had a problem.
    await setState(transaction, 'lastUnattended', undefined);
    await transaction.deleteFrom('accounts').where('id', '=', accountId).execute();
  });
}

export function eraseItems(db: Db, home: string, ids: number[]): Promise<void> {
  return erase(db, home, async (transaction) => {
    await unindexItems(transaction, ids);
    await transaction.deleteFrom('items').where('id', 'in', listOf(ids)).execute();
  });
}

/** Deletes the bytes that no row accounts for, and the cache. The caller holds the lock. */
export async function sweep(db: Db, home: string): Promise<void> {
  const kept = await db.selectFrom('contents').select('sha256').where('kept', '=', 1).execute();
  sweepBytes(home, new Set(kept.map(({ sha256 }) => sha256)));
}

/** Deletes rows, then the files and text that only they used, then every trace that SQLite keeps of them. */
async function erase(db: Db, home: string, deleteRows: (transaction: Db) => Promise<void>): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await deleteRows(transaction);
    await sql`delete from contents where sha256 not in (
      select sha256 from items where sha256 is not null union select sha256 from versions where sha256 is not null
    )`.execute(transaction);
    const remaining = await transaction.selectFrom('contents').select('sha256').execute();
    await eraseUnreferencedPassages(
      transaction,
      remaining.map(({ sha256 }) => sha256),
    );
  });
  await sweep(db, home);
  // An upgrade of the store leaves a copy of it as it was.
  for (const path of readdirSync(home).map((name) => join(home, name))) {
    if (path.startsWith(storePath(home)) && path.endsWith('.backup')) rmSync(path);
  }
  await sql`vacuum`.execute(db);
  await sql`pragma wal_checkpoint(truncate)`.execute(db);
}

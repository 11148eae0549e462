import { sql } from 'kysely';
import type { Db } from './tables.ts';

/** Whether SQLite finds every page, index and reference in order. It reads the whole store. */
export async function isSound(db: Db): Promise<boolean> {
  const { rows } = await sql<{ sound: number }>`
    select (select integrity_check from pragma_integrity_check limit 1) = 'ok'
      and not exists (select 1 from pragma_foreign_key_check) as sound`.execute(db);
  return rows[0]?.sound === 1;
}

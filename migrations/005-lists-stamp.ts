import { type Kysely, sql } from 'kysely';

const EVENTS = { insert: 'new', update: 'new', delete: 'old' };

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create table lists_stamp (stamp integer not null) strict`.execute(db);
  await sql`insert into lists_stamp values (random())`.execute(db);
  for (const table of ['accounts', 'courses', 'scopes', 'items']) {
    for (const [event, row] of Object.entries(EVENTS)) {
      const condition = table === 'items' ? `when ${row}.kind != 'file'` : '';
      await sql
        .raw(
          `create trigger ${table}_${event}_stamp after ${event} on ${table} ${condition}
          begin update lists_stamp set stamp = random(); end`,
        )
        .execute(db);
    }
  }
}

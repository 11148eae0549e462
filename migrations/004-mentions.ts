import { type Kysely, sql } from 'kysely';

// src/store/mentions.ts says what each column means.
const STATEMENTS = [
  `create table mention_sources (
    item_id integer primary key references items on delete cascade,
    basis text not null,
    found text not null
  ) strict`,
  `create table mention_weighings (
    account_id integer not null references accounts on delete cascade,
    course_id integer references courses on delete cascade,
    basis text not null
  ) strict`,
  `create unique index mention_weighings_by_course on mention_weighings (account_id, ifnull(course_id, 0))`,
  `create table mentions (
    item_id integer not null references items on delete cascade,
    first_at integer not null,
    last_at integer not null,
    data text not null
  ) strict`,
  `create index mentions_by_item on mentions (item_id)`,
  `create index mentions_by_time on mentions (last_at)`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

import { type Kysely, sql } from 'kysely';

// src/store/files/tables.ts says what each column means.
const STATEMENTS = [
  `create table contents (
    sha256 text primary key,
    size integer not null,
    name text not null,
    added_at integer not null,
    kept integer not null,
    reader text,
    format text,
    problem text,
    reason text,
    pages integer,
    scans text not null default '[]',
    scans_left integer not null default 0,
    languages text,
    omissions text not null default '[]'
  ) strict`,
  `create table downloads (
    item_id integer primary key references items on delete cascade,
    revision text not null,
    problem_code text,
    problem_cause text,
    checked_run integer not null,
    checked_at integer not null,
    served text not null
  ) strict`,
  `create index items_by_content on items (sha256) where sha256 is not null`,
  // These three hold only the files that fall short, so that coverage costs nothing for the rest.
  `create index files_unfetched on items (id) where kind = 'file' and sha256 is null and gone_at is null`,
  `create index downloads_behind on downloads (item_id) where problem_code is not null`,
  `create index contents_unread on contents (sha256) where reader is null or problem is not null or scans_left > 0`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

import { type Kysely, sql } from 'kysely';

// Times are milliseconds since the epoch. src/store/tables.ts says what each column means.
const STATEMENTS = [
  `create table accounts (
    id integer primary key autoincrement,
    name text not null unique collate nocase,
    source text not null,
    root text not null,
    user_id text not null,
    user_name text,
    school text,
    zone text,
    memory text not null default '{}',
    added_at integer not null,
    removed_at integer,
    attempted_at integer,
    signed_in_at integer,
    problem_code text,
    problem_cause text,
    failures integer not null default 0,
    credential_storage text
  ) strict`,
  `create table runs (
    id integer primary key autoincrement,
    started_at integer not null,
    ended_at integer,
    depth text not null,
    outcome text
  ) strict`,
  `create table courses (
    id integer primary key autoincrement,
    account_id integer not null references accounts on delete cascade,
    key text not null,
    info text not null,
    status text not null,
    followed integer not null,
    baselined integer not null default 0,
    first_seen_at integer not null,
    left_at integer,
    read_at integer,
    unique (account_id, key)
  ) strict`,
  `create table scopes (
    id integer primary key,
    account_id integer not null references accounts on delete cascade,
    course_id integer references courses on delete cascade,
    resource text not null,
    part text not null,
    state text not null default 'unread',
    problem_code text,
    problem_cause text,
    read_at integer,
    complete_at integer,
    complete_run integer,
    window_from integer,
    window_to integer,
    baselined integer not null default 0,
    awaited integer not null default 0,
    retired integer not null default 0
  ) strict`,
  `create unique index scopes_by_name on scopes (account_id, ifnull(course_id, 0), resource, part)`,
  `create index scopes_by_course on scopes (course_id, resource)`,
  `create table baselines (
    scope_id integer not null references scopes on delete cascade,
    course_id integer not null references courses on delete cascade,
    primary key (scope_id, course_id)
  ) strict, without rowid`,
  `create table items (
    id integer primary key autoincrement,
    account_id integer not null references accounts on delete cascade,
    course_id integer references courses on delete cascade,
    key text not null,
    kind text not null,
    title text not null,
    hash text not null,
    sha256 text,
    version integer not null default 1,
    version_at integer not null,
    first_run integer,
    first_seen_at integer not null,
    posted_at integer,
    gone_at integer,
    contested integer not null default 0,
    tick text,
    data text not null,
    body text,
    sections text,
    unique (account_id, key)
  ) strict`,
  `create index items_by_course on items (course_id, kind, posted_at)`,
  `create table observations (
    scope_id integer not null references scopes on delete cascade,
    item_id integer not null references items on delete cascade,
    state text not null,
    hash text not null,
    changed_run integer not null,
    data text not null,
    primary key (scope_id, item_id)
  ) strict`,
  `create index observations_by_item on observations (item_id)`,
  `create table dates (
    kind text not null,
    at integer not null,
    item_id integer not null references items on delete cascade,
    primary key (kind, at, item_id)
  ) strict, without rowid`,
  `create index dates_by_item on dates (item_id, at)`,
  `create table versions (
    item_id integer not null references items on delete cascade,
    version integer not null,
    version_at integer not null,
    sha256 text,
    item text not null,
    primary key (item_id, version)
  ) strict`,
  `create table changes (
    id integer primary key autoincrement,
    run_id integer not null,
    at integer not null,
    account_id integer not null references accounts on delete cascade,
    course_id integer references courses on delete cascade,
    item_id integer references items on delete cascade,
    resource text,
    type text not null,
    fields text not null
  ) strict`,
  `create index changes_by_time on changes (at)`,
  `create index changes_by_item on changes (item_id)`,
  `create table state (key text primary key, value text not null) strict, without rowid`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

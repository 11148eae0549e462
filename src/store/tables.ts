import type { Generated, Kysely } from 'kysely';
import type { ChangeType, FieldChange } from '../model/change.ts';
import type { CourseInfo, CourseStatus } from '../model/course.ts';
import type { ItemKind, Observation } from '../model/item.ts';
import type { ProblemCode, Resource } from '../model/listing.ts';
import type { MergedItem, Sighting } from '../model/merge.ts';
import type { Depth, Outcome } from '../model/run.ts';
import type { Instant } from '../model/when.ts';
import type { FileTables } from './files/tables.ts';
import type { Json } from './json.ts';
import type { MentionTables } from './mentions.ts';
import type { SearchTables } from './search/tables.ts';

export type Db = Kysely<Tables>;

/** SQLite has no booleans. */
export type Flag = 0 | 1;

export const flag = (value: boolean): Flag => (value ? 1 : 0);

export interface Tables extends SearchTables, FileTables, MentionTables {
  accounts: AccountsTable;
  runs: RunsTable;
  courses: CoursesTable;
  scopes: ScopesTable;
  /** The courses whose first import is over in a scope that spans the account. */
  baselines: { scope_id: number; course_id: number };
  items: ItemsTable;
  observations: ObservationsTable;
  dates: DatesTable;
  versions: VersionsTable;
  changes: ChangesTable;
  state: { key: string; value: string };
}

export interface ProblemColumns {
  problem_code: ProblemCode | null;
  problem_cause: string | null;
}

/** Its problem is what stopped the last sync of the whole account. */
export interface AccountsTable extends ProblemColumns {
  id: Generated<number>;
  name: string;
  source: string;
  root: string;
  user_id: string;
  user_name: string | null;
  school: string | null;
  zone: string | null;
  memory: Generated<Json<Record<string, string>>>;
  added_at: Instant;
  /** A removed account is never synced, and its data stays as an archive. */
  removed_at: Instant | null;
  attempted_at: Instant | null;
  /** When the school last accepted the sign-in. */
  signed_in_at: Instant | null;
  /** Syncs in a row that ended in a problem, for backing off. */
  failures: Generated<number>;
  /** In words for `status`. */
  credential_storage: string | null;
}

export interface RunsTable {
  id: Generated<number>;
  started_at: Instant;
  /** Null while it runs, and for good if it was killed. */
  ended_at: Instant | null;
  depth: Depth;
  outcome: Outcome | null;
}

export interface CoursesTable {
  id: Generated<number>;
  account_id: number;
  key: string;
  info: Json<CourseInfo>;
  status: CourseStatus;
  /** The settings leave it in. */
  followed: Flag;
  /** A sync has been through its lists. */
  baselined: Generated<Flag>;
  first_seen_at: Instant;
  left_at: Instant | null;
  /** When all of it was last read, with no passing fault. */
  read_at: Instant | null;
}

export interface ScopesTable extends ProblemColumns {
  id: Generated<number>;
  account_id: number;
  course_id: number | null;
  resource: Resource;
  part: string;
  /** The result of the last attempt. */
  state: Generated<'unread' | 'complete' | 'partial' | 'unavailable'>;
  /** The last read that gave anything, complete or partial. */
  read_at: Instant | null;
  complete_at: Instant | null;
  complete_run: number | null;
  window_from: Instant | null;
  window_to: Instant | null;
  /** Its first import is over, so what appears in it now is news. */
  baselined: Generated<Flag>;
  /** The school kept it closed before any import, so its opening will be news. */
  awaited: Generated<Flag>;
  /** The source no longer offers it, so it is no gap. */
  retired: Generated<Flag>;
}

/** The merged view of an item's observations. Long text comes last, so that lists never read it. */
export interface ItemsTable {
  id: Generated<number>;
  account_id: number;
  course_id: number | null;
  key: string;
  kind: ItemKind;
  title: string;
  hash: string;
  /** Of a file's stored bytes. */
  sha256: string | null;
  version: Generated<number>;
  version_at: Instant;
  first_run: number | null;
  first_seen_at: Instant;
  posted_at: Instant | null;
  gone_at: Instant | null;
  /** Its origins disagree on a date, so a newer read can change it even if that read finds nothing new. */
  contested: Generated<Flag>;
  /** The student's own mark. */
  tick: 'done' | 'hidden' | null;
  data: Json<Omit<MergedItem, 'body' | 'sections'>>;
  body: string | null;
  sections: Json<Record<string, string>> | null;
}

export interface ObservationsTable {
  scope_id: number;
  item_id: number;
  state: Sighting['state'];
  hash: string;
  changed_run: number;
  data: Json<Observation>;
}

/** Finds items by date. `at` may be up to a day out, as a date without a time depends on the student's zone. */
export interface DatesTable {
  kind: 'deadline' | 'occurrence';
  at: Instant;
  item_id: number;
}

/** Earlier versions only: the newest is the item's own row. */
export interface VersionsTable {
  item_id: number;
  version: number;
  version_at: Instant;
  sha256: string | null;
  item: Json<MergedItem>;
}

/** With no item, a change is about a course, or about one resource of it. */
export interface ChangesTable {
  id: Generated<number>;
  run_id: number;
  at: Instant;
  account_id: number;
  course_id: number | null;
  item_id: number | null;
  resource: Resource | null;
  type: ChangeType;
  fields: Json<FieldChange[]>;
}

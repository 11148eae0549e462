import type { Insertable, Selectable, Updateable } from 'kysely';
import type { Problem } from '../model/listing.ts';
import type { Settings } from '../model/settings.ts';
import { UsageError } from '../model/user-error.ts';
import type { Instant } from '../model/when.ts';
import { fromJson } from './json.ts';
import type { AccountsTable, Db, ProblemColumns } from './tables.ts';

/** An account without its source's notes, which only a sync needs. */
export type Account = Omit<Selectable<AccountsTable>, 'memory'>;

const COLUMNS = [
  'id',
  'name',
  'source',
  'root',
  'user_id',
  'user_name',
  'school',
  'zone',
  'added_at',
  'removed_at',
  'attempted_at',
  'signed_in_at',
  'problem_code',
  'problem_cause',
  'failures',
  'credential_storage',
] as const;

/** Owns the student's imported notes. It is no school, so no list of accounts shows it. */
export const NOTES_ACCOUNT = 0;

/** Removed accounts too. */
export function allAccounts(db: Db): Promise<Account[]> {
  return db.selectFrom('accounts').select(COLUMNS).where('id', '!=', NOTES_ACCOUNT).orderBy('id').execute();
}

export async function activeAccounts(db: Db): Promise<Account[]> {
  return (await allAccounts(db)).filter((account) => account.removed_at === null);
}

export function accountNamed(accounts: Account[], name: string): Account {
  const account = accounts.find((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  if (account) return account;
  const names = accounts.map((each) => each.name).join(', ');
  throw new UsageError(
    `There is no account "${name}". ${names ? `The accounts are: ${names}.` : 'Add one with `coursepack setup`.'}`,
  );
}

/** The zone that times are shown in. */
export function studentZone(settings: Settings, accounts: Account[]): string {
  const school =
    accounts.find(({ zone, removed_at }) => zone && removed_at === null) ?? accounts.find(({ zone }) => zone);
  return settings.timeZone ?? school?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
}

export function insertAccount(db: Db, account: Insertable<AccountsTable>): Promise<Account> {
  return db.insertInto('accounts').values(account).returning(COLUMNS).executeTakeFirstOrThrow();
}

export function updateAccount(db: Db, id: number, fields: Updateable<AccountsTable>): Promise<Account> {
  return db
    .updateTable('accounts')
    .set(fields)
    .where('id', '=', id)
    .returning(COLUMNS)
    .executeTakeFirstOrThrow();
}

/** Stops syncing the account and keeps its courses as an archive. */
export async function retireAccount(db: Db, id: number, now: Instant): Promise<void> {
  await updateAccount(db, id, { removed_at: now, credential_storage: null });
  await db.updateTable('courses').set({ status: 'archived' }).where('account_id', '=', id).execute();
}

export async function loadMemory(db: Db, id: number): Promise<Map<string, string>> {
  const { memory } = await db
    .selectFrom('accounts')
    .select('memory')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return new Map(Object.entries(fromJson(memory)));
}

export function problemColumns(problem?: Problem): ProblemColumns {
  return { problem_code: problem?.code ?? null, problem_cause: problem?.cause ?? null };
}

export function problemIn({ problem_code, problem_cause }: ProblemColumns): Problem | undefined {
  return problem_code ? { code: problem_code, cause: problem_cause ?? '' } : undefined;
}

import { existsSync, rmSync } from 'node:fs';
import { Kysely, sql } from 'kysely';
import { MIGRATIONS } from '../../migrations/index.ts';
import { SETTINGS_FORM, worded } from '../model/extension.ts';
import { UserError } from '../model/user-error.ts';
import { dialectFor } from './dialect.ts';
import { type Access, connect, sqliteCode } from './driver.ts';
import { makePrivateFolder, storePath, touchPrivateFile } from './home.ts';
import type { Db, Tables } from './tables.ts';

/** "CPAK", which tells our database from any other. */
const APPLICATION_ID = 0x4350414b;

class NoStoreError extends UserError {
  constructor(home: string) {
    const next = worded({
      terminal: 'Run `coursepack setup` in a terminal to add a school.',
      extension: `It is starting its first sync. Ask again in a minute; if this persists, check ${SETTINGS_FORM}.`,
      reading: `Add a school in ${SETTINGS_FORM}.`,
    });
    super(`Coursepack has no data yet in ${home}. ${next}`);
  }
}

export class OlderStoreError extends UserError {
  constructor() {
    const next = worded({
      terminal: 'Run `coursepack status` to upgrade it, offline.',
      extension: 'It is being upgraded. Ask again in a minute.',
      reading: `Filling in ${SETTINGS_FORM} upgrades it.`,
    });
    super(`The store is from an older Coursepack. ${next}`);
  }
}

/** Opens the store without ever changing it. */
export async function openForReading(home: string): Promise<Db> {
  if (!existsSync(storePath(home))) throw new NoStoreError(home);
  return open(home, 'read', async (db) => {
    await requireCurrentFormat(db, home);
    // The system caches the file too, so a larger cache here costs memory and gains no time.
    await sql`pragma cache_size = -2000`.execute(db);
  });
}

/** Opens the store, bringing an older one up to date. Only `create` makes a new one. */
export async function openForWriting(home: string, { create = false } = {}): Promise<Db> {
  if (!create && !existsSync(storePath(home))) throw new NoStoreError(home);
  return open(home, 'write', async (db) => {
    const format = await formatOf(db, home);
    for (const pragma of ['journal_mode = wal', 'synchronous = normal', 'foreign_keys = on']) {
      await sql.raw(`pragma ${pragma}`).execute(db);
    }
    if (format === MIGRATIONS.length) return;
    await migrate(db, home);
  });
}

export async function requireCurrentFormat(db: Db, home: string): Promise<void> {
  const format = await formatOf(db, home);
  if (format === 0) throw new NoStoreError(home);
  if (format < MIGRATIONS.length) throw new OlderStoreError();
}

/** Turns a fault of the disk or of the database file into advice. Any other error comes back as it is. */
export function explainStoreFault(error: unknown, home: string): unknown {
  const code = sqliteCode(error) ?? (error instanceof Error && 'code' in error ? error.code : undefined);
  switch (code) {
    case 'SQLITE_CORRUPT':
    case 'SQLITE_NOTADB':
      return damaged(home);
    case 'SQLITE_FULL':
    case 'SQLITE_IOERR':
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return new UserError(
        `The disk that holds ${home} is full or failing. Free some space, then try again.`,
      );
    case 'SQLITE_READONLY':
    case 'SQLITE_CANTOPEN':
    case 'EROFS':
      return forbidden(home);
    case 'EACCES':
    case 'EPERM':
      return isAbout(error, home) ? forbidden(home) : error;
    case 'SQLITE_BUSY':
      return new UserError('Another program is holding the store. Try again in a moment.');
    default:
      return error;
  }
}

async function open(home: string, access: Access, prepare: (db: Db) => Promise<void>): Promise<Db> {
  const database = (): ReturnType<typeof connect> => connect(storePath(home), access);
  const db = new Kysely<Tables>({ dialect: dialectFor({ database }) });
  try {
    if (access === 'write') {
      makePrivateFolder(home);
      touchPrivateFile(storePath(home));
    }
    await prepare(db);
    return db;
  } catch (error) {
    await db.destroy();
    throw explainStoreFault(error, home);
  }
}

/** How many migrations the store has had. Refuses a file that this version must not touch. */
async function formatOf(db: Db, home: string): Promise<number> {
  const { rows } = await sql<{ format: number; application: number; used: number }>`
    select user_version as format, application_id as application, exists (select 1 from sqlite_schema) as used
    from pragma_user_version, pragma_application_id`.execute(db);
  const [header] = rows;
  if (!header || (header.used && header.application !== APPLICATION_ID)) throw damaged(home);
  if (header.format > MIGRATIONS.length) {
    throw new UserError(
      'The store is from a newer Coursepack, and was left as it is. Update Coursepack to use it.',
    );
  }
  return header.format;
}

/** Whether a file system error names the folder, something in it, or a parent that was to be made for it. */
function isAbout(error: unknown, folder: string): boolean {
  const path = error instanceof Error && 'path' in error ? error.path : undefined;
  return typeof path === 'string' && (path.startsWith(folder) || folder.startsWith(path));
}

function forbidden(home: string): UserError {
  return new UserError(`Coursepack may not write in ${home}. Mend its permissions, or set COURSEPACK_HOME.`);
}

function damaged(home: string): UserError {
  return new UserError(
    `${storePath(home)} is damaged, or is not a Coursepack store. It was left as it is. ` +
      worded({
        terminal: 'Restore it from a backup, or move it away and run `coursepack setup` to start afresh.',
        extension: `Restore it from a backup, or move it away, check ${SETTINGS_FORM} and restart Claude Desktop.`,
      }),
  );
}

/** Uses a connection of its own, as a transaction cannot copy its database. The caller's keeps other writers out. */
async function backUp(home: string, format: number): Promise<void> {
  const path = `${storePath(home)}.format-${format}.backup`;
  rmSync(path, { force: true });
  touchPrivateFile(path);
  const reader = await connect(storePath(home), 'read');
  try {
    reader.prepare('vacuum into ?').run([path]);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    reader.close();
  }
}

function migrate(db: Db, home: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    // Another process may have migrated while we waited for the transaction.
    const format = await formatOf(transaction, home);
    if (format > 0 && format < MIGRATIONS.length) await backUp(home, format);
    for (const up of MIGRATIONS.slice(format)) await up(transaction);
    await sql.raw(`pragma application_id = ${APPLICATION_ID}`).execute(transaction);
    await sql.raw(`pragma user_version = ${MIGRATIONS.length}`).execute(transaction);
  });
}

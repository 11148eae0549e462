import { existsSync } from 'node:fs';
import type { SqliteDatabase, SqliteStatement } from 'kysely';
import { extensionMode } from '../model/extension.ts';
import { builtInCode, builtInSqlite } from './built-in-sqlite.ts';

export type Access = 'read' | 'write';
export type Opener = (path: string, options: { readonly: boolean; timeout: number }) => SqliteDatabase;

const BUSY_TIMEOUT = 10_000;
const MOST_CACHED_STATEMENTS = 500;

/** The one place that chooses a SQLite library. */
export async function connect(
  path: string,
  access: Access,
  busyTimeout = BUSY_TIMEOUT,
): Promise<SqliteDatabase> {
  const open = await (extensionMode() ? builtInSqlite() : addonSqlite());
  const database = open(path, { readonly: access === 'read', timeout: busyTimeout });
  const statements = new Map<string, SqliteStatement>();
  return {
    close() {
      const hadLog = existsSync(`${path}-wal`);
      database.close();
      if (hadLog && !existsSync(`${path}-wal`)) restoreLogFiles(open, path);
    },
    prepare(query) {
      if (statements.size > MOST_CACHED_STATEMENTS) statements.clear();
      // A plain BEGIN that later writes fails at once if another process wrote meanwhile; this one waits its turn.
      const text = query === 'begin' && access === 'write' ? 'begin immediate' : query;
      const statement = statements.get(text) ?? database.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** SQLite's name for a failure, such as `SQLITE_BUSY`. */
export function sqliteCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return builtInCode(error) ?? /^SQLITE_[A-Z]+/.exec('code' in error ? String(error.code) : '')?.[0];
}

async function addonSqlite(): Promise<Opener> {
  const { default: Database } = await import('better-sqlite3');
  return (path, options) => new Database(path, options);
}

/**
 * The last writer deletes the -wal and -shm files, without which a server on a read-only mount cannot open the store.
 * A reader makes them again, empty, and leaves them behind.
 */
function restoreLogFiles(open: Opener, path: string): void {
  try {
    const reader = open(path, { readonly: true, timeout: 0 });
    try {
      reader.prepare('pragma user_version').all([]);
    } finally {
      reader.close();
    }
  } catch {
    // Everything is saved by now, and the next reader that may write here makes them too.
  }
}

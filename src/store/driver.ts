import type { SqliteDatabase, SqliteStatement } from 'kysely';

export type Access = 'read' | 'write';

const BUSY_TIMEOUT = 10_000;
const MOST_CACHED_STATEMENTS = 500;

/** The one place that names a SQLite library. */
export async function connect(
  path: string,
  access: Access,
  busyTimeout = BUSY_TIMEOUT,
): Promise<SqliteDatabase> {
  const { default: Database } = await import('better-sqlite3');
  const database = new Database(path, { readonly: access === 'read', timeout: busyTimeout });
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => database.close(),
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
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  return /^SQLITE_[A-Z]+/.exec(code)?.[0];
}

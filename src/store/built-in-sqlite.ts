import type { SqliteStatement } from 'kysely';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { UserError } from '../model/user-error.ts';
import type { Opener } from './driver.ts';

/** SQLite's primary result codes, from 1. */
const RESULT_CODES =
  `ERROR INTERNAL PERM ABORT BUSY LOCKED NOMEM READONLY INTERRUPT IOERR CORRUPT NOTFOUND FULL
  CANTOPEN PROTOCOL EMPTY SCHEMA TOOBIG CONSTRAINT MISMATCH MISUSE NOLFS AUTH FORMAT RANGE NOTADB`.split(
    /\s+/,
  );

let library: Promise<typeof DatabaseSync> | undefined;

/** Node's own SQLite, for a host that allows no native addon. */
export async function builtInSqlite(): Promise<Opener> {
  const Database = await (library ??= loadLibrary());
  return (path, { readonly, timeout }) => {
    const database = new Database(path, { readOnly: readonly, timeout });
    return { close: () => database.close(), prepare: (query) => adapted(database.prepare(query)) };
  };
}

/** `node:sqlite` gives only a number, whose low byte is the primary code. */
export function builtInCode(error: Error): string | undefined {
  if (!('errcode' in error) || typeof error.errcode !== 'number') return undefined;
  const name = RESULT_CODES[(error.errcode & 0xff) - 1];
  return name && `SQLITE_${name}`;
}

/** Whether there is FTS5 depends on how the host built its Node, so it is tried on a database in memory. */
async function loadLibrary(): Promise<typeof DatabaseSync> {
  try {
    const { DatabaseSync } = await import('node:sqlite');
    const probe = new DatabaseSync(':memory:');
    probe.exec('create virtual table probe using fts5 (text)');
    probe.prepare('select * from probe').columns();
    probe.close();
    return DatabaseSync;
  } catch {
    throw new UserError(
      `Coursepack needs SQLite with full-text search, which this app's Node ${process.versions.node} lacks. ` +
        'Update Claude Desktop. The stored data was left as it is.',
    );
  }
}

function adapted(statement: StatementSync): SqliteStatement {
  return {
    reader: statement.columns().length > 0,
    all: (parameters) => statement.all(...bindable(parameters)),
    run: (parameters) => statement.run(...bindable(parameters)),
    iterate: (parameters) => statement.iterate(...bindable(parameters)),
  };
}

/** better-sqlite3 binds `undefined` as null, where `node:sqlite` refuses it. */
const bindable = (parameters: readonly unknown[]): unknown[] => parameters.map((value) => value ?? null);

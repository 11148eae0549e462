import {
  type DatabaseConnection,
  type Dialect,
  SqliteDialect,
  type SqliteDialectConfig,
  SqliteDriver,
} from 'kysely';
import { sqliteCode } from './driver.ts';

class Driver extends SqliteDriver {
  /** On a full disk SQLite rolls back by itself. That a second rollback then fails must not hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    try {
      await super.rollbackTransaction(connection);
    } catch (error) {
      if (sqliteCode(error) !== 'SQLITE_ERROR') throw error;
    }
  }
}

export function dialectFor(config: SqliteDialectConfig): Dialect {
  return Object.assign(new SqliteDialect(config), { createDriver: () => new Driver(config) });
}

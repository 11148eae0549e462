import { join } from 'node:path';
import { connect, sqliteCode } from './driver.ts';
import { touchPrivateFile } from './home.ts';

/**
 * Takes the named lock, or gives nothing if it is held. The lock is a transaction on an
 * empty database, so the operating system releases it however the process ends.
 */
export async function tryLock(home: string, name = 'sync'): Promise<{ release(): void } | undefined> {
  const path = join(home, `${name}.lock`);
  touchPrivateFile(path);
  const database = await connect(path, 'write', 0);
  try {
    database.prepare('begin immediate').run([]);
    return { release: () => database.close() };
  } catch (error) {
    database.close();
    if (sqliteCode(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

import type { Instant } from '../model/when.ts';
import { allAccounts, studentZone } from '../store/accounts.ts';
import { loadSettings } from '../store/home.ts';
import { openForWriting } from '../store/open.ts';
import type { Workspace } from './run.ts';
import { openVault } from './sign-in/vault.ts';
import { loadSource } from './sources/registry.ts';

/** Opens the store, settings and credentials in `home` for as long as `work` lasts. */
export async function inWorkspace<T>(
  { home, now, create }: { home: string; now: Instant; create?: boolean },
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const settings = loadSettings(home);
  const db = await openForWriting(home, { create });
  try {
    const zone = studentZone(settings, await allAccounts(db));
    return await work({ home, db, settings, now, zone, vault: openVault(home), loadSource });
  } finally {
    await db.destroy();
  }
}

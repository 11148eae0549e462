import type { Command } from 'commander';
import { rmSync } from 'node:fs';
import { UserError } from '../../model/user-error.ts';
import { type Account, accountNamed, allAccounts, retireAccount } from '../../store/accounts.ts';
import { eraseAccount } from '../../store/files/erasure.ts';
import { exclusively } from '../../sync/engine.ts';
import type { Workspace } from '../../sync/run.ts';
import { logPath } from '../../sync/schedule/log.ts';
import { forgetBrowser } from '../../sync/sign-in/profile.ts';
import { terminalPrompts } from '../dialogue.ts';
import { described } from '../help.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(
    command,
    'Stop syncing an account and forget its sign-in',
    'remove canvas',
    'remove canvas --purge',
  )
    .argument('<account>', 'as listed by `coursepack accounts`')
    .option('--purge', 'also erase its courses, grades and files, for good')
    .action((name: string, { purge = false }: { purge?: boolean }) =>
      inOwnWorkspace(async (workspace) => {
        const account = accountNamed(await allAccounts(workspace.db), name);
        if (purge) await confirmErasure(account);
        await exclusively(workspace.home, () => remove(workspace, account, purge));
      }),
    );
}

/** A course that has closed cannot be synced again. Without a terminal, the option itself is the consent. */
async function confirmErasure({ name }: Account): Promise<void> {
  const answer = await terminalPrompts()?.choose(`Erase all of ${name}, past courses included, for good?`, [
    { label: 'No, keep it', value: 'keep' },
    { label: 'Yes, erase it', value: 'erase' },
  ]);
  if (answer === 'keep') throw new UserError('Nothing was erased.');
}

async function remove({ db, home, vault, now }: Workspace, account: Account, purge: boolean): Promise<void> {
  await vault.remove(account.name);
  await forgetBrowser(home, account.name);
  if (purge) for (const path of [logPath(home), `${logPath(home)}.1`]) rmSync(path, { force: true });
  await (purge ? eraseAccount(db, home, account.id) : retireAccount(db, account.id, now));
  console.log(
    purge
      ? `Erased ${account.name} and all its data. Your imported notes and exported files stay.`
      : `Removed ${account.name}. Its courses stay searchable as an archive; --purge erases them.`,
  );
}

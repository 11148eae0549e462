import type { Command } from 'commander';
import { accountNamed, allAccounts, retireAccount } from '../../store/accounts.ts';
import { forgetBrowser } from '../../sync/sign-in/profile.ts';
import { described } from '../help.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(command, 'Stop syncing an account and forget its sign-in', 'remove canvas')
    .argument('<account>', 'as listed by `coursepack accounts`')
    .action((name: string) =>
      inOwnWorkspace(async ({ db, home, vault, now }) => {
        const account = accountNamed(await allAccounts(db), name);
        await vault.remove(account.name);
        await forgetBrowser(home, account.name);
        await retireAccount(db, account.id, now);
        console.log(`Removed ${account.name}. Its courses stay searchable as an archive.`);
      }),
    );
}

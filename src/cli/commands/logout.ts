import type { Command } from 'commander';
import { signOut } from '../../sync/sign-in/accounts.ts';
import { environmentToken, tokenVariable } from '../../sync/sign-in/vault.ts';
import { described } from '../help.ts';
import { printLines } from '../output.ts';
import { chosenAccount } from '../sign-in.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(command, "Forget an account's sign-in, and keep its courses", 'logout canvas')
    .argument('[account]', 'needed where there are several')
    .action((given: string | undefined) =>
      inOwnWorkspace(async (workspace) => {
        const account = await chosenAccount(workspace, given);
        const { name } = account;
        const { unconfirmed } = await signOut(workspace, account);
        printLines([
          `Removed the sign-in, feed link and remembered browser of ${name}. Its courses stay.`,
          ...(unconfirmed
            ? ['The school could not be told, so the sign-in lasts there until it lapses.']
            : []),
          ...(environmentToken(name) ? [`${tokenVariable(name)} is still set, and syncs will use it.`] : []),
        ]);
      }),
    );
}

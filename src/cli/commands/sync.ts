import { type Command, Option } from 'commander';
import { UserError } from '../../model/user-error.ts';
import { accountNamed, activeAccounts } from '../../store/accounts.ts';
import { described } from '../help.ts';
import { watchedSync } from '../watched-sync.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(command, 'Copy what is new from your schools', 'sync', 'sync canvas --quick')
    .argument('[account]', 'only this account')
    .addOption(new Option('--quick', 'only dates, grades and news').conflicts('deep'))
    .option('--deep', 'check everything again, files included')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', '\nExit codes: 0 complete, 1 failed, 2 usage, 3 partial, 4 sign-in needed.')
    .action((name: string | undefined, { quick, deep, json }: { quick?: true; deep?: true; json?: true }) =>
      inOwnWorkspace(async (workspace) => {
        const all = await activeAccounts(workspace.db);
        const accounts = name === undefined ? all : [accountNamed(all, name)];
        if (accounts.length === 0)
          throw new UserError('There is no school to sync. Add one with `coursepack setup`.');
        const depth = quick ? 'quick' : deep ? 'deep' : 'normal';
        process.exitCode = await watchedSync(workspace, { accounts, depth, json });
      }),
    );
}

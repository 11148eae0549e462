import type { Command } from 'commander';
import { plainOrQuoted } from '../../mcp/text/quoting.ts';
import { signInAgain } from '../../sync/sign-in/accounts.ts';
import { isChosen } from '../../sync/sign-in/ways.ts';
import { described } from '../help.ts';
import { printLines } from '../output.ts';
import {
  advised,
  choicesFrom,
  chosenAccount,
  type SignInFlags,
  syncAfterSignIn,
  withSignInFlags,
} from '../sign-in.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(command, 'Sign in again, and sync', 'login', 'login brightspace --remember-browser').argument(
    '[account]',
    'by default the one that is signed out',
  );
  withSignInFlags(command).action(login);
}

async function login(name: string | undefined, flags: SignInFlags): Promise<void> {
  const account = await inOwnWorkspace(async (workspace) => {
    const chosen = await chosenAccount(workspace, name, ({ problem_code }) => problem_code === 'signed-out');
    const choices = await choicesFrom(flags);
    const saved = await advised(signInAgain(workspace, chosen, choices));
    const person = saved.user_name ? ` as ${plainOrQuoted(saved.user_name)}` : '';
    const onlyFeed = choices.feed !== undefined && !isChosen(choices);
    printLines([
      onlyFeed ? `Saved the calendar feed of ${saved.name}.` : `Signed in to ${saved.name}${person}.`,
    ]);
    return saved;
  });
  await syncAfterSignIn(account);
}

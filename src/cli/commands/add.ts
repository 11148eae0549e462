import type { Command } from 'commander';
import { plainOrQuoted } from '../../mcp/text/quoting.ts';
import { UsageError } from '../../model/user-error.ts';
import { addAccount } from '../../sync/sign-in/accounts.ts';
import { loadSource, SOURCE_NAMES } from '../../sync/sources/registry.ts';
import { described } from '../help.ts';
import { printLines } from '../output.ts';
import { advised, choicesFrom, type SignInFlags, syncAfterSignIn, withSignInFlags } from '../sign-in.ts';
import { inOwnWorkspace } from '../workspace.ts';

export function define(command: Command): void {
  described(
    command,
    'Add a school or a calendar feed, and sign in',
    'add canvas https://canvas.example.edu',
    'add canvas https://canvas.example.edu --token-stdin < token.txt',
    'add ics ~/timetable.ics',
  )
    .argument('<source>', SOURCE_NAMES.join(', '))
    .argument('[url]', "any link from the school's site; for vtop also a campus; for ics, a feed or file")
    .option('--name <name>', "what to call the account (default: the source's name)");
  withSignInFlags(command).action(add);
}

async function add(
  sourceName: string,
  url: string | undefined,
  flags: SignInFlags & { name?: string },
): Promise<void> {
  const source = await loadSource(sourceName);
  const choices = await choicesFrom(flags);
  const link = url ?? (await choices.prompts?.ask(`${source.label} link`));
  if (link === undefined) throw new UsageError(`Give the link too: coursepack add ${source.name} <url>`);

  const added = await inOwnWorkspace(
    async (workspace) => {
      const account = await advised(addAccount(workspace, { source, link, name: flags.name }, choices));
      const { name, root, user_name, credential_storage } = account;
      const lacksFeed = source.feed && !(await workspace.vault.load(name))?.feedUrl;
      printLines([
        `Added ${name}: ${user_name ? `${plainOrQuoted(user_name)} at ` : ''}${root}`,
        `Sign-in kept: ${credential_storage ?? ''}.`,
        ...(lacksFeed
          ? [
              `To keep dates current while signed out, add your calendar feed: coursepack login ${name} --feed`,
            ]
          : []),
      ]);
      return account;
    },
    { create: true },
  );
  // A sign-in that lasts only minutes must not wait for a second command.
  if (source.signIn.maxAge === undefined) printLines(['Next: coursepack sync']);
  else await syncAfterSignIn(added);
}

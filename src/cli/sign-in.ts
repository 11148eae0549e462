import { type Command, Option } from 'commander';
import { buffer } from 'node:stream/consumers';
import { decodeBuffer } from 'encoding-sniffer';
import type { ProblemCode } from '../model/listing.ts';
import { UsageError, UserError } from '../model/user-error.ts';
import { type Account, accountNamed, activeAccounts } from '../store/accounts.ts';
import type { Workspace } from '../sync/run.ts';
import type { AccountChoices } from '../sync/sign-in/accounts.ts';
import type { Prompts } from '../sync/sign-in/ways.ts';
import { SourceError } from '../sync/source-error.ts';
import { terminalPrompts } from './dialogue.ts';
import { watchedSync } from './watched-sync.ts';
import { inOwnWorkspace } from './workspace.ts';

export interface SignInFlags {
  tokenStdin?: boolean;
  cookieStdin?: boolean;
  paste?: boolean;
  clipboard?: boolean;
  browser?: boolean;
  rememberBrowser?: boolean;
  feed?: string | true;
  open?: boolean;
}

const WAYS = ['tokenStdin', 'cookieStdin', 'paste', 'clipboard', 'browser'];

const NEXT_STEPS: Partial<Record<ProblemCode, string>> = {
  'keychain-locked':
    'Unlock it and try again. To do without it, run `coursepack logout` and set COURSEPACK_KEYCHAIN=off.',
  'action-needed': "Open the school's site in your browser, do what it asks, and try again.",
  blocked: 'Sign in with a browser (--browser), or paste the whole request as cURL (--paste).',
  throttled: 'Try again in a few minutes.',
  'school-error': 'Try again in a few minutes.',
  unreachable: 'Check the address and your connection, and try again.',
};

export function withSignInFlags(command: Command): Command {
  const way = (flag: string, description: string): Option => {
    const option = new Option(flag, description);
    return option.conflicts(WAYS.filter((other) => other !== option.attributeName()));
  };
  return command
    .addOption(way('--browser', 'sign in by hand in a browser window'))
    .addOption(
      new Option('--remember-browser', 'keep that browser, so that a sync can renew the sign-in').conflicts(
        WAYS.filter((other) => other !== 'browser'),
      ),
    )
    .addOption(way('--paste', 'paste a token or cookie at a hidden prompt'))
    .addOption(way('--clipboard', 'take a token or cookie from the clipboard'))
    .addOption(way('--token-stdin', 'read an access token from standard input'))
    .addOption(way('--cookie-stdin', 'read a cookie from standard input'))
    .option('--feed [link]', 'a calendar feed that keeps dates current while you are signed out')
    .option('--no-open', "print a CAPTCHA image's path, and do not open it");
}

/** With no flags, the source's usual way in. */
export async function choicesFrom(flags: SignInFlags = {}): Promise<AccountChoices> {
  const prompts = terminalPrompts(flags);
  const piped = async (secret: string): Promise<string> =>
    process.stdin.isTTY
      ? askHidden(prompts, `Paste the ${secret}`, `Pipe the ${secret} in, or run this in a terminal.`)
      : decodeBuffer(await buffer(process.stdin), { transportLayerEncodingLabel: 'utf-8' });
  return {
    prompts,
    say: prompts?.say ?? ((text) => console.error(text)),
    way: (['browser', 'paste', 'clipboard'] as const).find((way) => flags[way]),
    rememberBrowser: flags.rememberBrowser,
    pasted: flags.tokenStdin
      ? { token: await piped('token') }
      : flags.cookieStdin
        ? { cookie: await piped('cookie') }
        : undefined,
    feed:
      flags.feed === true
        ? await askHidden(prompts, "Paste the calendar feed's link", 'Give the link after --feed.')
        : flags.feed,
  };
}

function askHidden(prompts: Prompts | undefined, question: string, otherwise: string): Promise<string> {
  if (!prompts) throw new UsageError(otherwise);
  return prompts.ask(question, { hidden: true });
}

/** Turns a school's refusal into advice. */
export async function advised<T>(signingIn: Promise<T>): Promise<T> {
  try {
    return await signingIn;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    throw new UserError(
      `${error.message} Nothing was saved. ${NEXT_STEPS[error.code] ?? 'Check the link and try again.'}`,
    );
  }
}

/** Signing in may have taken minutes, so this opens the workspace and reads the clock afresh. */
export async function syncAfterSignIn(account: Account): Promise<void> {
  process.exitCode = await inOwnWorkspace((workspace) => watchedSync(workspace, { accounts: [account] }));
}

/** The account named, else the only one, else the only one that is `likely`, else the student's choice. */
export async function chosenAccount(
  { db }: Workspace,
  name: string | undefined,
  likely: (account: Account) => boolean = () => true,
): Promise<Account> {
  const accounts = await activeAccounts(db);
  if (name !== undefined) return accountNamed(accounts, name);
  if (accounts.length === 0) throw new UserError('There is no account yet. Add one with `coursepack setup`.');
  const [only, ...more] = accounts.length === 1 ? accounts : accounts.filter(likely);
  if (only && more.length === 0) return only;
  const prompts = terminalPrompts();
  if (!prompts) throw new UsageError(`Name the account: ${accounts.map((each) => each.name).join(', ')}.`);
  const options = accounts.map((each) => ({ value: each.name, label: `${each.name} (${each.root})` }));
  return accountNamed(accounts, await prompts.choose('Which account?', options));
}

import { existsSync } from 'node:fs';
import { plainOrQuoted } from '../../mcp/text/quoting.ts';
import { type Account, activeAccounts } from '../../store/accounts.ts';
import { findHome, loadSettings, storePath } from '../../store/home.ts';
import type { Workspace } from '../../sync/run.ts';
import { type AccountChoices, addAccount, signInAgain } from '../../sync/sign-in/accounts.ts';
import type { Prompts } from '../../sync/sign-in/ways.ts';
import { hasCode } from '../../sync/source-error.ts';
import type { Source } from '../../sync/source.ts';
import { loadSource, SOURCE_NAMES } from '../../sync/sources/registry.ts';
import { Cancelled } from '../dialogue.ts';
import { askSchool } from '../live-session.ts';
import { advised } from '../sign-in.ts';
import { untilStopped } from '../stop-signal.ts';
import { watchedSync } from '../watched-sync.ts';
import { inOwnWorkspace } from '../workspace.ts';
import { pickCourses } from './courses.ts';
import { agrees, say, sayDone, tried, warn } from './questions.ts';
import { isFeed, recognise } from './recognition.ts';
import { chooseSignIn, offerFeed } from './sign-in.ts';

/** Ends with at least one school. Each step opens the workspace afresh, because a question can take minutes. */
export async function settleSchools(prompts: Prompts, link?: string): Promise<void> {
  if (link === undefined) for (const account of await savedAccounts()) await resume(account, prompts);
  else await addSchool(prompts, link);
  while ((await savedAccounts()).length === 0) await addSchool(prompts);

  for (;;) {
    const next = await prompts.choose('What next?', [
      { value: 'continue', label: 'Continue' },
      { value: 'add', label: 'Add another school or calendar' },
      { value: 'courses', label: 'Choose my courses again' },
    ]);
    if (next === 'continue') return;
    if (next === 'add') await addSchool(prompts);
    else for (const account of await savedAccounts()) await pickAndSync(account);
  }
}

async function savedAccounts(): Promise<Account[]> {
  return existsSync(storePath(findHome())) ? inOwnWorkspace(({ db }) => activeAccounts(db)) : [];
}

async function addSchool(prompts: Prompts, given?: string): Promise<void> {
  const link = (given ?? (await prompts.ask("Paste any link from your school's course site"))).trim();
  if (!link) {
    say('Open one of your courses in a browser, and copy the address from the top of the window.');
    return;
  }
  const source = await tried(() => systemBehind(link, prompts));
  const account =
    source &&
    (await signIn(source, prompts, (workspace, choices) => addAccount(workspace, { source, link }, choices)));
  if (account) await finish(account, prompts);
}

async function systemBehind(link: string, prompts: Prompts): Promise<Source | undefined> {
  const sources = await Promise.all(SOURCE_NAMES.map(loadSource));
  const found = await recognise(link, sources, loadSettings(findHome()), () =>
    say('Having a look at that site…'),
  );
  if (found) {
    sayDone(
      isFeed(found)
        ? 'That is a calendar feed. It gives dates, but no grades or files.'
        : `That is ${found.label}.`,
    );
    return found;
  }
  const name = await prompts.choose('Coursepack cannot tell what that site runs. Do you know?', [
    { value: 'link', label: 'No, let me paste another link' },
    ...sources.map(({ name: value, label }) => ({ value, label })),
  ]);
  if (name !== 'link') return loadSource(name);
  say(
    "A link from inside one of your courses works best. On any other system, try its calendar's feed link.",
  );
  return undefined;
}

/** Tries until the school accepts, or the student gives up. */
async function signIn(
  source: Source,
  prompts: Prompts,
  save: (workspace: Workspace, choices: AccountChoices) => Promise<Account>,
): Promise<Account | undefined> {
  for (let isRetry = false; ; isRetry = true) {
    const choices = await chooseSignIn(source, loadSettings(findHome()), prompts, { isRetry });
    const account = await inOwnWorkspace((workspace) => tried(() => advised(save(workspace, choices))), {
      create: true,
    });
    if (account) {
      const person = account.user_name ? ` as ${plainOrQuoted(account.user_name)}` : '';
      sayDone(isFeed(source) ? 'The feed works.' : `Signed in${person}.`);
      return account;
    }
    const next = await prompts.choose('That did not work. What now?', [
      { value: 'again', label: 'Try again' },
      { value: 'back', label: 'Go back' },
    ]);
    if (next === 'back') return undefined;
  }
}

/** Takes up a school from an earlier setup, wherever that stopped. */
async function resume(account: Account, prompts: Prompts): Promise<void> {
  const isSignedOut = await inOwnWorkspace((workspace) =>
    askSchool(workspace, account, () => Promise.resolve(false)).catch((error: unknown) =>
      hasCode(error, 'signed-out'),
    ),
  );
  if (isSignedOut) {
    warn(`You are signed out of ${await titleOf(account)}.`);
    const source = await loadSource(account.source);
    const signedIn =
      (await agrees('Sign in again?', true)) &&
      (await signIn(source, prompts, (workspace, choices) => signInAgain(workspace, account, choices)));
    if (!signedIn) return;
  } else {
    sayDone(`You have already added ${await titleOf(account)}.`);
  }
  await finish(account, prompts);
}

async function finish(account: Account, prompts: Prompts): Promise<void> {
  // Only a sync sets this, so the questions come again until one has begun.
  if (account.signed_in_at !== null) return syncNow(account);
  await inOwnWorkspace((workspace) => offerFeed(workspace, account, prompts));
  await pickAndSync(account);
}

async function pickAndSync(account: Account): Promise<void> {
  await inOwnWorkspace((workspace) => pickCourses(workspace, account));
  await syncNow(account);
}

async function syncNow(account: Account): Promise<void> {
  say(
    `Syncing ${await titleOf(account)}.${account.signed_in_at === null ? ' The first time can take a few minutes.' : ''}`,
    '',
  );
  return untilStopped(async (signal) => {
    await inOwnWorkspace((workspace) => watchedSync(workspace, { accounts: [account] }));
    if (signal.aborted) throw new Cancelled();
  });
}

async function titleOf({ school, source, name }: Account): Promise<string> {
  if (school) return plainOrQuoted(school);
  return name === source ? (await loadSource(source)).label : name;
}

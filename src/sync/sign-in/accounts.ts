import { UserError } from '../../model/user-error.ts';
import { problemColumns, updateAccount, type Account } from '../../store/accounts.ts';
import type { Credential } from '../credential.ts';
import { chooseAccountName, saveSignIn, type School } from '../enrolment.ts';
import { createHttp, createProbe } from '../http/client.ts';
import type { Workspace } from '../run.ts';
import { verifyCredential } from '../session.ts';
import { SourceError } from '../source-error.ts';
import type { Source } from '../source.ts';
import { accountWithFeed, checkedFeed } from './feed-link.ts';
import { forgetBrowser, remembersBrowser } from './profile.ts';
import { environmentToken, PROTECTION_WORDS, tokenVariable } from './vault.ts';
import { isChosen, signIn, type SignInChoices } from './ways.ts';

const LINK_ALONE = "A feed's link is its sign-in: give nothing else with it.";

export interface AccountChoices extends SignInChoices {
  /** The link of a calendar feed, as pasted. */
  feed?: string;
}

/** Finds the school behind a pasted link, signs in and saves the account. A school already here is signed in again. */
export async function addAccount(
  workspace: Workspace,
  { source, link, name: asked }: { source: Source; link: string; name?: string },
  choices: AccountChoices,
): Promise<Account> {
  const { root, credential } = await source.locate(link, createProbe(source.http, workspace.settings));
  const school = { source, root };
  if (!credential)
    return signInAs(workspace, school, await chooseAccountName(workspace, school, asked), choices);

  if (isChosen(choices) || choices.feed) throw new UserError(LINK_ALONE);
  const known = asked === undefined ? await accountWithFeed(workspace, school, credential) : undefined;
  const name = known?.name ?? (await chooseAccountName(workspace, school, asked));
  return saveSignIn(workspace, { ...school, name, credential });
}

/** With a feed and no way of signing in chosen, only the feed is saved, which needs no live sign-in. */
export async function signInAgain(
  workspace: Workspace,
  account: Account,
  choices: AccountChoices,
): Promise<Account> {
  const { name, root } = account;
  const school = { source: await workspace.loadSource(account.source), root };
  if (Object.keys(school.source.signIn).length === 0) return relink(workspace, school, name, choices);
  if (choices.feed === undefined || isChosen(choices)) return signInAs(workspace, school, name, choices);

  const feedUrl = await checkedFeed(workspace, school.source, choices.feed);
  await workspace.vault.save(name, { ...(await workspace.vault.load(name)), feedUrl });
  return account;
}

async function signInAs(
  workspace: Workspace,
  school: School,
  name: string,
  choices: AccountChoices,
): Promise<Account> {
  const { home, settings, vault } = workspace;
  // A locked keychain or a wrong feed shows now, before the student has done the work of signing in.
  await vault.load(name);
  const feedUrl =
    choices.feed === undefined ? undefined : await checkedFeed(workspace, school.source, choices.feed);
  const token = environmentToken(name);
  if (token && isChosen(choices)) {
    throw new UserError(`${tokenVariable(name)} is set, and would be used instead. Unset it first.`);
  }

  const wasRemembered = remembersBrowser(home, name);
  const site = {
    ...school,
    home,
    settings,
    account: name,
    probe: createProbe(school.source.http, settings),
    verify: async (offered: Credential) => (await verifyCredential(workspace, school, offered)).credential,
  };
  try {
    const credential = token ? { token } : await signIn(site, choices);
    return await saveSignIn(workspace, {
      ...school,
      name,
      credential: { ...credential, feedUrl: feedUrl ?? credential.feedUrl },
    });
  } catch (error) {
    // It may hold another person's single sign-on.
    if (!wasRemembered) await forgetBrowser(home, name);
    throw error;
  }
}

/** For an account whose link is its sign-in. */
async function relink(
  workspace: Workspace,
  school: School,
  name: string,
  choices: AccountChoices,
): Promise<Account> {
  if (isChosen(choices)) throw new UserError(LINK_ALONE);
  const link =
    choices.feed ?? (await choices.prompts?.ask("Paste the calendar feed's link", { hidden: true }));
  if (link === undefined) throw new UserError(`Give the feed's link: coursepack login ${name} --feed <link>`);
  const { root, credential = {} } = await school.source.locate(
    link,
    createProbe(school.source.http, workspace.settings),
  );
  const account = await saveSignIn(workspace, { source: school.source, root, name, credential });
  return updateAccount(workspace.db, account.id, { root });
}

/** Removes the account's secrets and keeps its courses. Says whether a sign-in at the school may still be alive. */
export async function signOut(workspace: Workspace, account: Account): Promise<{ unconfirmed: boolean }> {
  const { home, db, settings, vault } = workspace;
  const { name, root } = account;
  const { signIn: ways } = await workspace.loadSource(account.source);
  let unconfirmed = false;
  try {
    const credential = ways.signOut && (await vault.load(name));
    if (credential?.cookies ?? credential?.token) {
      await ways.signOut?.({ root, open: (rules) => createHttp({ root, rules, credential, settings }) });
    }
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    unconfirmed = true;
  } finally {
    await vault.remove(name);
    await forgetBrowser(home, name);
  }
  await updateAccount(db, account.id, {
    credential_storage: PROTECTION_WORDS[await vault.protection(name)],
    ...(environmentToken(name) ? {} : problemColumns({ code: 'signed-out', cause: 'You signed out.' })),
  });
  return { unconfirmed };
}

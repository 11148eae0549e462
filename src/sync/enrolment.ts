import { UserError } from '../model/user-error.ts';
import {
  type Account,
  allAccounts,
  insertAccount,
  problemColumns,
  updateAccount,
} from '../store/accounts.ts';
import type { Credential } from './credential.ts';
import { createProbe } from './http/client.ts';
import type { Workspace } from './run.ts';
import { verifyCredential } from './session.ts';
import { type Pasted, pastedCredential } from './sign-in/pasted.ts';
import { PROTECTION_WORDS } from './sign-in/vault.ts';
import type { Source } from './source.ts';

export interface School {
  source: Source;
  root: string;
}

/** Names go into file names, commands and environment variables. */
const ACCOUNT_NAME = /^[a-z\d][a-z\d_-]{0,39}$/i;

/** The name asked for, else the name that this school already has here, else a free one after its source. */
export async function chooseAccountName(
  { db }: Workspace,
  { source, root }: School,
  asked?: string,
): Promise<string> {
  const accounts = await allAccounts(db);
  const isThisSchool = (account: Account): boolean => account.source === source.name && account.root === root;
  const named = (name: string): Account | undefined => accounts.find((each) => each.name === name);
  if (asked === undefined) {
    const numbered = [source.name, ...accounts.map((_, index) => `${source.name}-${index + 2}`)];
    // Two feeds from one host are two accounts, where two sign-ins at one school are usually one student's.
    const known = Object.keys(source.signIn).length > 0 ? accounts.find(isThisSchool) : undefined;
    return known?.name ?? numbered.find((name) => !named(name)) ?? source.name;
  }
  if (!ACCOUNT_NAME.test(asked)) {
    throw new UserError(
      'An account name is up to 40 letters, digits, hyphens and underscores, such as "my-uni".',
    );
  }
  const holder = named(asked.toLowerCase());
  if (!holder || isThisSchool(holder)) return asked.toLowerCase();
  throw new UserError(`The name ${holder.name} is taken by ${holder.root}. Choose another with --name.`);
}

/** Adds an account from a link and a token or cookie that are already in hand, with nobody to ask. */
export async function addPastedAccount(
  workspace: Workspace,
  source: Source,
  { url, pasted, name, feedUrl }: { url: string; pasted: () => Pasted; name?: string; feedUrl?: string },
): Promise<Account> {
  const site = await source.locate(url, createProbe(source.http, workspace.settings));
  const school = { source, root: site.root };
  const credential = site.credential ?? { ...pastedCredential(source, pasted()), feedUrl };
  return saveSignIn(workspace, {
    ...school,
    credential,
    name: await chooseAccountName(workspace, school, name),
  });
}

/** Verifies the sign-in and saves it, for a new account or for the same person's existing one. */
export async function saveSignIn(
  workspace: Workspace,
  { name, credential, ...school }: School & { name: string; credential: Credential },
): Promise<Account> {
  const { db, vault, now } = workspace;
  const { identity, credential: verified } = await verifyCredential(workspace, school, credential);
  const existing = (await allAccounts(db)).find((account) => account.name === name);
  if (existing && existing.user_id !== identity.userId) {
    throw new UserError(
      `This sign-in is another person's than the one stored as ${name}, so nothing was changed. ` +
        'Add it as an account of its own with `coursepack add` and --name.',
    );
  }
  const feedUrl = verified.feedUrl ?? (existing && (await vault.load(name))?.feedUrl);
  await vault.save(name, { signedInAt: now, ...verified, feedUrl });

  const fields = {
    user_name: identity.name,
    school: identity.school,
    zone: identity.zone,
    removed_at: null,
    failures: 0,
    credential_storage: PROTECTION_WORDS[await vault.protection(name)],
    ...problemColumns(undefined),
  };
  if (existing) return updateAccount(db, existing.id, fields);
  const { source, root } = school;
  return insertAccount(db, {
    name,
    source: source.name,
    root,
    user_id: identity.userId,
    added_at: now,
    ...fields,
  });
}

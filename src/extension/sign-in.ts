import { recognise } from '../cli/setup/recognition.ts';
import { digestOf } from '../model/digest.ts';
import type { FormEntry } from '../model/extension.ts';
import { UserError } from '../model/user-error.ts';
import { type Account, activeAccounts, allAccounts } from '../store/accounts.ts';
import type { School } from '../sync/enrolment.ts';
import { createProbe } from '../sync/http/client.ts';
import type { Workspace } from '../sync/run.ts';
import { addAccount } from '../sync/sign-in/accounts.ts';
import type { Keychain } from '../sync/sign-in/keychain.ts';
import type { Pasted } from '../sync/sign-in/pasted.ts';
import { openVault } from '../sync/sign-in/vault.ts';
import { hasCode, SourceError } from '../sync/source-error.ts';
import type { Source } from '../sync/source.ts';
import { SOURCE_NAMES } from '../sync/sources/registry.ts';
import type { Form } from './form.ts';

/** For replacing a sign-in whose key lies in a keychain that the extension can never open. */
const emptyKeychain: Keychain = (verb) => Promise.resolve({ state: verb === 'get' ? 'open' : 'absent' });

/** Signs in with the form's token or cookie, unless a newer sign-in has been made since it was entered. */
export async function useSignIn(
  workspace: Workspace,
  { url, secret, feed }: Form,
  entry: FormEntry,
): Promise<FormEntry['accepted']> {
  if (!url && secret) throw new UserError("It has a token or cookie, but not the school's address.");
  if (!url || (!secret && feed)) return undefined;

  const school = await schoolAt(workspace, url);
  const isHere = ({ source, root }: Account): boolean =>
    source === school.source.name && root === school.root;
  const existing = (await activeAccounts(workspace.db)).find(isHere);
  if (!secret) {
    if (existing) return undefined;
    throw new UserError(`It has no token or cookie. ${helpFor(school)}`);
  }

  const digest = digestOf(secret);
  if (digest === entry.accepted?.digest) {
    const holder = (await allAccounts(workspace.db)).find(({ name }) => name === entry.accepted?.account);
    if (!holder || isHere(holder)) return undefined;
    throw new UserError(`The token or cookie is still the one for ${holder.root}, so it was not sent.`);
  }
  if (existing && (await hasNewerSignIn(workspace, existing, entry))) return undefined;
  return { digest, account: (await signIn(workspace, school.source, url, secret)).name };
}

async function schoolAt(workspace: Workspace, url: string): Promise<School> {
  const { settings } = workspace;
  const sources = await Promise.all(SOURCE_NAMES.map((name) => workspace.loadSource(name)));
  const source = await recognise(url, sources, settings);
  if (!source) {
    throw new SourceError('unreachable', 'No Canvas, Brightspace, Moodle or VTOP answered at that address.');
  }
  const { root, credential } = await source.locate(url, createProbe(source.http, settings));
  if (credential) throw new UserError('The address is a calendar link, which has a field of its own.');
  return { source, root };
}

function helpFor({ source, root }: School): string {
  return (source.signIn.token ?? source.signIn.cookie)?.help(root).join(' ') ?? '';
}

async function hasNewerSignIn(
  { vault, now }: Workspace,
  { name }: Account,
  { firstSeenAt }: FormEntry,
): Promise<boolean> {
  if (firstSeenAt === now) return false;
  try {
    return ((await vault.load(name))?.signedInAt ?? -Infinity) > firstSeenAt;
  } catch (error) {
    // Its age is unknown, so it is left alone.
    if (isOutOfReach(error)) return true;
    throw error;
  }
}

async function signIn(workspace: Workspace, source: Source, link: string, secret: string): Promise<Account> {
  const add = ({ vault }: Pick<Workspace, 'vault'>): Promise<Account> =>
    addAccount(
      { ...workspace, vault },
      { source, link },
      { pasted: asPasted(source, secret), say: () => undefined },
    );
  return add(workspace).catch((error: unknown) => {
    if (!isOutOfReach(error)) throw error;
    return add({ vault: openVault(workspace.home, emptyKeychain) });
  });
}

/** Only macOS has a keychain that opens without an addon. */
function isOutOfReach(error: unknown): boolean {
  return hasCode(error, 'keychain-locked') && process.platform !== 'darwin';
}

/** Where a system takes both, a cookie shows by its name, its separators, or a length that no token has. */
function asPasted({ signIn: ways }: Source, secret: string): Pasted {
  const isCookie = ways.cookie && (!ways.token || /=.|;|^curl\s|^\S{200}/.test(secret));
  return isCookie ? { cookie: secret } : { token: secret };
}

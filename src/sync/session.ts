import { digestOf } from '../model/digest.ts';
import type { Account } from '../store/accounts.ts';
import type { Credential } from './credential.ts';
import { createHttp, createProbe } from './http/client.ts';
import type { Http } from './http/types.ts';
import type { Workspace } from './run.ts';
import { withoutLapsed } from './sign-in/lapse.ts';
import type { Connection, Identity, Source, SourceContext } from './source.ts';
import { hasCode, SourceError } from './source-error.ts';

/** A live sign-in to one account. */
export interface Session {
  connection: Connection;
  /** Saves the newest cookies and the feed's address, unless the student has signed in or out meanwhile. */
  keepCredential(): Promise<void>;
}

export interface Visit extends Pick<SourceContext, 'depth' | 'memory' | 'known'> {
  signal: AbortSignal;
}

/** Asks the school whose sign-in this is. Nothing is saved. */
export async function verifyCredential(
  { settings, now, zone }: Pick<Workspace, 'settings' | 'now' | 'zone'>,
  { source, root }: { source: Source; root: string },
  credential: Credential,
): Promise<{ identity: Identity; credential: Credential }> {
  const http = createHttp({ root, rules: source.http, credential, settings });
  const known = (): Promise<Map<never, never>> => Promise.resolve(new Map<never, never>());
  const { identity } = await source.connect({
    root,
    http,
    now,
    zone,
    settings,
    depth: 'quick',
    memory: new Map(),
    known,
  });
  return { identity, credential: latestCredential(http, identity) };
}

function requireSamePerson(account: Account, identity: Identity): void {
  if (identity.userId === account.user_id) return;
  throw new SourceError(
    'wrong-person',
    `This sign-in is another person's than the one stored as ${account.name}.`,
  );
}

/** Signs in with the saved credential or, where the student has opted in, through the remembered browser. */
export async function openSession(
  workspace: Workspace,
  account: Account,
  source: Source,
  visit: Visit,
): Promise<Session> {
  const { vault, now } = workspace;
  const saved = (await vault.load(account.name)) ?? {};
  const usable = withoutLapsed(source, saved, now);
  if (usable !== saved) await vault.save(account.name, usable);
  try {
    return await connect(workspace, account, source, visit, usable);
  } catch (error) {
    const renewed = hasCode(error, 'signed-out') ? await renew(workspace, account, source) : undefined;
    if (!renewed) throw error;
    const credential = { ...renewed, feedUrl: saved.feedUrl ?? renewed.feedUrl };
    await vault.save(account.name, credential);
    return connect(workspace, account, source, visit, credential);
  }
}

async function connect(
  { vault, settings, now, zone }: Workspace,
  account: Account,
  source: Source,
  { signal, ...visit }: Visit,
  credential: Credential,
): Promise<Session> {
  const needsSignIn = Object.keys(source.signIn).length > 0;
  if (needsSignIn && !credential.token && !credential.cookies?.length) {
    throw new SourceError('signed-out', 'No sign-in is saved.');
  }
  let saved = credential;
  const isStillSaved = (found: Credential = {}): boolean => digestOf(found) === digestOf(saved);
  const http = createHttp({
    root: account.root,
    rules: source.http,
    credential,
    settings,
    signal,
    async newerCredential() {
      const found = await vault.load(account.name);
      return found && !isStillSaved(found) ? (saved = found) : undefined;
    },
  });
  const connection = await source.connect({ root: account.root, http, now, zone, settings, ...visit });
  requireSamePerson(account, connection.identity);
  return {
    connection,
    async keepCredential() {
      const latest = latestCredential(http, connection.identity);
      if (isStillSaved(latest) || !isStillSaved(await vault.load(account.name))) return;
      await vault.save(account.name, (saved = latest));
    },
  };
}

async function renew(
  workspace: Workspace,
  account: Account,
  source: Source,
): Promise<Credential | undefined> {
  const { home, settings } = workspace;
  const { root, name } = account;
  const { renewSilently } = await import('./sign-in/renewal.ts');
  async function verify(credential: Credential): Promise<Credential> {
    const verified = await verifyCredential(workspace, { source, root }, credential);
    requireSamePerson(account, verified.identity);
    return verified.credential;
  }
  const probe = createProbe(source.http, settings);
  return renewSilently({ home, account: name, source, root, settings, probe, verify });
}

function latestCredential(http: Http, { feedUrl }: Identity): Credential {
  return feedUrl ? { ...http.credential(), feedUrl } : http.credential();
}

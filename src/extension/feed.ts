import { digestOf } from '../model/digest.ts';
import type { FormEntry } from '../model/extension.ts';
import { UserError } from '../model/user-error.ts';
import { type Account, activeAccounts, retireAccount } from '../store/accounts.ts';
import { createProbe } from '../sync/http/client.ts';
import type { Workspace } from '../sync/run.ts';
import { addAccount, signInAgain } from '../sync/sign-in/accounts.ts';
import type { Form } from './form.ts';

const FEED_SOURCE = 'ics';
const say = (): void => undefined;

/** A student with only a calendar link may well put it in the first field. */
export async function withFeedInPlace(workspace: Workspace, form: Form): Promise<Form> {
  if (!form.url || form.secret || form.feed) return form;
  const source = await workspace.loadSource(FEED_SOURCE);
  return (await source.recognises(form.url, createProbe(source.http, workspace.settings)))
    ? { feed: form.url }
    : form;
}

/** The account that the feed may back up: the one at the feed's own site, else the form's school. */
export async function feedOwner(
  workspace: Workspace,
  feed: string,
  signIn: FormEntry | undefined,
): Promise<Account | undefined> {
  const backable: Account[] = [];
  for (const account of await activeAccounts(workspace.db)) {
    if (account.source !== FEED_SOURCE && (await workspace.loadSource(account.source)).feed)
      backable.push(account);
  }
  return (
    backable.find(({ root }) => feed.includes(`//${new URL(root).host}/`)) ??
    backable.find(({ name }) => !signIn?.problem && name === signIn?.accepted?.account)
  );
}

/** Puts the feed behind its owner, or else keeps it as an account of its own. The form has one feed at a time. */
export async function useFeed(
  workspace: Workspace,
  feed: string,
  owner: Account | undefined,
  { accepted }: FormEntry,
): Promise<FormEntry['accepted']> {
  const { db, vault, now } = workspace;
  const backed = owner && (await signInAgain(workspace, owner, { feed, say }).catch(unlessUnsuited));
  const account =
    backed ??
    (await addAccount(workspace, { source: await workspace.loadSource(FEED_SOURCE), link: feed }, { say }));

  const earlier = (await activeAccounts(db)).find(({ name }) => name === accepted?.account);
  if (earlier?.source === FEED_SOURCE && earlier.id !== account.id) {
    // Left active, it would list every deadline a second time.
    await vault.remove(earlier.name);
    await retireAccount(db, earlier.id, now);
  }
  return { digest: digestOf(feed), account: account.name };
}

/** Such as a timetable from another system. */
function unlessUnsuited(error: unknown): undefined {
  if (!(error instanceof UserError)) throw error;
}

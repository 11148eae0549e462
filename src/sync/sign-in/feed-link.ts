import { UserError } from '../../model/user-error.ts';
import { activeAccounts, type Account } from '../../store/accounts.ts';
import type { Credential } from '../credential.ts';
import type { School } from '../enrolment.ts';
import { feedAddress } from '../feed/address.ts';
import { fetchCalendar } from '../feed/backup.ts';
import { createProbe } from '../http/client.ts';
import type { Workspace } from '../run.ts';
import type { Source } from '../source.ts';

/** The address of a feed that is to back up an account, once it has proved to be a feed of that system. */
export async function checkedFeed(
  { settings, now }: Workspace,
  source: Source,
  pasted: string,
): Promise<string> {
  const apart = 'Add it as an account of its own with `coursepack add ics`.';
  if (!source.feed) throw new UserError(`A ${source.label} account cannot have a feed. ${apart}`);
  const { href, protocol } = feedAddress(pasted);
  if (protocol === 'file:')
    throw new UserError(`A file cannot keep dates current; give the feed's link. Or: ${apart}`);
  const calendar = await fetchCalendar(href, createProbe(source.http, settings), 'UTC', now);
  if (calendar.events.length === 0 || source.feed.matches(calendar)) return href;
  throw new UserError(`That calendar is not from ${source.label}. ${apart}`);
}

/** The account that already reads this feed. A second one would list every deadline twice. */
export async function accountWithFeed(
  workspace: Workspace,
  { source, root }: School,
  { feedUrl }: Credential,
): Promise<Account | undefined> {
  for (const account of await activeAccounts(workspace.db)) {
    const { name } = account;
    if (!`${account.root}/`.startsWith(`${root}/`)) continue;
    if (account.source === source.name) {
      const saved = (await workspace.vault.load(name))?.feedUrl;
      if (saved === feedUrl) return account;
    } else if ((await workspace.loadSource(account.source)).feed) {
      throw new UserError(
        `This feed is from the same school as the account ${name}, so its deadlines would show twice. ` +
          `Let it back that account up with \`coursepack login ${name} --feed\`, or keep it apart by giving --name.`,
      );
    }
  }
  return undefined;
}

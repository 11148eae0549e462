import { digestOf } from '../model/digest.ts';
import type { FormEntry, FormRecord } from '../model/extension.ts';
import { UserError } from '../model/user-error.ts';
import { HOUR } from '../model/when.ts';
import { getState, setState } from '../store/state.ts';
import type { Workspace } from '../sync/run.ts';
import { hasCode, problemOf } from '../sync/source-error.ts';
import { feedOwner, useFeed, withFeedInPlace } from './feed.ts';
import type { Form } from './form.ts';
import { useSignIn } from './sign-in.ts';

/** Gives the entry's new `accepted`, or nothing where it changed no account. */
type Use = (entry: FormEntry) => Promise<FormEntry['accepted']>;

/**
 * The host passes the same form at every start, so each value is acted on once, when it is new.
 * That is what lets a later sign-in or sign-out in a terminal stand. Says whether an account changed.
 */
export async function applyForm(workspace: Workspace, given: Form, isFirst: boolean): Promise<boolean> {
  const { db, now } = workspace;
  const { url, secret, feed } = await withFeedInPlace(workspace, given);
  const record: FormRecord = (await getState(db, 'form')) ?? {};
  let isChanged = false;

  async function settle(field: 'signIn' | 'feed', values: unknown[], use: Use): Promise<void> {
    const [digest, old] = [digestOf(values), record[field]];
    const isSame = old?.digest === digest;
    if (isSame && !(old.problem && (isFirst || now >= old.problem.retryAt))) return;
    const entry = { digest, firstSeenAt: isSame ? old.firstSeenAt : now, accepted: old?.accepted };
    try {
      const accepted = await use(entry);
      isChanged ||= accepted !== undefined;
      record[field] = { ...entry, accepted: accepted ?? entry.accepted };
    } catch (error) {
      // The computer may only be offline, but a mistyped address must not be called on for ever at that pace.
      const isSoon = hasCode(error, 'unreachable') && now - entry.firstSeenAt < HOUR;
      const retryAt = isSoon ? now : now + HOUR;
      record[field] = { ...entry, problem: { cause: causeOf(error), retryAt } };
    }
    await setState(db, 'form', record);
  }

  // A copy that outlived a change of the form must not bring the old values back.
  if (isFirst || !record.digest)
    await setState(db, 'form', Object.assign(record, { digest: digestOf(given) }));
  else if (record.digest !== digestOf(given)) return false;

  await settle('signIn', [url, secret, !secret && !feed], (entry) =>
    useSignIn(workspace, { url, secret, feed }, entry),
  );
  const owner = feed === undefined ? undefined : await feedOwner(workspace, feed, record.signIn);
  await settle('feed', [feed, owner?.name], async (entry) =>
    feed === undefined ? undefined : useFeed(workspace, feed, owner, entry),
  );
  return isChanged;
}

/** The rest of Coursepack may advise a command or a flag, which a student here has nowhere to type. */
function causeOf(error: unknown): string {
  const message = error instanceof UserError ? error.message : problemOf(error).cause;
  const sentences = message.split(/(?<=[.:])\s+(?=[A-Z\d])|\n+/);
  return (
    sentences.filter((sentence) => !/coursepack [a-z]| --[a-z]/.test(sentence)).join(' ') || 'It was refused.'
  );
}

import type { Observation } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { attempt } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import { joined, signed, titleOf } from './fields.ts';
import { withLinks } from './links.ts';
import { plainText } from './rich-text.ts';
import { observeEach, withItsFiles, type Observed, type Run } from './run.ts';
import * as wire from './wire.ts';

type Box = 'inbox' | 'archived';

const keyOf = ({ id }: wire.Conversation): string => `message:${id}`;

export async function readInbox(run: Run): Promise<Listing<Observation>> {
  const listOf = async (box: Box): Promise<Entries<{ row: wire.Conversation; box: Box }>> => {
    const query = { scope: box === 'inbox' ? undefined : box };
    const { items, problem } = await run.api.all(wire.conversation, 'the inbox', '/conversations', query);
    return { items: items.map((row) => ({ row, box })), problem };
  };
  const [inbox, known] = await Promise.all([listOf('inbox'), run.known({ resource: 'inbox' })]);

  // The archive is asked for only to tell whether a conversation that left the inbox was deleted.
  const present = new Set(inbox.items.map(({ row }) => keyOf(row)));
  const absent = [...known.values()].filter(({ kind, key }) => kind === 'message' && !present.has(key));
  const mustAsk = run.depth === 'deep' || absent.some(({ memo }) => memo?.box === 'inbox');
  const archive = mustAsk ? await attempt(() => listOf('archived')) : undefined;

  const listing = await observeEach(
    { items: [...inbox.items, ...(archive?.value?.items ?? [])], problem: inbox.problem },
    ({ row, box }) => observeConversation(run, row, box, known),
    archive?.problem ?? archive?.value.problem,
  );
  const archived = archive ? [] : absent.flatMap((item) => withItsFiles(item, known));
  return { ...listing, items: [...listing.items, ...archived] };
}

async function observeConversation(
  run: Run,
  row: wire.Conversation,
  box: Box,
  known: Map<string, Observation>,
): Promise<Observed> {
  const { api, profile, root } = run;
  const before = known.get(keyOf(row));
  const asBefore = before && withItsFiles({ ...before, memo: { ...before.memo, box } }, known);
  const revision = [row.last_message_at, row.message_count].join(' ');
  if (asBefore && before.memo?.revision === revision && run.depth !== 'deep') return asBefore;

  const others = row.participants.filter(({ id }) => id !== profile.id);
  const item: Observation = {
    key: keyOf(row),
    kind: 'message',
    title: titleOf(row.subject, '(No subject)'),
    url: `${root}/conversations`,
    course: /^course_(\d+)$/.exec(row.context_code ?? '')?.[1],
    author: others[0]?.full_name ?? others[0]?.name,
    postedAt: row.last_message_at,
  };
  const { value: thread, problem } = await attempt(() =>
    api.one(wire.conversation, 'a conversation', `/conversations/${row.id}`, { auto_mark_as_read: 'false' }),
  );
  if (problem) return { items: asBefore ?? [{ ...item, memo: { box } }], problem };

  const names = new Map(
    [...row.participants, ...thread.participants].map((each) => [each.id, each.full_name ?? each.name]),
  );
  const newestFirst = thread.messages.toSorted((a, b) => (b.created_at ?? 0) - (a.created_at ?? 0));
  const messages = newestFirst.flatMap((message) => [message, ...message.forwarded_messages]);
  const texts = messages.map(({ author_id = '', created_at, body }) =>
    messages.length === 1
      ? plainText(body)
      : signed(names.get(author_id), created_at, profile.time_zone, plainText(body)),
  );
  const whole: Observation = {
    ...item,
    author: names.get(messages[0]?.author_id ?? '') ?? item.author,
    body: joined('\n\n', texts),
    memo: { box, revision },
  };
  return withLinks(
    run,
    undefined,
    whole,
    [],
    messages.flatMap(({ attachments }) => attachments),
  );
}

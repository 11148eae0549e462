import type { Observation } from '../../../model/item.ts';
import type { Listing, Scope } from '../../../model/listing.ts';
import { withoutPastedSecrets } from '../../../readers/html/secrets.ts';
import { attempt } from '../../source-error.ts';
import { parseEach, parseOne, type Entries } from '../../wire.ts';
import type { Run } from './catalogue.ts';
import { listingFrom, type Reading } from './reading.ts';
import { markdown, plain } from './text.ts';
import { conversationSchema, messagesSchema, type Conversation } from './wire/site.ts';
import { listAt } from './wire/values.ts';

const NOTES_TO_SELF = 3;
const MOST_CONVERSATIONS = 3200;
const TITLE_LENGTH = 80;

export async function readInbox(run: Run, scope: Scope): Promise<Listing<Observation>> {
  const [{ items, problem }, known] = await Promise.all([conversationsOf(run), run.known(scope)]);
  const stored = [...known.values()];
  const readings = items
    .filter(({ type, messages }) => type !== NOTES_TO_SELF && messages.length > 0)
    .map((each) =>
      readConversation(
        run,
        each,
        stored.filter(({ memo }) => memo?.conversation === String(each.id)),
      ),
    );
  return listingFrom(readings, problem);
}

/** A new message reorders the list, so it is asked for whole, with more room whenever it comes back full. */
async function conversationsOf(run: Run, limitnum = 50): Promise<Entries<Conversation>> {
  const answer = await run.service.call('core_message_get_conversations', {
    userid: run.service.info.userid,
    limitnum,
  });
  const list = parseEach(
    conversationSchema,
    parseOne(listAt('conversations'), answer, 'the inbox').entries,
    'the inbox',
  );
  if (list.items.length < limitnum) return list;
  if (limitnum < MOST_CONVERSATIONS) return conversationsOf(run, limitnum * 4);
  return {
    ...list,
    problem: { code: 'too-large', cause: `Only the latest ${limitnum} conversations were read.` },
  };
}

/** The list holds each conversation's last message, which tells whether to open it. */
async function readConversation(
  run: Run,
  conversation: Conversation,
  stored: Observation[],
): Promise<Reading> {
  const { service, root } = run;
  const { userid } = service.info;
  const memo = { conversation: String(conversation.id), last: String(conversation.messages[0]?.id) };
  if (run.depth !== 'deep' && stored[0]?.memo?.last === memo.last) return { items: stored };

  const { value, problem } = await attempt(async () => {
    const answer = await service.call('core_message_get_conversation_messages', {
      currentuserid: userid,
      convid: conversation.id,
    });
    return parseOne(messagesSchema, answer, 'a conversation');
  });
  if (!value) return { items: stored, problem };
  const url = `${root}/message/index.php?convid=${conversation.id}`;
  const items = value.messages
    .filter(({ useridfrom }) => useridfrom !== userid)
    .map(({ id, useridfrom, text, timecreated }): Observation => ({
      key: `message:${id}`,
      kind: 'message',
      title: openingOf(text),
      url,
      body: markdown(text, url),
      author: plain(value.members.find((member) => member.id === useridfrom)?.fullname ?? '') || undefined,
      postedAt: timecreated,
      facts: conversation.name ? { Group: plain(conversation.name) } : undefined,
      memo,
    }));
  return { items };
}

/** Moodle's messages have no subject. */
function openingOf(html: string): string {
  const line = withoutPastedSecrets(plain(html.split(/<\/p>|<br\b/i, 1)[0] ?? '')) || 'Message';
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH).replace(/\s\S*$/, '')}…` : line;
}

import type { CampusPost } from '../campus.ts';
import { plainText } from '../markup.ts';
import { api, byId, leaveMark, ok, param, person, stamp, wireId, type Call, type Route } from './call.ts';
import { attachmentsJson } from './files.ts';
import { paged } from './paging.ts';
import type { Remark } from './quirks.ts';

function newestFirst(call: Call, post: CampusPost): Remark[] {
  const opening = { ...post, text: plainText(post.html), at: post.postedAt };
  return [opening, ...(call.quirks.conversations?.[post.id]?.replies ?? [])].sort((a, b) => b.at - a.at);
}

const scopeOf = (call: Call, post: CampusPost): string | null =>
  call.quirks.conversations?.[post.id]?.scope ?? null;

function conversationJson(call: Call, post: CampusPost): object {
  const messages = newestFirst(call, post);
  const names = new Set([...messages.map(({ author }) => author), call.campus.student.name]);
  const readState = call.marked.has(post.id) ? 'read' : 'unread';
  return {
    id: wireId(call, post.id),
    subject: post.title,
    workflow_state: scopeOf(call, post) === 'archived' ? 'archived' : readState,
    last_message: messages[0]?.text.slice(0, 100),
    last_message_at: stamp(messages[0]?.at),
    message_count: messages.length,
    starred: false,
    participants: [...names].map((name) => ({ id: person(call, name).id, name, full_name: name })),
    context_name: call.campus.school,
    context_code: `account_${wireId(call, 1)}`,
  };
}

export const inboxRoutes: Route[] = [
  api('conversations', (call) => {
    const posts = call.campus.messages.filter((post) => scopeOf(call, post) === param(call, 'scope'));
    return paged(
      call,
      posts.sort((a, b) => b.postedAt - a.postedAt),
      (post) => conversationJson(call, post),
    );
  }),
  api('conversations/:id', (call, id) => {
    const post = byId(call.campus.messages, id);
    if (param(call, 'auto_mark_as_read') !== 'false')
      leaveMark(call, post.id, 'marked the conversation as read');
    const messages = newestFirst(call, post).map((message) => ({
      id: wireId(call, message.id),
      author_id: person(call, message.author).id,
      created_at: stamp(message.at),
      body: message.text,
      attachments: attachmentsJson(call, call.campus.student, message.attachments ?? []),
      forwarded_messages: [],
      media_comment: null,
    }));
    return ok(call, { ...conversationJson(call, post), messages });
  }),
];

import type { Observation } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import { attempt, hasCode } from '../../source-error.ts';
import { datesOf, isLocked, titleOf } from './fields.ts';
import { withLinks } from './links.ts';
import { richText, webUrl } from './rich-text.ts';
import { observeEach, type Run } from './run.ts';
import * as wire from './wire.ts';

/** An announcement or discussion with its files. */
export function observeTopic(
  run: Run,
  course: string,
  topic: wire.Topic,
  identity: Pick<Observation, 'key' | 'kind'> & Partial<Observation>,
): Promise<Observation[]> {
  // The message of a locked topic is the lock notice. The bare flag may mean only that comments are off.
  const locked = isLocked(topic) && topic.lock_info !== undefined;
  const text = richText(locked ? undefined : topic.message, run.root);
  const item: Observation = {
    title: titleOf(topic.title),
    url: webUrl(topic.html_url, run.root),
    body: locked ? undefined : text.markdown,
    locked,
    author: topic.author?.display_name ?? topic.user_name,
    postedAt: topic.posted_at ?? topic.delayed_post_at ?? topic.created_at,
    ...identity,
  };
  return withLinks(run, course, item, [text], locked ? [] : topic.attachments);
}

export async function readDiscussions(run: Run, course: string): Promise<Listing<Observation>> {
  const [list, known] = await Promise.all([
    run.api.all(wire.topic, 'the discussions', `/courses/${course}/discussion_topics`),
    run.known({ resource: 'discussions', course }),
  ]);
  const topics = list.items.filter((topic) => !topic.is_announcement);

  return observeEach({ ...list, items: topics }, async (topic) => {
    const key = topic.assignment_id ? `assignment:${topic.assignment_id}` : `discussion:${topic.id}`;
    const before = known.get(key);
    const revision = [topic.last_reply_at, topic.discussion_subentry_count, showsReplies(topic)].join(' ');
    const isUnchanged = run.depth !== 'deep' && before?.memo?.revision === revision;
    const replies = isUnchanged ? undefined : await attempt(() => readReplies(run, course, topic));
    const thread =
      replies && !replies.problem
        ? { sections: labelled({ Replies: replies.value }), memo: { revision } }
        : { sections: before?.sections, memo: { revision: before?.memo?.revision ?? '' } };

    // The assignment of a graded discussion is the better witness of all but its replies.
    const items: Observation[] = topic.assignment_id
      ? [{ key, kind: 'discussion', origin: 'module', title: titleOf(topic.title), ...thread }]
      : await observeTopic(run, course, topic, {
          key,
          kind: 'discussion',
          // Closing an open-ended discussion for comments sets no deadline.
          dates:
            topic.todo_date === undefined ? {} : datesOf({ due_at: topic.todo_date, lock_at: topic.lock_at }),
          ...thread,
        });
    return { items, problem: replies?.problem };
  });
}

function showsReplies(topic: wire.Topic): boolean {
  return topic.user_can_see_posts !== false && !topic.anonymous_state && !isLocked(topic);
}

async function readReplies(run: Run, course: string, topic: wire.Topic): Promise<string> {
  const { group_topic_children: groups } = topic;
  if (!showsReplies(topic) || (groups.length === 0 && topic.discussion_subentry_count === 0)) return '';
  const paths =
    groups.length > 0
      ? groups.map(({ id, group_id }) => `/groups/${group_id}/discussion_topics/${id}`)
      : [`/courses/${course}/discussion_topics/${topic.id}`];
  for (const path of paths) {
    try {
      const thread = await run.api.one(wire.thread, "a discussion's replies", `${path}/view`, {
        include_new_entries: 1,
      });
      return threadText(thread, run.root);
    } catch (error) {
      // Another group's thread, or one that opens after the student's first post.
      if (!hasCode(error, 'closed')) throw error;
    }
  }
  return '';
}

function threadText({ participants, view, new_entries }: wire.Thread, root: string): string {
  const names = new Map(participants.map(({ id, display_name }) => [id, display_name]));
  const replies = new Map<string, wire.Reply>();
  const collect = (reply: wire.Reply): void => {
    replies.set(reply.id, reply);
    reply.replies?.forEach(collect);
  };
  // The view is cached, and the newest replies and edits come beside it.
  [...view, ...new_entries].forEach(collect);

  const authorOf = (reply: wire.Reply | undefined): string | undefined => names.get(reply?.user_id ?? '');
  return [...replies.values()]
    .filter(({ deleted }) => !deleted)
    .map((reply) => {
      const addressee = authorOf(replies.get(reply.parent_id ?? ''));
      return `**${authorOf(reply) ?? 'Someone'}**${addressee ? `, to ${addressee}` : ''}: ${richText(reply.message, root).markdown}`;
    })
    .join('\n\n');
}

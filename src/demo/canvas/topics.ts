import { DAY } from '../../model/when.ts';
import type { CampusCourse, CampusPost, CampusWork } from '../campus.ts';
import type { Reply } from '../loopback.ts';
import {
  api,
  campusId,
  courseApi,
  dateParam,
  lockFields,
  ok,
  openCourses,
  param,
  params,
  person,
  stamp,
  urlId,
  webUrl,
  wireId,
  type Call,
  type Route,
} from './call.ts';
import { refuse } from './faults.ts';
import { attachmentsJson } from './files.ts';
import { paged } from './paging.ts';
import type { TopicQuirks, TopicReply } from './quirks.ts';
import { richText } from './rich-text.ts';
import { isUnopened, topicId, workDates, workLock, workQuirks } from './work.ts';

const LOCK_NOTICE = 'This topic is currently locked.';

const topicQuirks = (call: Call, id: number): TopicQuirks => call.quirks.topics?.[id] ?? {};

const flatten = (replies: TopicReply[] = []): TopicReply[] =>
  replies.flatMap((reply) => [reply, ...flatten(reply.replies)]);

const childId = (work: CampusWork): number => topicId(work) + 100_000_000;

const discussionsOf = (course: CampusCourse): CampusWork[] =>
  course.work.filter(({ kind }) => kind === 'discussion');

export const postedAnnouncements = (call: Call, course: CampusCourse): CampusPost[] =>
  course.announcements.filter(({ postedAt }) => postedAt <= call.campus.now);

const isExpired = (call: Call, post: CampusPost): boolean =>
  (topicQuirks(call, post.id).lockAt ?? Infinity) <= call.campus.now;

function topicFields(call: Call, course: CampusCourse, post: CampusPost, quirks: TopicQuirks): object {
  const replies = flatten(quirks.replies);
  const count = replies.filter(({ deleted }) => !deleted).length;
  return {
    id: wireId(call, post.id),
    title: post.title,
    message: richText(call, post.html),
    posted_at: stamp(post.postedAt),
    created_at: stamp(post.postedAt),
    delayed_post_at: null,
    lock_at: stamp(quirks.lockAt),
    last_reply_at: stamp(Math.max(post.postedAt, ...replies.map(({ at }) => at))),
    author: person(call, post.author),
    user_name: post.author,
    read_state: 'unread',
    discussion_subentry_count: count,
    unread_count: count,
    require_initial_post: quirks.requireInitialPost ?? null,
    user_can_see_posts: !quirks.requireInitialPost,
    anonymous_state: quirks.anonymous ? 'full_anonymity' : null,
    pinned: false,
    assignment_id: null,
    todo_date: null,
    topic_children: [],
    group_topic_children: [],
    podcast_url: null,
    attachments: attachmentsJson(call, course, post.attachments),
    html_url: webUrl(call, course, `discussion_topics/${urlId(call, post.id)}`),
  };
}

function announcementJson(call: Call, course: CampusCourse, post: CampusPost): object {
  const expired = isExpired(call, post);
  return {
    ...topicFields(call, course, post, topicQuirks(call, post.id)),
    is_announcement: true,
    // Comments are off, which Canvas calls locked.
    ...lockFields(true, `discussion_topic_${wireId(call, post.id)}`, expired ? {} : { can_view: true }),
    ...(expired && { message: LOCK_NOTICE, attachments: [] }),
  };
}

export function discussionJson(call: Call, course: CampusCourse, work: CampusWork): object {
  const { ungraded, checkpoints } = workQuirks(call, work);
  const quirks = topicQuirks(call, work.id);
  const post = { ...work, id: topicId(work), author: course.teacher, postedAt: course.startsAt };
  const child = wireId(call, childId(work));
  return {
    ...topicFields(call, course, post, quirks),
    is_announcement: false,
    is_checkpointed: checkpoints !== undefined,
    delayed_post_at: ungraded ? stamp(work.opensAt) : null,
    lock_at: ungraded ? stamp(work.closesAt) : null,
    ...(ungraded ? { todo_date: stamp(work.dueAt) } : { assignment_id: wireId(call, work.id) }),
    ...(quirks.groupId && {
      topic_children: [child],
      group_topic_children: [{ id: child, group_id: wireId(call, quirks.groupId) }],
    }),
    ...workLock(call, work),
    ...(isUnopened(call, work) && { message: LOCK_NOTICE, attachments: [] }),
  };
}

function listedDiscussionJson(call: Call, course: CampusCourse, work: CampusWork): object {
  const assignment = {
    id: wireId(call, work.id),
    name: work.title,
    points_possible: work.points,
    ...workDates(call, work),
  };
  return { ...discussionJson(call, course, work), ...(!workQuirks(call, work).ungraded && { assignment }) };
}

function thread(call: Call, { replies = [], requireInitialPost, anonymous }: TopicQuirks): Reply {
  if (requireInitialPost) refuse('require-initial-post');
  if (anonymous) refuse('unauthorized');
  const entry = (reply: TopicReply, parent?: TopicReply): object => ({
    id: wireId(call, reply.id),
    parent_id: parent ? wireId(call, parent.id) : null,
    created_at: stamp(reply.at),
    updated_at: stamp(reply.at),
    ...(reply.deleted
      ? { deleted: true }
      : { user_id: person(call, reply.author).id, message: richText(call, reply.text) }),
    replies: reply.replies?.map((each) => entry(each, reply)),
  });
  const all = flatten(replies);
  return ok(call, {
    participants: [...new Set(all.map(({ author }) => author))].map((name) => person(call, name)),
    view: replies.map((reply) => entry(reply)),
    new_entries: [],
    unread_entries: all.map(({ id }) => wireId(call, id)),
  });
}

function announcementsAcrossCourses(call: Call): Reply {
  const codes = params(call, 'context_codes');
  if (codes.length === 0 || codes.some((code) => !code.startsWith('course_'))) refuse('bad-request');
  const ids = new Set(codes.map((code) => campusId(code.slice('course_'.length))));
  const courses = openCourses(call).filter(({ id }) => ids.has(id));
  if (call.quirks.strictAnnouncements && courses.length < ids.size) refuse('unauthorized');

  const from = dateParam(call, 'start_date') ?? call.campus.now - 14 * DAY;
  const to = dateParam(call, 'end_date') ?? from + 28 * DAY;
  const rows = courses
    .flatMap((course) => postedAnnouncements(call, course).map((post) => ({ course, post })))
    .filter(({ post }) => from <= post.postedAt && post.postedAt <= to)
    .sort((a, b) => b.post.postedAt - a.post.postedAt);
  return paged(call, rows, ({ course, post }) => ({
    ...announcementJson(call, course, post),
    context_code: `course_${wireId(call, course.id)}`,
  }));
}

function findTopic(call: Call, course: CampusCourse, id: string): { json: object; quirks: TopicQuirks } {
  const work = discussionsOf(course).find((each) => topicId(each) === campusId(id));
  if (work) return { json: listedDiscussionJson(call, course, work), quirks: topicQuirks(call, work.id) };
  const post =
    postedAnnouncements(call, course).find((each) => each.id === campusId(id)) ?? refuse('not-found');
  return { json: announcementJson(call, course, post), quirks: topicQuirks(call, post.id) };
}

export const topicRoutes: Route[] = [
  api('announcements', announcementsAcrossCourses),
  courseApi('/discussion_topics', (call, course) => {
    if (param(call, 'only_announcements') !== 'true') {
      return paged(call, discussionsOf(course), (work) => listedDiscussionJson(call, course, work));
    }
    const posts = postedAnnouncements(call, course).filter((post) => !isExpired(call, post));
    return paged(
      call,
      posts.sort((a, b) => b.postedAt - a.postedAt),
      (post) => announcementJson(call, course, post),
    );
  }),
  courseApi('/discussion_topics/:id', (call, course, id) => ok(call, findTopic(call, course, id).json)),
  courseApi('/discussion_topics/:id/view', (call, course, id) => {
    const { quirks } = findTopic(call, course, id);
    return thread(call, quirks.groupId ? { ...quirks, replies: [] } : quirks);
  }),
  api('groups/:group/discussion_topics/:id/view', (call, group, id) => {
    const work = openCourses(call)
      .flatMap(discussionsOf)
      .find((each) => childId(each) === campusId(id));
    const quirks = topicQuirks(call, (work ?? refuse('not-found')).id);
    return quirks.groupId === campusId(group) ? thread(call, quirks) : refuse('unauthorized');
  }),
];

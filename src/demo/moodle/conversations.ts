import type { CampusPost } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { listed, requireActivity, richText, type Activity } from './activities.ts';
import { byCourses, int, serviceFunction, type ServiceFunction } from './arguments.ts';
import { filesIn } from './files.ts';
import {
  campusIdOf,
  coursesAsked,
  editStamp,
  idIn,
  Refusal,
  requireSelf,
  seconds,
  shuffled,
  TEACHER,
  type View,
} from './site.ts';

const CLASSMATE = { id: TEACHER + 1, fullname: 'A Classmate' };

function forumEntry(view: View, forum: Activity): object {
  const { id, work, course } = forum;
  return {
    id: idIn('instance', id),
    cmid: idIn('cm', id),
    course: idIn('course', course.id),
    type: work ? 'general' : 'news',
    name: escapeHtml(forum.title),
    intro: richText(view, forum),
    introfiles: filesIn(view, forum, '/intro/'),
    duedate: seconds(forum.dates?.duedate),
    cutoffdate: seconds(work?.closesAt),
    grade_forum: work?.points ?? 0,
    numdiscussions: work ? 1 : course.announcements.length,
    unreadpostscount: view.traces.viewed.length > 0 ? 0 : 1,
  };
}

function announcementEntry(view: View, forum: Activity, post: CampusPost): object {
  const attachments = filesIn(view, forum, `/attachment/${idIn('post', post.id)}/`);
  return {
    id: idIn('post', post.id),
    discussion: idIn('thread', post.id),
    subject: escapeHtml(post.title),
    message: richText(view, { ...forum, html: post.html }),
    userid: TEACHER,
    userfullname: post.author,
    created: seconds(post.postedAt),
    modified: editStamp(forum.course, post.html),
    timemodified: seconds(post.postedAt),
    attachments: attachments.length > 0 ? attachments : undefined,
    numreplies: view.quirks.replies?.[post.id]?.length ?? 0,
  };
}

/** A graded forum has one thread, by a classmate. The student takes part by replying to it. */
function threadsOf(view: View, forum: Activity): object[] {
  const { id, work, course } = forum;
  if (!work) {
    const posted = course.announcements.filter(({ postedAt }) => postedAt <= view.campus.now);
    const [pinned, ...rest] = posted.toSorted((a, b) => a.postedAt - b.postedAt);
    return (pinned ? [pinned, ...rest.reverse()] : []).map((post) => announcementEntry(view, forum, post));
  }
  const thread = {
    id: idIn('post', id),
    discussion: idIn('thread', id),
    subject: 'My view',
    message: '<p>A classmate wrote this.</p>',
    userid: CLASSMATE.id,
    userfullname: CLASSMATE.fullname,
    created: seconds(course.startsAt),
    timemodified: seconds(work.submittedAt ?? course.startsAt),
    numreplies: work.submittedAt ? 1 : 0,
  };
  return [thread];
}

function postsOf(view: View, discussionid: number): object[] {
  const replies = view.quirks.replies?.[campusIdOf('thread', discussionid)];
  if (replies) {
    const id = idIn('post', campusIdOf('thread', discussionid));
    const posts = ['<p>The announcement.</p>', ...replies];
    return posts.map((message, index) => ({ id: id + index, author: CLASSMATE, message })).reverse();
  }
  const forumId = idIn('instance', campusIdOf('thread', discussionid));
  const { id, work, course } = requireActivity(view, 'instance', forumId, 'forum');
  const first = {
    id: idIn('post', id),
    parentid: null,
    author: CLASSMATE,
    timecreated: seconds(course.startsAt),
  };
  const author = { id: view.campus.student.id, fullname: view.campus.student.name };
  const reply = { id: first.id + 1, parentid: first.id, author, timecreated: seconds(work?.submittedAt) };
  return [
    ...(work?.submittedAt ? [{ ...reply, message: '<p>I disagree.</p>' }] : []),
    { ...first, message: '<p>A classmate wrote this.</p>' },
  ];
}

/** One conversation for each sender, newest message first. Moodle's messages have no subject. */
function conversationsOf(view: View): { id: number; members: object[]; messages: object[] }[] {
  if (view.quirks.messagingOff) throw new Refusal('disabled');
  const posts = view.campus.messages.toSorted((a, b) => b.postedAt - a.postedAt);
  return [...new Set(posts.map(({ author }) => author))].map((fullname) => {
    const theirs = posts.filter(({ author }) => author === fullname);
    const id = idIn('thread', theirs.at(-1)?.id ?? 0);
    const messages = theirs.map((post) => ({
      id: idIn('post', post.id),
      useridfrom: id,
      text: `<p>${escapeHtml(post.title)}</p>${post.html}`,
      timecreated: seconds(post.postedAt),
    }));
    return { id, members: [{ id, fullname }], messages };
  });
}

export const conversationFunctions: Record<string, ServiceFunction> = {
  mod_forum_get_forums_by_courses: serviceFunction(byCourses, (view, { courseids }) => {
    const forums = listed(view, coursesAsked(view, courseids).courses, 'forum');
    return shuffled(view, forums).map((forum) => forumEntry(view, forum));
  }),
  mod_forum_get_forum_discussions: serviceFunction(
    { forumid: int, page: int, perpage: int },
    (view, { forumid, page, perpage }) => {
      const threads = threadsOf(view, requireActivity(view, 'instance', forumid, 'forum'));
      return { discussions: threads.slice(page * perpage, (page + 1) * perpage), warnings: [] };
    },
  ),
  mod_forum_get_discussion_posts: serviceFunction({ discussionid: int }, (view, { discussionid }) => ({
    posts: postsOf(view, discussionid),
    warnings: [],
  })),
  core_message_get_conversations: serviceFunction(
    { userid: int, limitnum: int.optional() },
    (view, { userid, limitnum }) => {
      requireSelf(view, userid);
      const others = conversationsOf(view).map((each) => ({
        ...each,
        name: '',
        type: 1,
        messages: each.messages.slice(0, 1),
      }));
      const notesToSelf = { id: 1, name: '', type: 3, members: [], messages: [] };
      return { conversations: [...others, notesToSelf].slice(0, limitnum) };
    },
  ),
  core_message_get_conversation_messages: serviceFunction(
    { currentuserid: int, convid: int },
    (view, { currentuserid, convid }) => {
      requireSelf(view, currentuserid);
      const conversation = conversationsOf(view).find(({ id }) => id === convid);
      if (!conversation) throw new Refusal('invalidrecord');
      return conversation;
    },
  ),
};

import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import type { Listing, Problem, Scope } from '../../../model/listing.ts';
import type { Instant } from '../../../model/when.ts';
import { labelled, when } from '../../item-fields.ts';
import { attempt, SourceError } from '../../source-error.ts';
import { parseEach, parseOne, type Entries } from '../../wire.ts';
import { activityItem } from './activity.ts';
import type { Run } from './catalogue.ts';
import { attachments, withContent } from './files.ts';
import { listingFrom, type Reading } from './reading.ts';
import { handedIn, standingIn, type Standing } from './standing.ts';
import { markdown, plain } from './text.ts';
import { postsSchema, threadSchema, type Forum, type Post, type Thread } from './wire/activities.ts';
import { listAt } from './wire/values.ts';

const THREADS_PER_PAGE = 50;

/** Pinned threads come first and an edit moves none, so every page is read. */
async function threadsOf({ service }: Run, forum: Forum): Promise<Entries<Thread>> {
  const threads = new Map<number, Thread>();
  let problem: Problem | undefined;
  for (let page = 0; ; page++) {
    const answer = await service.call('mod_forum_get_forum_discussions', {
      forumid: forum.id,
      page,
      perpage: THREADS_PER_PAGE,
    });
    const { entries, warnings } = parseOne(listAt('discussions'), answer, 'a forum');
    const parsed = parseEach(threadSchema, entries, 'a forum');
    const before = threads.size;
    for (const thread of parsed.items) threads.set(thread.discussion, thread);
    problem ??= parsed.problem;

    const items = [...threads.values()];
    // A thread that the student may not see takes up its place on the page as a warning.
    if (!parsed.problem && parsed.items.length + warnings.length < THREADS_PER_PAGE)
      return { items, problem };
    if (threads.size === before) {
      return {
        items,
        problem: problem ?? { code: 'incomplete', cause: 'A forum could not be read to its end.' },
      };
    }
  }
}

/** Oldest first. */
async function postsOf({ service }: Run, thread: Thread): Promise<Post[]> {
  const answer = await service.call('mod_forum_get_discussion_posts', { discussionid: thread.discussion });
  return parseOne(postsSchema, answer, 'a forum thread').posts.sort((a, b) => a.id - b.id);
}

export async function readAnnouncements(
  run: Run,
  course: CourseInfo,
  scope: Scope,
): Promise<Listing<Observation>> {
  const [forums, known] = await Promise.all([run.catalogue.forums(course), run.known(scope)]);
  const lists = await Promise.all(
    forums.items.filter(({ type }) => type === 'news').map((forum) => threadsOf(run, forum)),
  );
  const readings = lists.flatMap(({ items }) => items.map((thread) => readAnnouncement(run, thread, known)));
  return listingFrom(readings, forums.problem, ...lists.map(({ problem }) => problem));
}

async function readAnnouncement(
  run: Run,
  thread: Thread,
  known: Map<ItemKey, Observation>,
): Promise<Reading> {
  const key = `announcement:${thread.discussion}`;
  const url = `${run.root}/mod/forum/discuss.php?d=${thread.discussion}`;
  const { sections, memo } = known.get(key) ?? {};
  const { value: replies = { sections, memo }, problem } = await attempt(async () => {
    if (thread.numreplies === 0) return {};
    const revision = `${thread.numreplies} ${thread.timemodified ?? ''}`;
    if (run.depth !== 'deep' && memo?.revision === revision) return undefined;
    const posts = (await postsOf(run, thread)).filter(({ id }) => id !== thread.id);
    const texts = posts.map(
      ({ author, message }) => `**${plain(author?.fullname ?? '')}:** ${markdown(message, url)}`,
    );
    return { sections: labelled({ Replies: texts.join('\n\n') }), memo: { revision } };
  });
  const item: Observation = {
    key,
    url,
    kind: 'announcement',
    title: plain(thread.subject),
    author: plain(thread.userfullname) || undefined,
    postedAt: thread.created,
    ...replies,
  };
  const files = [
    ...attachments(run.root, key, 'attachment', thread.attachments),
    ...attachments(run.root, key, 'inline', thread.messageinlinefiles),
  ];
  return { items: withContent(run.root, item, thread.message, files), problem };
}

/** Forums that are work: those with a date or a grade. Classmates' posts are not kept. */
export async function readForumWork(
  run: Run,
  course: CourseInfo,
  scope: Scope,
): Promise<Listing<Observation>> {
  const [{ items, problem }, standing] = await Promise.all([
    run.catalogue.forums(course),
    standingIn(run, course, scope),
  ]);
  const work = items.filter(({ duedate, cutoffdate, grade_forum }) => duedate ?? cutoffdate ?? grade_forum);
  return listingFrom(
    work.map((forum) => readForum(run, forum, standing)),
    problem,
  );
}

async function readForum(run: Run, forum: Forum, standing: Standing): Promise<Reading> {
  const { cmid, duedate, grade_forum: points = 0 } = forum;
  const base = activityItem(run.root, 'forum', cmid, forum.name, 'discussion');
  const known = standing.known.get(base.key);
  const { value, problem } = await attempt(() =>
    firstPost(run, forum, run.depth === 'deep' ? undefined : known),
  );
  const found =
    value && (value.postedAt ? handedIn(value.postedAt, duedate) : { state: 'unsubmitted' as const });
  const submission = found ?? known?.submission ?? { state: 'unknown' };
  const item: Observation = {
    ...base,
    dates: { due: when(duedate), closes: when(forum.cutoffdate) },
    points: points > 0 ? points : undefined,
    submission: standing.isGraded(cmid) ? { ...submission, state: 'graded' } : submission,
    memo: value ? labelled({ searchedUntil: value.searchedUntil?.toString() }) : known?.memo,
  };
  return {
    items: withContent(
      run.root,
      item,
      forum.intro,
      attachments(run.root, item.key, 'intro', forum.introfiles),
    ),
    problem,
  };
}

/** When the student first posted. Threads that have not moved since the last search are not opened again. */
async function firstPost(
  run: Run,
  forum: Forum,
  known?: Observation,
): Promise<{ postedAt?: Instant; searchedUntil?: Instant }> {
  if (known?.submission?.submittedAt) return { postedAt: known.submission.submittedAt };
  const { userid } = run.service.info;
  const { items: threads, problem } = await threadsOf(run, forum);
  if (problem) throw new SourceError(problem.code, problem.cause);
  const since = Number(known?.memo?.searchedUntil ?? 0);
  const moved = threads.filter(
    ({ numreplies, timemodified = Infinity }) => numreplies > 0 && timemodified >= since,
  );
  const posts = (await Promise.all(moved.map((thread) => postsOf(run, thread)))).flat();
  const times = [
    ...threads.flatMap((thread) => (thread.userid === userid ? (thread.created ?? []) : [])),
    ...posts.flatMap((post) => (post.author?.id === userid ? (post.timecreated ?? []) : [])),
  ];
  if (times.length > 0) return { postedAt: Math.min(...times) };
  return { searchedUntil: Math.max(0, ...threads.map(({ timemodified = 0 }) => timemodified)) };
}

import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import type { Entries } from '../../wire.ts';
import type { Course } from './course.ts';
import { withFiles } from './files.ts';
import { markdownOf, paragraphs, proseOf } from './prose.ts';
import { schoolTime } from './receipts.ts';
import { entriesOf, joined } from './side-reads.ts';
import { datesOf, headingOf } from './tools.ts';
import { post, type Discussion } from './wire/coursework.ts';

export async function readDiscussions(course: Course): Promise<Listing<Observation>> {
  const { items, problem } = await course.discussions();
  return listingOf((await Promise.all(items.map((topic) => observe(course, topic)))).flat(), [problem]);
}

async function observe(course: Course, topic: Discussion): Promise<Observation[]> {
  const prose = await proseOf(course, topic.Description);
  const item: Observation = {
    ...headingOf(course, 'discussion', topic.TopicId, topic.Name),
    body: prose.body,
    dates: datesOf(topic.StartDate, topic.DueDate, topic.EndDate),
    points: topic.ScoreOutOf,
    submission: { state: 'unknown' },
    facts: labelled({
      Forum: topic.forum.Name,
      'Post before reading': topic.MustPostToParticipate ? 'yes' : undefined,
    }),
  };
  return withFiles(item, prose);
}

/** Classmates' words, in a scope of their own so that a topic whose posts fail still has its dates. */
export async function readPosts(course: Course): Promise<Listing<Observation>> {
  const topics = await course.discussions();
  const { items, problem } = joined(await Promise.all(topics.items.map((topic) => postsOf(course, topic))));
  return listingOf(items, [topics.problem, problem]);
}

async function postsOf(course: Course, { forum, TopicId, Name }: Discussion): Promise<Entries<Observation>> {
  const route = course.route(
    `discussions/forums/${forum.ForumId}/topics/${TopicId}/posts/`,
    "a discussion's posts",
  );
  const { items, problem } = await entriesOf(() => course.api.numbered(route, post));
  const replies = items
    .filter(({ IsDeleted }) => !IsDeleted)
    .sort((a, b) => (a.DatePosted ?? 0) - (b.DatePosted ?? 0))
    .flatMap(({ PostingUserDisplayName = 'Someone', DatePosted, Subject, Message }) => {
      const byline = [PostingUserDisplayName, DatePosted && schoolTime(course, DatePosted), Subject];
      return [`### ${byline.filter(Boolean).join(', ').replace(/\s+/g, ' ')}`, markdownOf(course, Message)];
    });
  const sections = labelled({ Replies: paragraphs(...replies) });
  if (problem || !sections) return { items: [], problem };
  return { items: [{ ...headingOf(course, 'discussion', TopicId, Name), origin: 'link', sections }] };
}

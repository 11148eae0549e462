import type { CourseInfo } from '../../../model/course.ts';
import type { Observation } from '../../../model/item.ts';
import { DAY, inferredEndOf, roughly } from '../../../model/when.ts';
import { splitBracket } from '../../feed/bracket.ts';
import type { FeedContext, FeedConvention, FeedEvent } from '../../feed/convention.ts';
import { bodyOf, eventType, plainEvent } from '../../feed/sightings.ts';
import { fullId } from './ids.ts';

/** Canvas stops at this many assignments, and as many events. */
const FEED_CAP = 1000;
/** A discussion's two deadlines, in the order in which they fall. The feed does not name them. */
const CHECKPOINTS = ['reply_to_topic', 'reply_to_entry'];

export const canvasFeed: FeedConvention = {
  matches: ({ events }) =>
    events.some(({ uid }) => /^event-(?:assignment|sub-assignment|calendar-event)-/.test(uid)),

  // A day inside each end, because a bare date is in a zone that we do not know.
  window: (now) => ({ from: now - 29 * DAY, to: now + 365 * DAY }),

  survey(events, context) {
    const memory = new Map(context.memory);
    for (const [id, parts] of checkpointsIn(events)) {
      parts.forEach(({ uid }, index) => {
        // Beside a sign-in, a checkpoint that cannot be told from its twin is left out rather than doubled.
        const tag = context.courses.length === 0 ? uid : parts.length === 2 && CHECKPOINTS[index];
        memory.set(uid, tag ? `assignment:${id}:${tag}` : '');
      });
    }
    return { ...context, memory };
  },

  doubt(events) {
    const work = events.filter((event) => targetOf(event)?.type === 'assignment').length;
    if (Math.max(work, events.length - work) < FEED_CAP) return undefined;
    return { code: 'incomplete', cause: 'Canvas ends its calendar feed at 1,000 entries of a kind.' };
  },

  observe(event, context) {
    const target = targetOf(event);
    const { title, course } = labelOf(event, context);
    const shared = { title, course: course?.key };
    if (target?.type !== 'assignment') {
      return {
        item: { ...plainEvent(event, eventType(title)), ...shared, key: `event:${target?.id ?? event.uid}` },
        course,
      };
    }

    const key = context.memory.get(event.uid) ?? `assignment:${target.id}`;
    const starts = event.occurrences[0]?.starts;
    if (!key || !starts || event.cancelled) return undefined;
    // Canvas gives work that is due at 23:59 as a bare date.
    const due = starts.precision === 'day' ? inferredEndOf(starts.day, context.zone) : starts;
    const url = course?.url ? `${course.url}/assignments/${target.id}` : event.url;
    const item: Observation = {
      key,
      kind: 'assignment',
      ...shared,
      body: bodyOf(event),
      url,
      dates: { due },
    };
    return { item, course };
  },
};

/** An override's UID holds the override's id, so the link comes first. */
function targetOf({ url = '', uid }: FeedEvent): { type: 'assignment' | 'event'; id: string } | undefined {
  const [, type, id] =
    /#(?:sub_)?(assignment|calendar_event)_(\d+(?:~\d+)?)$/.exec(url) ??
    /^event-(assignment|calendar-event)-(\d+)$/.exec(uid) ??
    [];
  return id ? { type: type === 'assignment' ? type : 'event', id: fullId(id) } : undefined;
}

/** Both checkpoints of a discussion link to their parent. */
function checkpointsIn(events: FeedEvent[]): [string, FeedEvent[]][] {
  const byAssignment = new Map<string, FeedEvent[]>();
  const time = ({ occurrences: [first] }: FeedEvent): number => (first ? roughly(first.starts) : 0);
  for (const event of events.toSorted((a, b) => time(a) - time(b))) {
    const target = targetOf(event);
    if (target?.type !== 'assignment') continue;
    const parts = byAssignment.get(target.id) ?? [];
    byAssignment.set(target.id, parts);
    parts.push(event);
  }
  return [...byAssignment].filter(
    ([, parts]) => parts.length > 1 || parts.some(({ uid }) => uid.startsWith('event-sub-assignment-')),
  );
}

/** A summary is `Title [course code]`, or `Title (override name) [course code]`. */
function labelOf(event: FeedEvent, { courses }: FeedContext): { title: string; course?: CourseInfo } {
  const [, root, id] =
    /^([^?]*)\/calendar\?.*\binclude_contexts=course_(\d+(?:~\d+)?)/.exec(event.url ?? '') ?? [];
  const [named, code] = splitBracket(event.summary, '[', ']');
  // A section's event links to its section, and only the code tells its course.
  if (!id) {
    const course = courses.find((each) => code !== undefined && each.code === code);
    return course ? { title: named, course } : { title: event.summary };
  }
  const key = fullId(id);
  const title = event.uid.includes('-override-') ? splitBracket(named, '(', ')')[0] : named;
  return { title, course: { key, name: code ?? `Course ${key}`, code, url: `${root ?? ''}/courses/${key}` } };
}

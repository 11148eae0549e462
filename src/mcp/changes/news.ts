import { type ChangeType, type FieldChange, foldFields, isDateChange } from '../../model/change.ts';
import { type Deadline, deadlineOf, isWork } from '../../model/deadline.ts';
import type { ItemKind, Mark, Occurrence } from '../../model/item.ts';
import type { Resource } from '../../model/listing.ts';
import { courseRef } from '../../model/ref.ts';
import { earliest, type Instant, roughly } from '../../model/when.ts';
import { type Change, changesSince, type Since } from '../../store/queries/changes.ts';
import { entriesById, type Entry } from '../../store/queries/entries.ts';
import { type Context, headed, type Heading } from '../context.ts';

/** What a change is about, in the order that it matters to a student. */
export const TOPICS = [
  'deadlines',
  'work',
  'grades',
  'schedule',
  'announcements',
  'materials',
  'other',
] as const;
export type Topic = (typeof TOPICS)[number];

/** The net effect of all changes to one item, or to one course, over a period. */
export interface News extends Omit<Heading, 'kind'> {
  kind: ItemKind | 'course';
  topic: Topic;
  type: ChangeType;
  at: Instant;
  fields: FieldChange[];
  /** For a course: the one resource that has opened. */
  resource?: Resource;
  /** The item as it stands now. */
  deadline?: Deadline;
  mark?: Mark;
  next?: Occurrence;
  opening?: string;
  /** For a grade: the course total that moved with it. */
  total?: FieldChange;
}

/** Most important first. */
export async function findNews(context: Context, since: Since): Promise<News[]> {
  const changes = await changesSince(context.db, since, context.chosen?.id);
  const histories = new Map<string, Change[]>();
  for (const change of changes) {
    const subject =
      change.item_id === null
        ? `${change.account_id} ${change.course_id} ${change.resource}`
        : String(change.item_id);
    const history = histories.get(subject);
    if (history) history.push(change);
    else histories.set(subject, [change]);
  }
  const entries = await entriesById(
    context.db,
    changes.flatMap(({ item_id }) => item_id ?? []),
  );
  const news = [...histories.values()].flatMap((history) => newsOf(history, entries, context) ?? []);
  return withTotalsBesideGrades(news)
    .map((each) => ({ each, rank: rankOf(each) }))
    .sort((a, b) => a.rank - b.rank || b.each.at - a.each.at)
    .map(({ each }) => each);
}

function newsOf(history: Change[], entries: Map<number, Entry>, context: Context): News | undefined {
  const last = history.at(-1);
  const fields = foldFields(
    history.flatMap((change) => change.fields),
    context.zone,
  );
  const type = netType(history, fields);
  if (!last || !type) return undefined;
  const { at, item_id, course_id, resource } = last;

  const entry = entries.get(item_id ?? 0);
  if (entry) {
    const { item } = entry;
    const occurrences = item.event?.occurrences ?? [];
    return headed(entry, context, {
      topic: topicOf(entry, type, fields),
      type,
      at,
      fields: type === 'added' || type === 'gone' ? [] : fields,
      deadline: deadlineOf(item),
      mark: item.mark,
      next:
        occurrences.find(({ starts }) => earliest(starts, context.zone) >= context.now) ?? occurrences.at(-1),
      opening: type === 'added' ? item.body : undefined,
    });
  }
  const course = context.courseById.get(course_id);
  const account = context.accounts.find(({ id }) => id === last.account_id);
  const heading = course
    ? { ref: courseRef(course.id), title: course.info.name, course: context.labelOf(course) }
    : { ref: '', title: account?.name ?? '' };
  const topic = resource === 'grades' ? 'grades' : 'work';
  return { ...heading, kind: 'course', topic, type, at, fields, resource: resource ?? undefined };
}

/** What came and went again, or was edited and then restored, is no news. */
function netType(history: Change[], fields: FieldChange[]): ChangeType | undefined {
  const comings = history.map(({ type }) => type).filter((type) => type !== 'changed');
  const [first] = comings;
  const wasThere = first === undefined || first === 'gone';
  if (comings.at(-1) === 'gone') return wasThere ? 'gone' : undefined;
  if (!wasThere) return first;
  return fields.length > 0 ? 'changed' : undefined;
}

function topicOf({ item }: Entry, type: ChangeType, fields: FieldChange[]): Topic {
  if (fields.some(isDateChange) && type === 'changed' && (isWork(item) || deadlineOf(item)))
    return 'deadlines';
  if (type === 'changed' && fields.every(({ field }) => field === 'submission')) return 'other';
  if (isWork(item) && (item.kind !== 'discussion' || deadlineOf(item))) return 'work';
  if (item.mark) return 'grades';
  if (item.event ?? item.attendance) return 'schedule';
  if (['announcement', 'message', 'discussion'].includes(item.kind)) return 'announcements';
  return item.kind === 'record' ? 'other' : 'materials';
}

function rankOf({ topic, fields }: News): number {
  const comesSooner = fields.some(
    (change) =>
      isDateChange(change) &&
      change.field !== 'opens' &&
      change.after !== undefined &&
      (!change.before || roughly(change.after) < roughly(change.before)),
  );
  return TOPICS.indexOf(topic) * 2 + (comesSooner ? 0 : 1);
}

/** A total that moves because a mark was posted is part of that one piece of news. */
function withTotalsBesideGrades(news: News[]): News[] {
  const newestGrades = new Map<string | undefined, News>();
  for (const each of news) {
    const isNewest = each.at >= (newestGrades.get(each.course)?.at ?? -Infinity);
    if (each.kind === 'grade' && each.course && isNewest) newestGrades.set(each.course, each);
  }
  return news.filter(({ kind, course, type, fields }) => {
    const grade = kind === 'grade-total' ? newestGrades.get(course) : undefined;
    // A total that went away, or came with a comment, is news of its own.
    if (!grade || grade.total || type === 'gone' || fields.some(({ field }) => field !== 'mark')) return true;
    grade.total = fields[0];
    return false;
  });
}

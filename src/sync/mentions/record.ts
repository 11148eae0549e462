import type { CourseInfo } from '../../model/course.ts';
import { deadlineOf } from '../../model/deadline.ts';
import { digestOf } from '../../model/digest.ts';
import { itemPassages } from '../../model/item-text.ts';
import { type Item, type ItemKind, WORK_KINDS } from '../../model/item.ts';
import type { Mention } from '../../model/mention.ts';
import { allAccounts } from '../../store/accounts.ts';
import { allCourses } from '../../store/courses.ts';
import { itemById } from '../../store/items.ts';
import {
  allWeighings,
  foundIn,
  type ItemStamp,
  itemStamps,
  type Place,
  replaceMentions,
  saveFound,
} from '../../store/mentions.ts';
import { entriesById } from '../../store/queries/entries.ts';
import { passagesOf } from '../../store/search/passages.ts';
import type { Db } from '../../store/tables.ts';
import type { Run } from '../run.ts';
import { FINDER_VERSION } from './version.ts';
import { isPost, keptMentions } from './weighing.ts';

const PROSE_KINDS: ItemKind[] = ['announcement', 'message', 'page', 'module', ...WORK_KINDS];
/** Lecture decks and readings are full of dates that are not this course's, so files are chosen by name. */
const SCHEDULE_NAME =
  /syllab|schedule|time[\W_]?table|calendar|(?:key|important|due|exam)[\W_]*dates|deadlines|(?:course|module|unit|subject)[\W_]*(?:outline|plan|guide|handbook|handout|info)/i;

interface Surroundings {
  zone: string;
  term: Pick<CourseInfo, 'startsAt' | 'endsAt'>;
}

const nameOf = ({ account_id, course_id }: Place): string => `${account_id} ${course_id}`;

const isProse = ({ kind, title, sha256 }: ItemStamp): boolean =>
  kind === 'file' ? sha256 !== null && SCHEDULE_NAME.test(title) : PROSE_KINDS.includes(kind);

/** Brings the stored mentions up to date. Where no text or date has changed, it reads no text and writes nothing. */
export async function recordMentions(run: Pick<Run, 'db' | 'zone'>): Promise<void> {
  const { db } = run;
  const [accounts, courses] = [await allAccounts(db), await allCourses(db)];
  const weighed = new Map((await allWeighings(db)).map((each) => [nameOf(each), each.basis]));
  const places = new Map<string, { place: Place; stamps: ItemStamp[] }>();
  for (const stamp of await itemStamps(db, [...PROSE_KINDS, 'file', 'event'])) {
    if (stamp.kind === 'file' && !isProse(stamp)) continue;
    const group = places.get(nameOf(stamp)) ?? { place: stamp, stamps: [] };
    places.set(nameOf(stamp), group);
    group.stamps.push(stamp);
  }

  for (const [name, { place, stamps }] of places) {
    const { startsAt, endsAt } = courses.find(({ id }) => id === place.course_id)?.info ?? {};
    const zone = accounts.find(({ id }) => id === place.account_id)?.zone ?? run.zone;
    const surroundings = { zone, term: { startsAt, endsAt } };
    const setting = digestOf([FINDER_VERSION, surroundings]);
    const basisOf = ({ id, hash, sha256, reading }: ItemStamp): string =>
      [setting, id, hash, sha256, reading].join(' ');
    const basis = digestOf(stamps.map(basisOf));
    if (basis === weighed.get(name)) continue;

    const fresh = new Map<ItemStamp, Mention[]>();
    for (const stamp of stamps.filter((each) => isProse(each) && each.basis !== basisOf(each))) {
      fresh.set(stamp, await mentionsIn(db, stamp.id, surroundings));
    }
    await db.transaction().execute(async (transaction) => {
      for (const [stamp, found] of fresh) await saveFound(transaction, stamp.id, basisOf(stamp), found);
      const ids = stamps.map(({ id }) => id);
      const found = await foundIn(transaction, ids);
      const entries = found.size > 0 ? [...(await entriesById(transaction, ids)).values()] : [];
      await replaceMentions(transaction, place, basis, keptMentions(entries, found, zone));
    });
  }
}

async function mentionsIn(db: Db, id: number, { zone, term }: Surroundings): Promise<Mention[]> {
  const stored = await itemById(db, id);
  if (!stored || isPeerTalk(stored.item)) return [];
  const { kind, title, body, postedAt } = stored.item;
  // An item's other sections hold replies and the student's own submission, which set no dates.
  const passages = stored.sha256 ? await passagesOf(db, stored.sha256) : itemPassages({ kind, title, body });
  if (passages.length === 0 && !isPost(stored.item)) return [];
  const { findMentions } = await import('./find.ts');
  return findMentions(passages, {
    title,
    zone,
    term: { from: term.startsAt, to: term.endsAt },
    postedAt: isPost(stored.item) ? postedAt : undefined,
    seenAt: stored.first_seen_at,
  });
}

/** Any classmate may open a discussion and guess at a date. One that is set as work is the teacher's. */
function isPeerTalk(item: Item): boolean {
  return item.kind === 'discussion' && !deadlineOf(item) && !item.points;
}

import { dateChanges, fieldChanges, isNewsworthy } from '../model/change.ts';
import { digestOf } from '../model/digest.ts';
import type { Observation } from '../model/item.ts';
import { type MergedItem, mergeSightings } from '../model/merge.ts';
import type { Instant } from '../model/when.ts';
import {
  insertItem,
  itemById,
  itemByKey,
  rewriteItem,
  startVersion,
  type StoredItem,
  updateItem,
} from '../store/items.ts';
import { isInJournal, journal, type JournalEntry, retract } from '../store/journal.ts';
import { saveObservation, setObservationState, sightingsOf } from '../store/observations.ts';
import type { Db } from '../store/tables.ts';
import type { ListingPlan } from './listing-plan.ts';
import { withdrawDroppedDates, withdrawFromFeed } from './withdrawals.ts';

/** One scope's transaction. */
export interface Recording {
  db: Db;
  run: { id: number; now: Instant };
  accountId: number;
  scopeId: number;
  zone: string;
}

interface Cause {
  /** An origin came or went. It knows more or less than the others, which is no edit at the school. */
  isNewWitness: boolean;
  /** False during a first import, when everything is new to us and nothing is new to the student. */
  isNews: boolean;
}

export async function recordSighting(
  recording: Recording,
  { observation, hash, joins }: ListingPlan['fresh'][number],
  { courseId, isNews }: { courseId: number | null; isNews: boolean },
): Promise<void> {
  const { db, run, accountId, scopeId } = recording;
  const stored = await itemByKey(db, accountId, observation.key);
  const id = stored?.id ?? (await createItem(recording, observation, courseId));
  if (!joins) await withdrawDroppedDates(recording, id, observation);
  await saveObservation(db, { scope_id: scopeId, item_id: id }, { observation, hash, run: run.id });

  const course_id = stored?.course_id ?? courseId;
  if (stored) {
    if (course_id !== stored.course_id) await updateItem(db, id, { course_id });
    await remerge(recording, { ...stored, course_id }, { isNewWitness: joins, isNews: isNews || !joins });
  }
  const isNew = !stored || (stored.first_run === run.id && !(await isInJournal(db, id)));
  if (isNew && isNews && isNewsworthy(observation)) {
    await journal(db, run, { account_id: accountId, course_id, item_id: id, type: 'added' });
  }
}

export async function recordAbsence(
  recording: Recording,
  itemId: number,
  state: 'gone' | 'aged',
): Promise<void> {
  await setObservationState(recording.db, { scope_id: recording.scopeId, item_id: itemId }, state);
  if (state === 'gone') await withdrawFromFeed(recording, itemId);
  await reconsider(recording, itemId, { isNewWitness: true, isNews: state === 'gone' });
}

export async function reconsider(
  recording: Recording,
  itemId: number,
  cause: Cause = { isNewWitness: false, isNews: true },
): Promise<void> {
  const stored = await itemById(recording.db, itemId);
  if (stored) await remerge(recording, stored, cause);
}

function createItem(
  recording: Recording,
  observation: Observation,
  courseId: number | null,
): Promise<number> {
  const { db, run, accountId } = recording;
  const { key, origin, course, memo, ...item } = observation;
  const first = { first_run: run.id, first_seen_at: run.now, version_at: run.now };
  return insertItem(db, { account_id: accountId, course_id: courseId, key, ...first }, item);
}

async function remerge({ db, run, zone }: Recording, stored: StoredItem, cause: Cause): Promise<void> {
  const { id, account_id, course_id, item: before } = stored;
  const tell = (type: JournalEntry['type'], fields?: JournalEntry['fields']): Promise<void> =>
    journal(db, run, { account_id, course_id, item_id: id, type, fields });

  const sightings = await sightingsOf(db, id);
  const merged = mergeSightings(sightings, zone);
  if (!merged) {
    if (stored.gone_at !== null) return;
    await updateItem(db, id, { gone_at: run.now });
    if (isNewsworthy(before)) await tell('gone');
    return;
  }

  const after = keepingLockedText(merged, before);
  const isBack = stored.gone_at !== null;
  if (isBack) await updateItem(db, id, { gone_at: null });
  // An item that only moved from one list to another within this run never left.
  const wasAway = isBack && !(await retract(db, run.id, id, 'gone'));
  if (wasAway && isNewsworthy(after)) await tell('back');
  if (digestOf(after) === stored.hash) return;

  const isComparable = wasAway || !cause.isNewWitness;
  const fields = isComparable
    ? fieldChanges(before, after, { zone, now: run.now })
    : dateChanges(before, after, zone);
  const wasOnlyInFeed =
    !isComparable &&
    sightings.some(({ observation }) => observation.origin === 'feed') &&
    sightings.every(({ observation, changedRun }) => observation.origin === 'feed' || changedRun === run.id);
  // While an item gathers its origins, a date that appears is only found; one that moves has moved.
  const news =
    cause.isNews && !wasOnlyInFeed ? fields : fields.filter((change) => change.before && change.after);
  if (stored.first_run !== run.id) {
    if (news.length > 0 || (before.body && before.body !== after.body))
      await startVersion(db, stored, run.now);
    if (news.length > 0) await tell('changed', news);
  }
  await rewriteItem(db, stored, { item: after });
}

/** A lock hides text that the student has already been shown. */
function keepingLockedText(item: MergedItem, before: MergedItem): MergedItem {
  return item.locked
    ? { ...item, body: item.body ?? before.body, sections: item.sections ?? before.sections }
    : item;
}

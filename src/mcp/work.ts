import { type Deadline, deadlineOf, isSettled, type Standing, standingOf } from '../model/deadline.ts';
import type { Mark } from '../model/item.ts';
import type { MergedItem } from '../model/merge.ts';
import { DAY, earliest, type Instant, isWithin, latest } from '../model/when.ts';
import { entriesDated, type Entry } from '../store/queries/entries.ts';
import { type Context, headed, type Heading } from './context.ts';
import { gradesOfWork } from './grades.ts';
import type { Range } from './parameters.ts';

/** An obligation, and where the student stands with it. */
export interface Work
  extends Heading, Pick<MergedItem, 'dates' | 'points' | 'submission' | 'conflicts' | 'datedBy'> {
  deadline?: Deadline;
  standing: Standing;
  notYetOpen: boolean;
  /** Percent of the course grade, where it was asked for and is known. */
  share?: number;
}

/** How far back work that is known to be overdue is still worth a reminder. */
const OVERDUE_LOOKBACK = 120 * DAY;
/** The same for work that is closed, or that may well have been handed in. */
const DOUBTFUL_LOOKBACK = 7 * DAY;

export function workOf(entry: Entry, context: Context): Work {
  const { now, zone } = context;
  const { dates, points, submission, conflicts, datedBy } = entry.item;
  const standing = standingOf(entry.item, {
    now,
    zone,
    course: context.courseById.get(entry.course_id)?.info,
    ticked: entry.tick === 'done',
    checkedAt: lastChecked(entry, context),
  });
  const notYetOpen = dates?.opens !== undefined && earliest(dates.opens, zone) > now;
  const deadline = deadlineOf(entry.item);
  return headed(entry, context, {
    deadline,
    standing,
    notYetOpen,
    dates,
    points,
    submission,
    conflicts,
    datedBy,
  });
}

function deadlineAt({ deadline }: Work, zone: string): Instant {
  return deadline ? latest(deadline.when, zone) : Infinity;
}

export function soonestFirst<T extends Work>(work: T[], zone: string): T[] {
  return work
    .map((each) => ({ each, at: Math.min(deadlineAt(each, zone), Number.MAX_VALUE) }))
    .sort((a, b) => a.at - b.at)
    .map(({ each }) => each);
}

export interface Deadlines {
  due: Work[];
  /** Unfinished work from before the range. */
  pastDue: Work[];
  /** Past work that is not known to be finished, but is too old to list. */
  older: number;
  /** Work in the range that the student has hidden. */
  hidden: number;
}

/** The work due in the range and, with `lookBack`, what is still owed from before it. */
export async function findDeadlines(
  context: Context,
  range: Range,
  lookBack: boolean,
  { withShares = false } = {},
): Promise<Deadlines> {
  const { db, selection, zone, now } = context;
  const from = lookBack ? range.from - OVERDUE_LOOKBACK : range.from;
  const found: Deadlines = { due: [], pastDue: [], older: 0, hidden: 0 };
  const entries = await entriesDated(db, selection, 'deadline', { from, to: range.to });
  const grades = withShares ? await gradesOfWork(db, selection) : undefined;
  for (const entry of entries) {
    const work = workOf(entry, context);
    work.share = grades?.shareOf(entry);
    const at = deadlineAt(work, zone);
    const rivals = work.conflicts?.filter(({ kind }) => kind === work.deadline?.kind) ?? [];
    const isDue = isWithin(at, range) || rivals.some(({ when }) => isWithin(latest(when, zone), range));
    const isOwed =
      lookBack && at < range.from && ['overdue', 'missed', 'past-due-unknown'].includes(work.standing);
    if (entry.tick === 'hidden') found.hidden += Number(isDue);
    else if (isDue) found.due.push(work);
    else if (isOwed && (work.standing === 'overdue' || now - at < DOUBTFUL_LOOKBACK))
      found.pastDue.push(work);
    else if (isOwed) found.older++;
  }
  return { ...found, due: soonestFirst(found.due, zone), pastDue: soonestFirst(found.pastDue, zone) };
}

/** Work done on paper may have a mark though the school never saw it handed in. */
export function withMark(work: Work, mark: Mark | undefined): Work {
  const isUnsure = work.standing === 'past-due-unknown' || (!work.deadline && !isSettled(work.standing));
  return isUnsure && mark?.state === 'graded' && !work.submission?.missing
    ? { ...work, standing: 'graded' }
    : work;
}

/** When the lists that carry this item's submission state were last read. */
function lastChecked({ account_id, course_id }: Entry, { scopes }: Context): Instant | undefined {
  const coursework = scopes.filter(
    (scope) => scope.resource === 'coursework' && scope.account_id === account_id,
  );
  const own = coursework.filter((scope) => scope.course_id === course_id);
  const times = (own.length > 0 ? own : coursework).flatMap((scope) => scope.read_at ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

import { isAtRisk } from '../../model/attendance.ts';
import { isSettled } from '../../model/deadline.ts';
import type { Attendance } from '../../model/item.ts';
import { itemRef } from '../../model/ref.ts';
import { addDays, dayAt, earliest, type Instant, latest, startOfDay } from '../../model/when.ts';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import { findNews, type News } from '../changes/news.ts';
import { type Context, headed, type Heading } from '../context.ts';
import { findUnconfirmed, type Unconfirmed } from '../mentions.ts';
import type { Range } from '../parameters.ts';
import { type Appointment, findAppointments, isExam } from '../schedule.ts';
import { findDeadlines, type Work } from '../work.ts';
import { openingOf } from '../text/quoting.ts';

export interface Post extends Pick<Heading, 'ref' | 'title' | 'course' | 'url'> {
  /** Absent for one that is only known to have appeared lately. */
  postedAt?: Instant;
  opening?: string;
}

export interface AttendanceRisk extends Heading {
  attendance: Attendance;
}

/** What needs the student's attention, with nothing cut short: the text decides how much of it fits. */
export interface Briefing {
  range: Range;
  sinceAt: Instant;
  today: Appointment[];
  tomorrow: Appointment[];
  /** Those after tomorrow. */
  exams: Appointment[];
  /** Exams that the school lists as coursework, after the range. */
  examWork: Work[];
  /** Late, and perhaps still accepted. */
  overdue: Work[];
  due: Work[];
  unconfirmed: Unconfirmed[];
  /** Newest first. */
  posts: Post[];
  /** All changes but new posts, most important first. */
  changes: News[];
  risks: AttendanceRisk[];
  /** Counts of the work that does not nag. */
  quiet: { finished: number; hidden: number; closedOrOld: number };
}

/** An exam needs more warning than a worksheet. */
const EXAM_WARNING_DAYS = 14;

export async function gatherBriefing(context: Context, range: Range, sinceAt: Instant): Promise<Briefing> {
  const { now, zone } = context;
  const dayStart = (days: number): Instant => startOfDay(addDays(dayAt(now, zone), days), zone);
  const [tomorrowAt, afterTomorrowAt] = [dayStart(1), dayStart(2)];
  const horizon = { from: dayStart(0), to: Math.max(range.to, dayStart(EXAM_WARNING_DAYS + 1)) };

  const events = await findAppointments(context, { from: horizon.from, to: afterTomorrowAt });
  const exams = await findAppointments(
    context,
    { from: afterTomorrowAt, to: horizon.to },
    { examsOnly: true },
  );
  const startOf = ({ starts }: Appointment): Instant => earliest(starts, zone);
  const { due, pastDue, older, hidden } = await findDeadlines(context, range, true, {
    withShares: true,
  });
  const isOpen = ({ dates }: Work): boolean => !dates?.closes || latest(dates.closes, zone) >= now;
  const [overdue, unfinished] = [pastDue.filter(isOpen), due.filter(({ standing }) => !isSettled(standing))];
  const later = await findDeadlines(context, { from: range.to, to: horizon.to }, false);
  const news = await findNews(context, { at: sinceAt });
  const posts = await recentPosts(context, sinceAt, news.filter(isNewPost));

  return {
    range,
    sinceAt,
    today: events.filter((event) => startOf(event) < tomorrowAt),
    tomorrow: events.filter((event) => startOf(event) >= tomorrowAt),
    exams: exams.filter((exam) => startOf(exam) >= afterTomorrowAt),
    examWork: later.due.filter((work) => isExam(work) && !isSettled(work.standing)),
    overdue,
    due: unfinished,
    unconfirmed: await findUnconfirmed(context, { from: now, to: horizon.to }),
    posts,
    changes: news.filter((each) => !isNewPost(each)),
    risks: await attendanceRisks(context),
    quiet: {
      finished: due.length - unfinished.length,
      hidden,
      closedOrOld: older + pastDue.length - overdue.length,
    },
  };
}

const isNewPost = ({ type, kind }: News): boolean =>
  type === 'added' && (kind === 'announcement' || kind === 'message');

/** Those that the journal calls new, and those dated in the period, so that a first sync has news too. */
async function recentPosts(context: Context, postedSince: Instant, added: News[]): Promise<Post[]> {
  const entries = await entriesOfKinds(context.db, context.selection, ['announcement', 'message'], {
    withOpening: true,
    postedSince,
  });
  const dated = entries
    .filter(({ item }) => item.postedAt !== undefined)
    .map((entry) => headed(entry, context, { postedAt: entry.item.postedAt, opening: openingOf(entry.item) }))
    .sort((a, b) => (b.postedAt ?? 0) - (a.postedAt ?? 0));
  const others = added
    .filter(({ ref }) => !dated.some((post) => post.ref === ref))
    .map(({ ref, title, course, url, opening }) => ({ ref, title, course, url, opening }));
  const hidden = entries.filter(({ tick }) => tick === 'hidden').map(({ id }) => itemRef(id));
  return [...others, ...dated].filter(({ ref }) => !hidden.includes(ref));
}

async function attendanceRisks(context: Context): Promise<AttendanceRisk[]> {
  const entries = await entriesOfKinds(context.db, context.selection, ['attendance']);
  return entries.flatMap((entry) => {
    const { attendance } = entry.item;
    if (!attendance || !isAtRisk(attendance, context.settings.attendance.requiredPercent)) return [];
    return headed(entry, context, { attendance: { ...attendance, meetings: undefined } });
  });
}

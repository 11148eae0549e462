import { isAtRisk } from '../../model/attendance.ts';
import { isSettled } from '../../model/deadline.ts';
import type { Attendance } from '../../model/item.ts';
import { addDays, dayAt, earliest, type Instant, latest, startOfDay } from '../../model/when.ts';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import { findNews, type News } from '../changes/news.ts';
import { type Context, type Heading, headingOf } from '../context.ts';
import { findUnconfirmed, type Unconfirmed } from '../mentions.ts';
import type { Range } from '../parameters.ts';
import { type Appointment, findAppointments, isExam } from '../schedule.ts';
import { findDeadlines, type Work } from '../work.ts';

export interface Post extends Heading {
  postedAt: Instant;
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

  const events = await findAppointments(context, horizon);
  const startOf = ({ starts }: Appointment): Instant => earliest(starts, zone);
  const { due, pastDue, older, hidden } = await findDeadlines(context, range, true, {
    withShares: true,
  });
  const isOpen = ({ dates }: Work): boolean => !dates?.closes || latest(dates.closes, zone) >= now;
  const [overdue, unfinished] = [pastDue.filter(isOpen), due.filter(({ standing }) => !isSettled(standing))];
  const posts = await recentPosts(context, sinceAt);
  const news = await findNews(context, { at: sinceAt });

  return {
    range,
    sinceAt,
    today: events.filter((event) => startOf(event) < tomorrowAt),
    tomorrow: events.filter((event) => startOf(event) >= tomorrowAt && startOf(event) < afterTomorrowAt),
    exams: events.filter((event) => startOf(event) >= afterTomorrowAt && isExam(event)),
    overdue,
    due: unfinished,
    unconfirmed: await findUnconfirmed(context, { from: now, to: horizon.to }),
    posts,
    changes: news.filter(({ type, ref }) => type !== 'added' || !posts.some((post) => post.ref === ref)),
    risks: await attendanceRisks(context),
    quiet: {
      finished: due.length - unfinished.length,
      hidden,
      closedOrOld: older + pastDue.length - overdue.length,
    },
  };
}

/** By their own dates and not from the journal, so that a first sync has news too. */
async function recentPosts(context: Context, postedSince: Instant): Promise<Post[]> {
  const entries = await entriesOfKinds(context.db, context.selection, ['announcement', 'message'], {
    withOpening: true,
    postedSince,
  });
  return entries
    .filter(({ tick }) => tick !== 'hidden')
    .map((entry) => ({
      ...headingOf(entry, context),
      postedAt: entry.item.postedAt ?? entry.first_seen_at,
      opening: entry.item.body,
    }))
    .sort((a, b) => b.postedAt - a.postedAt);
}

async function attendanceRisks(context: Context): Promise<AttendanceRisk[]> {
  const entries = await entriesOfKinds(context.db, context.selection, ['attendance']);
  return entries.flatMap((entry) => {
    const { attendance } = entry.item;
    if (!attendance || !isAtRisk(attendance, context.settings.attendance.requiredPercent)) return [];
    return { ...headingOf(entry, context), attendance: { ...attendance, meetings: undefined } };
  });
}

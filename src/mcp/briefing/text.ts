import { marginText, percentOf } from '../../model/attendance.ts';
import { addDays, dayAt, dayOf } from '../../model/when.ts';
import type { News, Topic } from '../changes/news.ts';
import { newsText } from '../changes/text.ts';
import type { Context, Heading } from '../context.ts';
import { UNCONFIRMED_HEADING, unconfirmedLines } from '../mentions.ts';
import { type Appointment, appointmentText } from '../schedule.ts';
import { dayText, instantText } from '../text/dates.ts';
import { excerpt, quoted } from '../text/quoting.ts';
import { count, joined, section } from '../text/words.ts';
import { workLine } from '../text/work.ts';
import type { AttendanceRisk, Briefing, Post } from './briefing.ts';

const GIST_LENGTH = 130;
/** Edits of text and materials can wait for list_changes. */
const URGENT_TOPICS: Topic[] = ['deadlines', 'work', 'grades', 'schedule'];

const nameOf = ({ course, title, ref }: Pick<Heading, 'course' | 'title' | 'ref'>): string =>
  joined([course, quoted(title, 80), ref && `[${ref}]`], ' ');

export function briefingLines(briefing: Briefing, context: Context): string[] {
  const { range, sinceAt, today, tomorrow, exams, overdue, due, unconfirmed, posts, risks } = briefing;
  const { now, zone } = context;
  const day = (ahead: number): string => dayText(addDays(dayAt(now, zone), ahead), context);
  const since = `since ${dayText(dayAt(sinceAt, zone), context)}`;
  const changes = briefing.changes.filter(({ topic }) => URGENT_TOPICS.includes(topic));
  const eventLine = (event: Appointment): string => `- ${appointmentText(event, context)}`;
  const examLine = (exam: Appointment): string =>
    `- ${dayText(dayOf(exam.starts, zone), context)} ${appointmentText(exam, context)}`;

  const lines = [
    ...section(`Today, ${day(0)}`, atMost(10, today, eventLine, 'get_schedule')),
    ...section(`Tomorrow, ${day(1)}`, atMost(8, tomorrow, eventLine, 'get_schedule')),
    ...section(
      'Past due',
      atMost(5, overdue.toReversed(), (work) => workLine(work, context), 'list_deadlines'),
    ),
    ...section(
      `Due by ${dayText(dayAt(range.to - 1, zone), context)}`,
      atMost(15, due, (work) => workLine(work, context), 'list_deadlines'),
    ),
    ...section('Exams ahead', [
      ...atMost(6, exams, examLine, 'get_schedule with exams'),
      ...atMost(4, briefing.examWork, (work) => workLine(work, context), 'get_schedule with exams'),
    ]),
    ...section(
      UNCONFIRMED_HEADING,
      atMost(4, unconfirmed, (each) => unconfirmedLines(each, context), 'list_deadlines'),
    ),
    ...section(
      'Attendance at risk',
      atMost(4, risks, (risk) => riskLine(risk, context), 'get_attendance'),
    ),
    ...section(
      `Changed ${since}`,
      atMost(8, changes, (news) => changeLine(news, context), 'list_changes'),
    ),
    ...section(
      `Announced ${since}`,
      atMost(5, posts, (post) => postLines(post, context), 'list_announcements'),
    ),
  ];
  return [...lines, ...leftOutLines(briefing, briefing.changes.length - changes.length)];
}

function atMost<T>(most: number, rows: T[], linesOf: (row: T) => string | string[], tool: string): string[] {
  const rest = rows.length > most ? [`- and ${rows.length - most} more: ${tool}`] : [];
  return [...rows.slice(0, most).flatMap((row) => linesOf(row)), ...rest];
}

/** What was written in an edit or in feedback is left to list_changes, unless it is all that changed. */
function changeLine(news: News, context: Context): string {
  const fields = news.fields.filter(({ field }) => field !== 'text');
  return `- ${nameOf(news)}: ${newsText(fields.length > 0 ? { ...news, fields } : news, context)}`;
}

function postLines(post: Post, context: Context): string[] {
  const gist = post.opening ? [`  ${excerpt(post.opening, GIST_LENGTH)}`] : [];
  const date = post.postedAt === undefined ? 'new' : instantText(post.postedAt, context);
  return [`- ${date} · ${nameOf(post)}`, ...gist];
}

function riskLine({ attendance, ...heading }: AttendanceRisk, { settings }: Context): string {
  return `- ${joined([
    `${nameOf(heading)}: ${percentOf(attendance) ?? 0}%`,
    marginText(attendance, settings.attendance.requiredPercent),
    attendance.debarment && `debarment status: ${quoted(attendance.debarment)}`,
  ])}`;
}

export function quietText({ quiet: { finished, hidden, closedOrOld } }: Briefing): string {
  const parts = [
    finished > 0 && `${finished} due but finished`,
    hidden > 0 && `${hidden} hidden`,
    closedOrOld > 0 && `${closedOrOld} past due and closed or old`,
  ];
  return joined(parts, ', ');
}

function leftOutLines(briefing: Briefing, otherChanges: number): string[] {
  const quiet = quietText(briefing);
  const changes = otherChanges > 0 && `${count(otherChanges, 'other change')} (list_changes)`;
  const text = joined([quiet && `${quiet} (list_coursework)`, changes], '; ');
  return text ? ['', `Left out: ${text}.`] : [];
}

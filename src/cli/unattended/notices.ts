import * as z from 'zod';
import { findNews, type News } from '../../mcp/changes/news.ts';
import { newsLines, newsText } from '../../mcp/changes/text.ts';
import type { Context } from '../../mcp/context.ts';
import { type Viewpoint, whenText } from '../../mcp/text/dates.ts';
import { quoted } from '../../mcp/text/quoting.ts';
import { count, joined } from '../../mcp/text/words.ts';
import { standingText, workLine } from '../../mcp/text/work.ts';
import { defineTool } from '../../mcp/tool.ts';
import { findDeadlines, type Work } from '../../mcp/work.ts';
import { isDateChange } from '../../model/change.ts';
import { isSettled } from '../../model/deadline.ts';
import { RESOURCES } from '../../model/listing.ts';
import { agree, DAY, HOUR, roughly } from '../../model/when.ts';
import { journalPosition } from '../../store/journal.ts';
import type { Told } from '../../store/state.ts';

/** One thing to tell the student. */
export interface Notice {
  /** Only our own words and account names, so that a command may put it anywhere. */
  title: string;
  /** Fit for a lock screen. Empty where it is not worth an interruption. */
  brief: string[];
  report: string[];
  /** What to remember once it has been delivered. */
  told: Partial<Told>;
}

const SIGN_IN_NOTICE_EVERY = 3 * DAY;
/** A reminder is remembered this long past its deadline, in case the clock is set back. */
const REMINDER_MEMORY = 30 * DAY;
const BRIEF_LINES = 4;
const BRIEF_TITLE = 60;

/** What has yet to be said, given what has been. It is a tool so that each report comes with its coverage. */
export const findNotices = defineTool({
  name: 'find_notices',
  title: 'Notices',
  description: 'Changes, reminders and lapsed sign-ins that the student has not been told of.',
  input: { told: z.custom<Told>() },
  reads: RESOURCES,
  async query({ told }, context) {
    const notices = [
      await changesNotice(told, context),
      await reminderNotice(told, context),
      signInNotice(told, context),
    ];
    return { notices: notices.filter((notice) => notice !== undefined) };
  },
  render: () => ({ lines: [] }),
});

async function changesNotice({ position }: Told, context: Context): Promise<Notice | undefined> {
  const news = await findNews(context, { position });
  if (news.length === 0) return undefined;
  return {
    title: `${count(news.length, 'change')} in your courses`,
    brief: firstFew(news.filter(isImportant).map((each) => briefLine(each, discreetText(each, context)))),
    report: newsLines(news, context),
    told: { position: await journalPosition(context.db) },
  };
}

function isImportant({ topic, type }: News): boolean {
  return topic === 'announcements' ? type !== 'gone' : topic !== 'materials' && topic !== 'other';
}

/** Tells dates and rooms. Any other value may be a mark, or a teacher's words about one. */
function discreetText(news: News, view: Viewpoint): string {
  if (news.mark) return news.type === 'added' ? 'grade posted' : 'grade updated';
  const fields = news.fields.filter(
    (change) => isDateChange(change) || ['occurrences', 'location', 'cancelled'].includes(change.field),
  );
  return newsText({ ...news, fields }, view) || 'updated';
}

async function reminderNotice({ reminded }: Told, context: Context): Promise<Notice | undefined> {
  const { now, zone, settings } = context;
  const range = { from: now, to: now + settings.notifications.remindHours * HOUR };
  const fresh = (await findDeadlines(context, range, false)).due.flatMap((work) => {
    const when = work.deadline?.when;
    if (!when || isSettled(work.standing)) return [];
    return reminded.some((old) => old.ref === work.ref && agree(old.when, when, zone))
      ? []
      : [{ work, when }];
  });
  if (fresh.length === 0) return undefined;
  return {
    title: `${count(fresh.length, 'deadline')} coming up`,
    brief: firstFew(
      fresh.map(({ work, when }) =>
        briefLine(work, `${work.deadline?.kind} ${whenText(when, context)}, ${standingText(work)}`),
      ),
    ),
    report: ['', ...fresh.map(({ work }) => workLine(work, context))],
    told: {
      reminded: [
        ...reminded.filter(({ when }) => roughly(when) > now - REMINDER_MEMORY),
        ...fresh.map(({ work, when }) => ({ ref: work.ref, when })),
      ],
    },
  };
}

function signInNotice({ signInAt = -Infinity }: Told, { accounts, now }: Context): Notice | undefined {
  const names = accounts
    .filter(({ removed_at, problem_code }) => removed_at === null && needsSignIn(problem_code))
    .map(({ name }) => name);
  if (names.length === 0 || Math.abs(now - signInAt) < SIGN_IN_NOTICE_EVERY) return undefined;
  const brief = names.map((name) => `Run: coursepack login ${name}`);
  return { title: `Sign in to ${names.join(', ')}`, brief, report: ['', ...brief], told: { signInAt: now } };
}

const needsSignIn = (code: string | null): boolean => code === 'signed-out' || code === 'wrong-person';

function briefLine({ course, title }: News | Work, text: string): string {
  return `${joined([course, quoted(title, BRIEF_TITLE)], ' ')}: ${text}`;
}

function firstFew(lines: string[]): string[] {
  const more = lines.length - BRIEF_LINES;
  return more > 0 ? [...lines.slice(0, BRIEF_LINES), `and ${more} more`] : lines;
}

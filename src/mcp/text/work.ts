import type { Standing } from '../../model/deadline.ts';
import type { Origin } from '../../model/item.ts';
import { numberText } from '../../model/mark.ts';
import { agree } from '../../model/when.ts';
import type { Work } from '../work.ts';
import { type Viewpoint, whenText } from './dates.ts';
import { quoted } from './quoting.ts';
import { joined } from './words.ts';

const STANDINGS: Record<Standing, string> = {
  graded: 'graded',
  submitted: 'submitted',
  excused: 'excused',
  done: 'ticked off',
  'to-do': 'not submitted',
  overdue: 'OVERDUE',
  missed: 'not submitted, now closed',
  unknown: 'state unknown',
  'past-due-unknown': 'past due, state unknown',
  leftover: 'dated before the course began, probably left over',
};

const ORIGINS: Record<Origin, string> = {
  list: 'its own list',
  module: 'the course outline',
  calendar: 'the calendar',
  feed: 'the calendar feed',
  link: 'a link',
};

export function standingText({ standing, submission }: Pick<Work, 'standing' | 'submission'>): string {
  if (submission?.state === 'offline' && standing === 'unknown') return 'nothing to hand in online';
  const isDraft = submission?.state === 'draft' && standing !== 'done';
  const isLate = submission?.late && (standing === 'submitted' || standing === 'graded');
  return joined([STANDINGS[standing], isDraft && '(draft only)', isLate && '(late)'], ' ');
}

/** What else the student must know about the dates: an extension, a later close, a disagreement. */
export function dateNotes(work: Work, view: Viewpoint): string[] {
  const { opens, due, closes, extendedFrom } = work.dates ?? {};
  const notes = [
    extendedFrom && `extended from ${whenText(extendedFrom, view)}`,
    opens && work.notYetOpen && `opens ${whenText(opens, view)}`,
    due && closes && (agree(due, closes, view.zone) ? 'closes when due' : `closes ${whenText(closes, view)}`),
    work.datedBy && `date from ${ORIGINS[work.datedBy]}`,
    ...(work.conflicts ?? []).map(
      ({ kind, origin, when }) => `but ${ORIGINS[origin]} says ${kind} ${whenText(when, view)}`,
    ),
  ];
  return notes.filter((note) => typeof note === 'string');
}

export function shareText({ share }: Pick<Work, 'share'>): string | undefined {
  if (!share) return undefined;
  return share < 0.1 ? 'under 0.1% of grade' : `${numberText(Math.round(share * 10) / 10)}% of grade`;
}

/** One obligation on one line. */
export function workLine(work: Work, view: Viewpoint, ...extras: (string | undefined)[]): string {
  const { deadline, course, title, ref, kind, points } = work;
  return `- ${joined([
    deadline ? `${deadline.kind} ${whenText(deadline.when, view)}` : 'no due date',
    joined([course, quoted(title), `[${ref}]`], ' '),
    kind !== 'assignment' && kind,
    points ? `${numberText(points)} pts` : undefined,
    shareText(work),
    standingText(work),
    ...extras,
    ...dateNotes(work, view),
  ])}`;
}

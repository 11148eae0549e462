import type { Briefing } from '../../mcp/briefing/briefing.ts';
import type { Heading } from '../../mcp/context.ts';
import { doubtsOf, type Unconfirmed, unconfirmedDateText } from '../../mcp/mentions.ts';
import { type Appointment, isExam } from '../../mcp/schedule.ts';
import { hoursText, timeText, type Viewpoint, whenText } from '../../mcp/text/dates.ts';
import { factText } from '../../mcp/text/quoting.ts';
import { joined } from '../../mcp/text/words.ts';
import { dateNotes, shareText, standingText } from '../../mcp/text/work.ts';
import type { Work } from '../../mcp/work.ts';
import { namesExam } from '../../model/exam.ts';
import { type Day, dayOf, latest, type When } from '../../model/when.ts';

/** Work, an exam or an unconfirmed date, in the one shape that the chart and the list both draw. */
export interface Obligation extends Pick<Heading, 'title' | 'course' | 'url' | 'ref'> {
  /** Its place on the page. */
  anchor: string;
  day: Day;
  time: string;
  isExam: boolean;
  share?: number;
  details: string;
  alarm?: 'Overdue' | 'Cancelled' | 'Conflict';
  /** The words that an unconfirmed date was found in. */
  quote?: string;
}

export interface Agenda {
  overdue: Obligation[];
  coming: Obligation[];
}

type Dated = Omit<Obligation, 'anchor' | 'day'> & { when: When };

export function agendaOf(briefing: Briefing, view: Viewpoint): Agenda {
  const { today, tomorrow, exams, due, overdue, unconfirmed } = briefing;
  const inOrder = (rows: Dated[], name: string): Obligation[] =>
    rows
      .sort((a, b) => latest(a.when, view.zone) - latest(b.when, view.zone))
      .map(({ when, ...row }, index) => ({
        ...row,
        anchor: `${name}-${index}`,
        day: dayOf(when, view.zone),
      }));
  return {
    overdue: inOrder(
      overdue.flatMap((work) => fromWork(work, view)),
      'overdue',
    ),
    coming: inOrder(
      [
        ...due.flatMap((work) => fromWork(work, view)),
        ...[...today, ...tomorrow, ...exams].filter(isExam).map((exam) => fromExam(exam, view)),
        ...unconfirmed.map((mention) => fromMention(mention, view)),
      ],
      'coming',
    ),
  };
}

function timeOf(when: When, view: Viewpoint): string {
  if (when.precision === 'day') return 'no time given';
  return timeText(when.at, view) + (when.precision === 'inferred' ? ' inferred' : '');
}

function fromWork(work: Work, view: Viewpoint): Dated[] {
  const { deadline, standing } = work;
  if (!deadline) return [];
  const isOverdue = standing === 'overdue';
  const details = joined([
    shareText(work),
    !isOverdue && standingText(work),
    deadline.kind === 'closes' && `closes ${whenText(deadline.when, view)}`,
    ...dateNotes(work, view),
  ]);
  const { when } = deadline;
  return [
    {
      ...work,
      when,
      time: timeOf(when, view),
      isExam: isExam(work),
      details,
      alarm: isOverdue ? 'Overdue' : undefined,
    },
  ];
}

function fromExam(exam: Appointment, view: Viewpoint): Dated {
  const { starts, location, facts = {}, cancelled } = exam;
  return {
    ...exam,
    when: starts,
    time: hoursText(exam, view),
    isExam: true,
    details: joined([location, ...Object.entries(facts).map(factText)]),
    alarm: cancelled ? 'Cancelled' : undefined,
  };
}

function fromMention(mention: Unconfirmed, view: Viewpoint): Dated {
  const { source, label, when, alternative, locator, quote, contradicts } = mention;
  return {
    ...source,
    title: label.charAt(0).toUpperCase() + label.slice(1),
    when,
    time: timeOf(when, view),
    isExam: namesExam(label),
    details: joined([
      alternative && unconfirmedDateText(mention, view),
      joined([`from “${source.title}”`, locator !== 'title' && locator], ', '),
      ...doubtsOf(mention, view),
    ]),
    alarm: contradicts && 'Conflict',
    quote,
  };
}

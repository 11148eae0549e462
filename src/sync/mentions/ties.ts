import { type Assessment, assessmentsIn, isSitting } from '../../model/assessment.ts';
import {
  CALLED_OFF,
  CLAUSE_BREAK,
  DENIED,
  DUE,
  GOVERNED,
  HAPPENS,
  IS_DUE,
  IS_SIDE_MATTER,
  KEEPS_SUBJECT,
  LEADS_TO_SIDE_MATTER,
  MOVED,
  MOVED_OR_OPEN,
  PUNCTUATION_ONLY,
  REFERS_BACK,
  REPLACES,
  SETS_DATE,
  SUPERSEDED,
  TEACHER_ACTS,
  UNTIES,
} from './cues.ts';
import { type DateParts, datesIn, type WrittenDate } from './written-dates.ts';

/** An assessment and the date that a statement gives it. */
export interface Tie {
  assessment: Assessment;
  date: DateParts;
  /** The date is the start of a week, and the assessment falls on this day of it. */
  weekdayInWeek?: number;
}

/** Characters between an assessment and its date. Across a short gap, an exam needs no verb. */
const LONGEST_GAP = 110;
const SHORT_GAP = 25;

/** `topic` is the assessment last spoken of, which "It is due on Friday" refers to. */
export function tiesInSentence(sentence: string, topic?: Assessment, dueColumn = false): Tie[] {
  const assessments = assessmentsIn(sentence);
  if (topic && assessments.length === 0 && REFERS_BACK.test(sentence))
    assessments.push({ ...topic, at: 0, length: 0 });
  if (assessments.length === 0) return [];
  const dates = datesIn(withoutLabels(sentence, assessments)).filter((date) => !isNumberOnly(date, sentence));

  const ties = dates.flatMap((date, index) => {
    if (SUPERSEDED.test(sentence.slice(0, date.from)) || CALLED_OFF.test(sentence.slice(date.to))) return [];
    const sides = [before(date, dates[index - 1]), after(date, dates[index + 1])];
    const assessment = sides.find((each) => each && isSubject(each, sentence));
    return assessment ? [{ assessment, date }] : [];
  });
  // "Moved from Monday to Friday": an assessment's last date stands.
  return ties.filter((tie) => tie === ties.findLast((other) => other.assessment === tie.assessment));

  function before(date: WrittenDate, previous?: WrittenDate): Assessment | undefined {
    const assessment = headOf(
      assessments.filter(({ at }) => at <= date.from),
      sentence,
    );
    if (!assessment) return undefined;
    const gap = sentence.slice(endOf(assessment), date.from);
    const lead = clauseBefore(assessment, sentence);
    // A second date needs a reason of its own to replace the first.
    if (previous && previous.from > assessment.at) {
      const sincePrevious = sentence.slice(previous.to, date.from);
      const isMove = /^\W*(?:to|until)\b/.test(sincePrevious) && MOVED_OR_OPEN.test(lead + gap);
      if (isMove) return assessment;
      if (!REPLACES.test(sincePrevious)) return undefined;
    }
    return binds(assessment, gap, lead, dueColumn) ? assessment : undefined;
  }

  function after(date: WrittenDate, next?: WrittenDate): Assessment | undefined {
    const assessment = assessments.find(({ at }) => at >= date.to);
    if (!assessment || (next && !CLAUSE_BREAK.test(sentence.slice(date.to, next.from)))) return undefined;
    const lead = lastClause(sentence.slice(0, date.from));
    const gap = sentence.slice(date.to, assessment.at);
    const [tail = ''] = sentence.slice(endOf(assessment)).split(CLAUSE_BREAK);
    if (CLAUSE_BREAK.test(gap) || UNTIES.test(lead) || (GOVERNED.test(gap) && !KEEPS_SUBJECT.test(gap)))
      return undefined;
    const isAnnounced =
      /^['’]s $/.test(gap) || PUNCTUATION_ONLY.test(gap) || /\b(?:have|is|be|sit|write|take)\b/.test(gap);
    const isDue = DUE.test(lead + gap + tail);
    return !UNTIES.test(gap) && standsAlone(tail) && (isDue || (isAnnounced && isEvent(assessment)))
      ? assessment
      : undefined;
  }
}

function binds(assessment: Assessment, gap: string, lead: string, dueColumn: boolean): boolean {
  if (gap.length > LONGEST_GAP) return false;
  const isCalledDue = SETS_DATE.test(gap);
  if (!isCalledDue && (TEACHER_ACTS.test(lead) || (GOVERNED.test(lead) && !KEEPS_SUBJECT.test(lead))))
    return false;
  if (PUNCTUATION_ONLY.test(gap))
    return isEvent(assessment) || dueColumn || gap.includes(':') || IS_DUE.test(lead);
  // "Posted today and due on Friday": only the words from the last cue on count.
  const cue = [...gap.matchAll(new RegExp(SETS_DATE, 'gi'))].at(-1);
  if (cue) {
    const isDenied = /(?:\bnot|n['’]t|\bwas|\bwere|unavailable.*)(?: be)? $/.test(gap.slice(0, cue.index));
    return !isDenied && !IS_SIDE_MATTER.test(gap.slice(0, cue.index)) && !UNTIES.test(gap.slice(cue.index));
  }
  if (UNTIES.test(gap) || CLAUSE_BREAK.test(gap)) return false;
  return isEvent(assessment)
    ? HAPPENS.test(gap) || gap.length < SHORT_GAP
    : IS_DUE.test(gap) || SETS_DATE.test(lead);
}

/** In "Quiz 2, on the first project, is on Friday" the quiz is the subject. */
function headOf(assessments: Assessment[], sentence: string): Assessment | undefined {
  return assessments.findLast((assessment, index) => {
    const previous = assessments[index - 1];
    return (
      !previous ||
      !/^[,:]? ?\(?(?:on|for|of|about|covering)?(?: the| your)? ?$/.test(
        sentence.slice(endOf(previous), assessment.at),
      )
    );
  });
}

/** Not "no quiz", nor "the review session for the midterm". */
export function isSubject(assessment: Assessment, text: string): boolean {
  const lead = clauseBefore(assessment, text);
  return !DENIED.test(lead) && !LEADS_TO_SIDE_MATTER.test(lead);
}

/** Not "exam review", nor "Quiz 3 returned". */
export const standsAlone = (tail: string): boolean =>
  !UNTIES.test(/^\W*\w*(?: (?:be )?cancell?ed)?/.exec(tail)?.[0].replace(/cover\w*|open/, '') ?? '');

/** It happens on a day, where other work has to be called due. */
export const isEvent = (assessment: Assessment): boolean =>
  isSitting(assessment) || (/presentation|demo/i.test(assessment.label) && assessment.variant !== 'practice');

export const endOf = ({ at, length }: Assessment): number => at + length;

const lastClause = (text: string): string => text.split(CLAUSE_BREAK).at(-1) ?? '';

const clauseBefore = ({ at }: Assessment, text: string): string => lastClause(text.slice(0, at));

/** Keeps "Quiz 3 March 5" from being read as the third of March. */
export function withoutLabels(text: string, assessments: Assessment[]): string {
  return assessments.reduce(
    (masked, { at, length }) => masked.slice(0, at) + '~'.repeat(length) + masked.slice(at + length),
    text,
  );
}

/** A fraction, a score or a pair of section numbers, unless the words around it make it a date. */
function isNumberOnly(date: WrittenDate, sentence: string): boolean {
  if (!date.numbers || date.year || date.weekday !== undefined || date.time) return false;
  const [lead, tail] = [sentence.slice(0, date.from), sentence.slice(date.to)];
  if (/^ (?:of|on|or|in total)\b/.test(tail)) return true;
  if (/\b(?:on|by|due|until|deadline(?: is)?):? $/i.test(lead) || MOVED.test(lead)) return false;
  return !/(?:^|[:(–—-] ?)$/.test(lead) || isScoreLike(date, sentence.slice(date.from));
}

export function isScoreLike({ numbers, year, weekday }: WrittenDate, text: string): boolean {
  if (!numbers || year || weekday !== undefined || text.startsWith('0')) return false;
  const [part, whole] = numbers;
  return part <= whole && (whole <= 5 || whole % 5 === 0);
}

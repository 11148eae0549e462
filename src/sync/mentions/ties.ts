import { type Assessment, assessmentsIn, isSitting } from '../../model/assessment.ts';
import type { Cell } from './statements.ts';
import { type DateParts, datesIn, isOnCalendar, type WrittenDate } from './written-dates.ts';

/** An assessment and the date that a statement gives it. */
export interface Tie {
  assessment: Assessment;
  date: DateParts;
  /** The date is the start of a week, and the assessment falls on this day of it. */
  weekdayInWeek?: number;
}

const anyOf = (words: string, flags = 'i'): RegExp => new RegExp(String.raw`\b(?:${words})\b`, flags);

const DUE =
  'due|last day to submit|deadline|closes?|submit(?:ted)?|submissions?|upload(?:ed)?|(?:hand|turn)(?:ed)?(?: \\w+)? in|until';
const MOVED =
  'moved?|moving|postponed?|rescheduled?|extend(?:ed|ing)?|extension|pushed|pushing|changed|brought forward';
const BINDS = anyOf(`${DUE}|${MOVED}`, 'gi');
const IS_DUE = anyOf(`${DUE}|${MOVED}|by`);
const HAPPENS = anyOf('is|are|be|on|have|has|takes? place|held|scheduled|set for|starts?|begins?|sit|write');
/** Things that go with an assessment and have dates of their own. */
const SIDE_MATTER =
  'review|revision|office hours?|help session|q&a|grades?|marks|scores?|results?|solutions?|answers|feedback|regrades?|' +
  'regist(?:er|ration)|sign[- ]?ups?|study (?:guide|session|group)|prep|conflicts?|accommodations?';
const IS_SIDE_MATTER = anyOf(SIDE_MATTER);
const LEADS_TO_SIDE_MATTER = anyOf(String.raw`(?:${SIDE_MATTER})(?=(?: \w+){0,4} $)`);
/** Between an assessment and a date, these say that the date is for something else. */
const UNTIES = anyOf(
  `${SIDE_MATTER}|post(?:ed)?|released?|assigned|opens?|(?:un)?available|out|published|returned|back(?! to)|graded|marked|` +
    'cover(?:s|ed|ing)?|discuss(?:ed)?|go over|(?<!submitted |uploaded )through|up to|was|were|took|had|not|no(?! later)|cancell?ed|since|after|' +
    '(?<!following |next |this )week|period|every|each|see you|updated|revised|accessed|(?<!in[ -]|during |of |before )(?:class|lectures?)',
);
/** Straight before a date, these mark it as the old one, or as no single day. */
const SUPERSEDED =
  /\b(?:not|instead of|rather than|originally|previously|was|week of|every|each|after|last)(?: (?:due|on|for|the|scheduled|planned|set))* ?\(?$/i;
const DENIED =
  /\b(?:no|not (?:be|have) an?|cancell?(?:ed|ing)(?: the)?|last (?:year|term|semester)['’]s|past|sample|old) (?:\w+ )?$/i;
const CALLED_OFF = /^[^,;]{0,30}\b(?:cancell?ed|called off|went)\b/i;
/** Before an assessment, these make the date one for what the teacher does with it. */
const TEACHER_ACTS =
  /\b(?:discuss|go(?:ing)? over|return|(?:hand|give) (?:back|out)|talk about|post|releas|grading|marking)/i;
/** In "the material for Quiz 4 on Monday" the date belongs to what governs the assessment. */
const GOVERNED =
  /\b(?:for|with|without|on|about|of|from|before|after)(?: \w+ing)?(?: (?:the|your|our|an?))? $/i;
const KEEPS_SUBJECT = anyOf(`${DUE}|${MOVED}|date|time|luck|prepare|study|ready|reminder|forget`);
const CLAUSE_BREAK = /;|, (?:and|but|so|while)\b| but | so /;
const PUNCTUATION_ONLY = /^[\s:,()~–—-]*(?:\([^()]*\)|date|in[- ]class)?[\s:,(–—-]*$/i;
const REFERS_BACK =
  /^(?:(?:it|they)(?: is| are|['’]s| will)|(?:the |new )*(?:due|deadline|date)\b|(?:please )?(?:submit|upload|hand|turn) (?:it|them)\b)/i;
const LONGEST_GAP = 110;

/** `topic` is the assessment last spoken of, which "It is due on Friday" refers to. */
export function tiesInSentence(sentence: string, topic?: Assessment, dueColumn = false): Tie[] {
  const assessments = assessmentsIn(sentence);
  const dates = datesIn(withoutLabels(sentence, assessments)).filter((date) => !isNumberOnly(date, sentence));
  if (topic && assessments.length === 0 && REFERS_BACK.test(sentence))
    assessments.push({ ...topic, at: 0, length: 0 });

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
      const isMove = /^\W*(?:to|until)\b/.test(sincePrevious) && anyOf(`${MOVED}|open`).test(lead + gap);
      if (isMove) return assessment;
      if (!anyOf(`${DUE}|${MOVED}|now`).test(sincePrevious)) return undefined;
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
    const isDue = anyOf(DUE).test(lead + gap + tail);
    return !UNTIES.test(gap) && standsAlone(tail) && (isDue || (isAnnounced && isEvent(assessment)))
      ? assessment
      : undefined;
  }
}

/** A row ties its one date to the assessments in its other cells. A cell with a date of its own speaks for itself. */
export function tiesInRow(cells: Cell[]): Tie[] {
  const dated = cells.flatMap((cell) => dateFilling(cell) ?? []);
  const usable = dated.filter(
    ({ header }) => !UNTIES.test(header.replace(/week/i, '')) && !/start/i.test(header),
  );
  const chosen =
    usable.find(({ header }) => IS_DUE.test(header)) ?? usable.find(({ date }) => isOnCalendar(date));
  // Beside a weight, a date is the assessment's own and not that of a class.
  const listsAssessments = cells.some(({ header }) => /weight|%|marks|points/i.test(header));
  const weekday = dated.find(({ date }) => !isOnCalendar(date))?.date.weekday;

  return cells.flatMap(({ text, header }) => {
    const dueColumn = IS_DUE.test(header);
    const assessments = assessmentsIn(text);
    if (assessments.length === 0) return [];
    if (datesIn(withoutLabels(text, assessments)).some(isOnCalendar))
      return tiesInSentence(text, undefined, dueColumn);
    const weekdayInWeek = /^\w+$/.test(header) ? datesIn(header)[0]?.weekday : undefined;
    const isWeekly = chosen && /week/i.test(chosen.header);
    if (
      !chosen ||
      (!dueColumn && UNTIES.test(header.replace(/class|lecture/i, ''))) ||
      (isWeekly && weekdayInWeek === undefined)
    )
      return [];

    return assessments.flatMap((assessment, index) => {
      const tail = text.slice(endOf(assessment), assessments[index + 1]?.at);
      const isDue =
        listsAssessments ||
        dueColumn ||
        IS_DUE.test(chosen.header) ||
        anyOf(DUE).test(tail) ||
        /\bdue:? $/i.test(text.slice(0, assessment.at));
      const isNamed =
        isEvent(assessment) &&
        /(?:^|[:;,(–—-] ?|(?:in[- ])?class )$/i.test(text.slice(0, assessment.at)) &&
        !/^ \p{Ll}/u.test(tail.replace(/^ (?:in|at|on)\b/, ''));
      const isTied = (isDue || isNamed) && standsAlone(tail) && isSubject(assessment, text);
      return isTied ? [{ assessment, date: { weekday, ...chosen.date }, weekdayInWeek }] : [];
    });
  });
}

/** The date that is all there is in a cell. */
function dateFilling({ text, header }: Cell): { header: string; date: WrittenDate } | undefined {
  if (text.length > 50 || /score|points|marks|weight|grade|pages|section|chapter/i.test(header))
    return undefined;
  const [date, second] = datesIn(text);
  const isBare = date && !second && !/\p{L}{4}/u.test(text.slice(0, date.from) + text.slice(date.to));
  return isBare && (header !== '' || !isScoreLike(date, text)) ? { header, date } : undefined;
}

function binds(assessment: Assessment, gap: string, lead: string, dueColumn: boolean): boolean {
  if (gap.length > LONGEST_GAP) return false;
  const isCalledDue = anyOf(`${DUE}|${MOVED}`).test(gap);
  if (!isCalledDue && (TEACHER_ACTS.test(lead) || (GOVERNED.test(lead) && !KEEPS_SUBJECT.test(lead))))
    return false;
  if (PUNCTUATION_ONLY.test(gap))
    return isEvent(assessment) || dueColumn || gap.includes(':') || IS_DUE.test(lead);
  // "Posted today and due on Friday": only the words from the last cue on count.
  const cue = [...gap.matchAll(BINDS)].at(-1);
  if (cue) {
    const isDenied = /(?:\bnot|n['’]t|\bwas|\bwere|unavailable.*)(?: be)? $/.test(gap.slice(0, cue.index));
    return !isDenied && !IS_SIDE_MATTER.test(gap.slice(0, cue.index)) && !UNTIES.test(gap.slice(cue.index));
  }
  if (UNTIES.test(gap) || CLAUSE_BREAK.test(gap)) return false;
  return isEvent(assessment)
    ? HAPPENS.test(gap) || gap.length < 25
    : IS_DUE.test(gap) || anyOf(`${DUE}|${MOVED}`).test(lead);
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
function isSubject(assessment: Assessment, text: string): boolean {
  const lead = clauseBefore(assessment, text);
  return !DENIED.test(lead) && !LEADS_TO_SIDE_MATTER.test(lead);
}

/** Not "exam review", nor "Quiz 3 returned". */
const standsAlone = (tail: string): boolean =>
  !UNTIES.test(/^\W*\w*(?: (?:be )?cancell?ed)?/.exec(tail)?.[0].replace(/cover\w*|open/, '') ?? '');

/** It happens on a day, where other work has to be called due. */
const isEvent = (assessment: Assessment): boolean =>
  isSitting(assessment) || (/presentation|demo/i.test(assessment.label) && assessment.variant !== 'practice');

const endOf = ({ at, length }: Assessment): number => at + length;

const lastClause = (text: string): string => text.split(CLAUSE_BREAK).at(-1) ?? '';

const clauseBefore = ({ at }: Assessment, text: string): string => lastClause(text.slice(0, at));

/** Keeps "Quiz 3 March 5" from being read as the third of March. */
function withoutLabels(text: string, assessments: Assessment[]): string {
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
  if (/\b(?:on|by|due|until|deadline(?: is)?):? $/i.test(lead) || anyOf(MOVED).test(lead)) return false;
  return !/(?:^|[:(–—-] ?)$/.test(lead) || isScoreLike(date, sentence.slice(date.from));
}

function isScoreLike({ numbers, year, weekday }: WrittenDate, text: string): boolean {
  if (!numbers || year || weekday !== undefined || text.startsWith('0')) return false;
  const [part, whole] = numbers;
  return part <= whole && (whole <= 5 || whole % 5 === 0);
}

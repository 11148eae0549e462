import { type Assessment, assessmentsIn } from '../../model/assessment.ts';
import { DUE, IS_DUE, UNTIES } from './cues.ts';
import type { Cell } from './statements.ts';
import {
  endOf,
  isEvent,
  isScoreLike,
  isSubject,
  standsAlone,
  type Tie,
  tiesInSentence,
  withoutLabels,
} from './ties.ts';
import { datesIn, isOnCalendar, type WrittenDate } from './written-dates.ts';

const LONGEST_DATE = 50;

interface DateCell {
  header: string;
  date: WrittenDate;
}

/** A row ties its one date to the assessments in its other cells. A cell with a date of its own speaks for itself. */
export function tiesInRow(cells: Cell[]): Tie[] {
  const dated = cells.flatMap((cell) => dateFilling(cell) ?? []);
  const usable = dated.filter(
    ({ header }) => !UNTIES.test(header.replace(/week/i, '')) && !/start/i.test(header),
  );
  const rowDate =
    usable.find(({ header }) => IS_DUE.test(header)) ?? usable.find(({ date }) => isOnCalendar(date));
  const weekday = dated.find(({ date }) => !isOnCalendar(date))?.date.weekday;
  // Beside a weight, a date is the assessment's own and not that of a class.
  const isDueDate =
    IS_DUE.test(rowDate?.header ?? '') || cells.some(({ header }) => /weight|%|marks|points/i.test(header));

  return cells.flatMap(({ text, header }) => {
    const dueColumn = IS_DUE.test(header);
    const assessments = assessmentsIn(text);
    if (assessments.length === 0) return [];
    if (datesIn(withoutLabels(text, assessments)).some(isOnCalendar))
      return tiesInSentence(text, undefined, dueColumn);
    if (!rowDate || (!dueColumn && UNTIES.test(header.replace(/class|lecture/i, '')))) return [];
    const weekdayInWeek = /^\w+$/.test(header) ? datesIn(header)[0]?.weekday : undefined;
    if (/week/i.test(rowDate.header) && weekdayInWeek === undefined) return [];

    return assessments.flatMap((assessment, index) => {
      const [lead, tail] = [
        text.slice(0, assessment.at),
        text.slice(endOf(assessment), assessments[index + 1]?.at),
      ];
      const isDue = isDueDate || dueColumn || DUE.test(tail) || /\bdue:? $/i.test(lead);
      const isTied =
        (isDue || isAgenda(assessment, lead, tail)) && standsAlone(tail) && isSubject(assessment, text);
      return isTied ? [{ assessment, date: { weekday, ...rowDate.date }, weekdayInWeek }] : [];
    });
  });
}

/** "Exam 1" is what happens on the day, where "Hypothesis tests" and "Test design" are topics. */
function isAgenda(assessment: Assessment, lead: string, tail: string): boolean {
  return (
    isEvent(assessment) &&
    /(?:^|[:;,(–—-] ?|class )$/i.test(lead) &&
    !/^ (?!(?:in|at|on)\b)\p{Ll}/u.test(tail)
  );
}

/** The date that is all there is in a cell. */
function dateFilling({ text, header }: Cell): DateCell | undefined {
  if (text.length > LONGEST_DATE || /score|points|marks|weight|grade|pages|section|chapter/i.test(header))
    return undefined;
  const [date, second] = datesIn(text);
  const isBare = date && !second && !/\p{L}{4}/u.test(text.slice(0, date.from) + text.slice(date.to));
  return isBare && (header !== '' || !isScoreLike(date, text)) ? { header, date } : undefined;
}

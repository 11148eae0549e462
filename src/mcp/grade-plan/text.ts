import type { Need } from '../../model/grades/projection.ts';
import type { Refusal } from '../../model/grades/scheme.ts';
import { numberText } from '../../model/mark.ts';
import { plainOrQuoted } from '../text/quoting.ts';
import { joined, section, some } from '../text/words.ts';
import type { Grade, Plan, Step } from './plan.ts';

const MOST_LEFT_OUT = 10;

const percentText = (percent: number): string => `${numberText(percent)}%`;
const gradeText = ({ percent, letter }: Grade): string =>
  percentText(percent) + (letter ? ` (${plainOrQuoted(letter)})` : '');

export function refusalLines(refusal: Refusal): string[] {
  const cause =
    refusal.refused === 'mismatch'
      ? `the school shows a total of ${percentText(refusal.reported)}, but the marks and rules that it shows ` +
        `${refusal.computed === undefined ? 'give none' : `add up to ${percentText(refusal.computed)}`}. ` +
        'The total may hold unreleased marks, grading periods, an override or a formula.'
      : 'the school does not show how this course is weighted.';
  return [
    '',
    `Cannot project: ${cause}`,
    'get_grades has the marks. If search finds the weights in the syllabus, ask again with `weights`.',
  ];
}

/** The answer first, then what it rests on. */
export function planLines(plan: Plan): string[] {
  const { current, whatIf, remaining, range, arithmetic } = plan;
  const standing = [
    current ? `Now: ${gradeText(current)} on graded work. ${checkText(plan)}` : 'Now: nothing is graded yet.',
    whatIf && `With the assumed scores: ${gradeText(whatIf)}.`,
    remaining.length > 0
      ? `Final grade: from ${gradeText(range.worst)} with nothing on the rest to ${gradeText(range.best)} with full marks.`
      : 'That covers all the work in the gradebook.',
  ];
  return [
    '',
    ...standing.filter((line) => line !== undefined),
    ...section('Needed', neededLines(plan)),
    ...section(
      'Arithmetic',
      arithmetic.steps.length > 0 ? [...stepLines(arithmetic.steps, ''), totalText(plan)] : [],
    ),
    ...section(
      'Remaining',
      remaining.map(
        ({ name, outOf, share, hidden }) =>
          `- ${joined([name, outOf !== undefined && `out of ${numberText(outOf)}`, `${percentText(share)} of the course`, hidden && 'mark not released', outOf === undefined && 'not in the gradebook yet'])}`,
      ),
    ),
    ...section('Notes', noteLines(plan)),
  ];
}

function checkText({ reported, ungradedAsZero, isReweighted }: Plan): string {
  if (isReweighted)
    return `This uses the weights given; the school shows ${reported === undefined ? 'no total' : percentText(reported)}.`;
  if (reported === undefined) return 'UNCHECKED: the school shows no total to compare this with.';
  return ungradedAsZero
    ? `Counting ungraded work as zero gives the school's own total, ${percentText(reported)}.`
    : "This matches the school's own total.";
}

function neededLines({ targets, focus, remaining }: Plan): string[] {
  const [only, second] = targets;
  const onRest = targets.map(
    ({ need, ...target }) => `- For ${gradeText(target)}: ${needText(need, 'all remaining work')}.`,
  );
  if (!focus || only?.need.outcome !== 'possible' || second)
    return remaining.length > 0 || !second ? onRest : [];
  const onPiece = needText(focus.need, focus.name, focus.outOf);
  return focus.rest === undefined
    ? [`- For ${gradeText(only)}: ${onPiece}.`]
    : [...onRest, `- Or, if the other remaining work earns ${percentText(focus.rest)}: ${onPiece}.`];
}

function needText(need: Need, work: string, outOf?: number): string {
  switch (need.outcome) {
    case 'secured':
      return `reached even with nothing on ${work}`;
    case 'out-of-reach':
      return `out of reach; full marks on ${work} would give ${percentText(need.best)}`;
    case 'possible': {
      const points =
        outOf && ` (${numberText(Math.ceil(outOf * need.percent - 1e-6) / 100)} of ${numberText(outOf)})`;
      return `${percentText(need.percent)}${points || ''} on ${work}`;
    }
  }
}

function stepLines(steps: Step[], indent: string): string[] {
  return steps.flatMap(({ name, earned, possible, weight, adds, notes, steps: inner }) => {
    const result = `${numberText(earned)}/${numberText(possible)}`;
    const weighted =
      weight !== undefined && adds !== undefined && `× weight ${numberText(weight)} = ${numberText(adds)}`;
    return [
      `${indent}- ${name}: ${joined([joined([result, weighted], ' '), ...notes])}`,
      ...stepLines(inner, `${indent}  `),
    ];
  });
}

function totalText({ arithmetic: { earned, possible }, method }: Plan): string {
  const sum = `Total: ${numberText(earned)} of ${numberText(possible)} ${method === 'points' ? 'points' : 'weight'} so far`;
  return possible > 0 ? `${sum} = ${percentText((100 * earned) / possible)}` : sum;
}

function noteLines({ inferred, method, oddWeights, leftOut, remaining }: Plan): string[] {
  const notes = [
    inferred &&
      `The school does not say how it adds up; this goes by ${method === 'points' ? 'total points' : 'the weights that it shows'}.`,
    oddWeights !== undefined &&
      `The weights add up to ${percentText(oddWeights)}, so ${oddWeights < 100 ? 'they are scaled up to 100%' : 'the excess counts as extra credit'}.`,
    leftOut.length > 0 &&
      `Left out: ${some(
        leftOut.map(({ name, why }) => `${name} (${why})`),
        MOST_LEFT_OUT,
      )}.`,
    `Work that the teacher adds later, and any curve or rounding, will change ${remaining.length > 0 ? 'these figures' : 'this'}.`,
  ];
  return notes.flatMap((note) => (note ? `- ${note}` : []));
}

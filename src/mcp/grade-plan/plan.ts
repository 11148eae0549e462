import {
  isGroup,
  listedWeight,
  type Method,
  type Part,
  piecesOf,
  WEIGHT_SLACK,
} from '../../model/grades/gradebook.ts';
import {
  finalGrade,
  letterFor,
  type Need,
  needOnPiece,
  needOnRest,
  remainingWork,
} from '../../model/grades/projection.ts';
import { type Assumed, type Scheme, tallyWith } from '../../model/grades/scheme.ts';
import { pieceShares } from '../../model/grades/shares.ts';
import { type Line, percentOf, type Tally } from '../../model/grades/tally.ts';
import { UsageError } from '../../model/user-error.ts';
import type { Names } from './wishes.ts';

export interface Grade {
  percent: number;
  letter?: string;
}

/** One step of the arithmetic: a piece, a group or the course. */
export interface Step {
  name: string;
  earned: number;
  possible: number;
  /** In a weighted group: its weight, and how much of that it earns. */
  weight?: number;
  adds?: number;
  notes: ('dropped' | 'assumed' | 'bonus')[];
  steps: Step[];
}

export interface Plan {
  method: Method;
  /** The school's own total. The arithmetic reproduces it, unless the student gave the weights. */
  reported?: number;
  isReweighted?: boolean;
  ungradedAsZero: boolean;
  inferred: boolean;
  /** The sum of the weights, where that is not 100. */
  oddWeights?: number;
  current?: Grade;
  /** Over graded and assumed work. */
  whatIf?: Grade;
  arithmetic: Step;
  remaining: { name: string; outOf?: number; share: number; hidden: boolean }[];
  /** The final grade if the rest earns nothing, and full marks. */
  range: { worst: Grade; best: Grade };
  targets: (Grade & { need: Need })[];
  /** The first target's demand on one piece, with all other remaining work at `rest` percent. */
  focus?: { name: string; outOf?: number; rest?: number; need: Need };
  leftOut: { name: string; why: string }[];
}

export interface Wish {
  assumed: Assumed;
  target?: number;
  on?: Part;
}

export function planOf(scheme: Scheme, { assumed, target, on }: Wish, names: Names): Plan {
  const { course, reported, ungradedAsZero, inferred } = scheme;
  const graded = (percent: number): Grade => ({ percent, letter: letterFor(scheme, percent) });
  const gradeOf = (tally: Tally): Grade | undefined => {
    const percent = percentOf(tally);
    return percent === undefined ? undefined : graded(percent);
  };
  const tally = tallyWith(scheme, assumed);
  const shares = pieceShares(scheme);
  const remaining = remainingWork(scheme, assumed);
  const shareOf = ({ key }: Part): number => shares.get(key) ?? 0;
  const weights = listedWeight(course.parts);
  const targets =
    target === undefined
      ? scheme.cutoffs.map(({ percent }) => percent).filter((percent) => percent > 0)
      : [target];

  function focusOn(goal: number): Plan['focus'] {
    const [piece, ...rivals] = on
      ? remaining.filter((each) => piecesOf(on).includes(each))
      : remaining.toSorted((a, b) => shareOf(b) - shareOf(a)).slice(0, 1);
    if (on && (!piece || rivals.length > 0)) {
      throw new UsageError(
        `\`on\` must be one piece of work with no mark, real or assumed, and ${names.nameOf(on)} is not.`,
      );
    }
    if (!piece) return undefined;
    // With no marks yet there is no average to carry on at.
    const rest = Math.min(100, percentOf(tally) ?? goal);
    return {
      name: names.nameOf(piece),
      outOf: piece.unlisted ? undefined : piece.outOf,
      rest: remaining.length > 1 ? rest : undefined,
      need: needOnPiece(scheme, assumed, goal, { piece, rest }),
    };
  }

  function stepsOf(lines: Line[], method: Method): Step[] {
    return lines.map(({ part, own, earned, dropped }) => {
      const notes = [
        dropped && 'dropped',
        assumed.has(part.key) && 'assumed',
        part.bonus && 'bonus',
      ] as const;
      return {
        name: names.nameOf(part),
        earned: own.earned,
        possible: own.possible,
        ...(method === 'weighted' && { weight: part.weight, adds: earned }),
        notes: notes.filter((note) => note !== false),
        steps: isGroup(part) ? stepsOf(own.lines, part.method) : [],
      };
    });
  }

  return {
    method: course.method,
    reported,
    ungradedAsZero,
    inferred,
    oddWeights: course.method === 'weighted' && Math.abs(weights - 100) > WEIGHT_SLACK ? weights : undefined,
    current: gradeOf(tallyWith(scheme)),
    whatIf: assumed.size > 0 ? gradeOf(tally) : undefined,
    arithmetic: {
      name: 'Total',
      earned: tally.earned,
      possible: tally.possible,
      notes: [],
      steps: stepsOf(tally.lines, course.method),
    },
    remaining: remaining.map((piece) => ({
      name: names.nameOf(piece),
      outOf: piece.unlisted ? undefined : piece.outOf,
      share: shareOf(piece),
      hidden: piece.hidden === true,
    })),
    range: { worst: graded(finalGrade(scheme, assumed, 0)), best: graded(finalGrade(scheme, assumed, 100)) },
    targets: targets.map((percent) => ({ ...graded(percent), need: needOnRest(scheme, assumed, percent) })),
    focus: target === undefined ? undefined : focusOn(target),
    leftOut: scheme.leftOut.map((row) => ({ name: names.nameOf(row), why: row.why })),
  };
}

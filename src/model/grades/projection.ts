import { type Piece, piecesOf } from './gradebook.ts';
import { type Assumed, type Scheme, tallyWith } from './scheme.ts';
import { percentOf } from './tally.ts';

/** Keeps 79.999999999 from missing 80. */
const FLOAT_ERROR = 1e-9;

export type Need =
  | { outcome: 'secured' }
  | { outcome: 'out-of-reach'; best: number }
  /** The least percentage that is enough, rounded up to two decimals. */
  | { outcome: 'possible'; percent: number };

/** Work that has neither a mark nor an assumed one. Extra credit is never needed. */
export function remainingWork(scheme: Scheme, assumed: Assumed): Piece[] {
  return piecesOf(scheme.course).filter(
    ({ key, score, bonus }) => score === undefined && !bonus && !assumed.has(key),
  );
}

/** The final grade if all remaining work earns `rest` percent. */
export function finalGrade(scheme: Scheme, assumed: Assumed, rest: number): number {
  return percentOf(tallyWith(scheme, assumed, rest)) ?? 0;
}

/** The one percentage that all remaining work must earn. */
export function needOnRest(scheme: Scheme, assumed: Assumed, target: number): Need {
  return solve((percent) => finalGrade(scheme, assumed, percent), target);
}

/** What one piece must earn, if the other remaining work earns `rest` percent. */
export function needOnPiece(
  scheme: Scheme,
  assumed: Assumed,
  target: number,
  { piece, rest }: { piece: Piece; rest: number },
): Need {
  return solve(
    (percent) => finalGrade(scheme, new Map(assumed).set(piece.key, (piece.outOf * percent) / 100), rest),
    target,
  );
}

export function letterFor(scheme: Scheme, percent: number): string | undefined {
  return scheme.cutoffs.find((cutoff) => percent + FLOAT_ERROR >= cutoff.percent)?.letter;
}

/** Drop rules bend the line from score to grade, so it is searched and not inverted. */
function solve(gradeAt: (percent: number) => number, target: number): Need {
  const reaches = (hundredths: number): boolean => gradeAt(hundredths / 100) + FLOAT_ERROR >= target;
  let [tooLittle, enough] = [0, 10_000];
  if (reaches(tooLittle)) return { outcome: 'secured' };
  if (!reaches(enough)) return { outcome: 'out-of-reach', best: gradeAt(100) };
  while (enough - tooLittle > 1) {
    const middle = Math.floor((tooLittle + enough) / 2);
    if (reaches(middle)) enough = middle;
    else tooLittle = middle;
  }
  return { outcome: 'possible', percent: enough / 100 };
}

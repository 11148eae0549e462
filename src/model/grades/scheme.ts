import type { ItemKey, Mark } from '../item.ts';
import type { DropOrder } from './drops.ts';
import { type Gradebook, gradebookOf, type GradeRow, isGroup, type Method } from './gradebook.ts';
import { percentOf, type Tally, tallyCourse } from './tally.ts';

/** Schools round their totals, some to one decimal. */
const ROUNDING = 0.06;

/** A way to add up a course that its school states, or that its school's total bears out. */
export interface Scheme extends Gradebook {
  order: DropOrder;
  cutoffs: NonNullable<Mark['cutoffs']>;
  /** The school's own total in percent, which this scheme reproduces. Absent where the school shows none. */
  reported?: number;
  /** The school's total counts work that has no mark as zero. */
  ungradedAsZero: boolean;
  /** The school does not say how it adds up, so the method was worked out. */
  inferred: boolean;
}

export type Refusal =
  { refused: 'no-grades' | 'weights-unknown' } | { refused: 'mismatch'; reported: number; computed?: number };

/** The school's own total in percent, where it shows one. */
export function reportedTotal(rows: GradeRow[]): number | undefined {
  const { state, score, outOf = 100 } = rows.find((row) => row.kind === 'grade-total')?.mark ?? {};
  return state === 'graded' && score !== undefined
    ? percentOf({ earned: score, possible: outOf })
    : undefined;
}

/** Finds how the course adds up, or refuses: a projection on the wrong rules is worse than none. */
export function schemeOf(rows: GradeRow[]): Scheme | Refusal {
  if (!rows.some((row) => row.kind !== 'grade-total')) return { refused: 'no-grades' };
  const total = rows.find((row) => row.kind === 'grade-total')?.mark;
  const reported = reportedTotal(rows);
  if (!total?.method && rows.some(({ mark }) => mark?.ruleUnknown)) return { refused: 'weights-unknown' };

  const methods: Method[] = total?.method ? [total.method] : ['weighted', 'points'];
  const gradebooks = methods.flatMap((method) => gradebookOf(rows, method) ?? []);
  const candidates = [false, true].flatMap((ungradedAsZero) =>
    gradebooks.flatMap((gradebook) =>
      (['effect', 'percent'] as const).map((order) => ({
        ...gradebook,
        order,
        ungradedAsZero,
        reported,
        cutoffs: total?.cutoffs ?? [],
        inferred: !total?.method,
      })),
    ),
  );
  const credible = candidates.filter((scheme) => !scheme.inferred || hasEvidence(scheme));
  const [likeliest] = credible;
  if (!likeliest) return { refused: 'weights-unknown' };
  if (likeliest.course.parts.length === 0) return { refused: 'no-grades' };
  if (reported === undefined) return likeliest;

  const match = credible.find(
    (scheme) => Math.abs((schoolsTotal(scheme) ?? Infinity) - reported) <= ROUNDING,
  );
  if (match) return match;
  const isGuess = likeliest.inferred && likeliest.course.method === 'points';
  return isGuess
    ? { refused: 'weights-unknown' }
    : { refused: 'mismatch', reported, computed: schoolsTotal(likeliest) };
}

/** Only a total over marks in two or more parts can show that no hidden weights are at work. */
function hasEvidence(scheme: Scheme): boolean {
  if (scheme.course.method === 'weighted') return true;
  const [only, ...others] = scheme.course.parts;
  const { lines } = tallyWith(scheme);
  const marked = only && isGroup(only) && others.length === 0 ? (lines[0]?.own.lines ?? []) : lines;
  return scheme.reported !== undefined && new Set(marked.map(percentOf)).size >= 2;
}

function schoolsTotal(scheme: Scheme): number | undefined {
  const { course, order, ungradedAsZero } = scheme;
  return percentOf(
    tallyCourse(course, (piece) => piece.score ?? (ungradedAsZero && !piece.unlisted ? 0 : undefined), order),
  );
}

/** Scores in points by piece, in place of the real ones or of none. */
export type Assumed = ReadonlyMap<ItemKey, number>;

/** The course over its real and assumed scores. Other work counts at `rest` percent, or else is left out. */
export function tallyWith(scheme: Scheme, assumed: Assumed = new Map(), rest?: number): Tally {
  return tallyCourse(
    scheme.course,
    ({ key, score, outOf, bonus }) =>
      assumed.get(key) ?? score ?? (rest === undefined || bonus ? undefined : (outOf * rest) / 100),
    scheme.order,
  );
}

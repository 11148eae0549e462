import {
  type GradeRow,
  isGroup,
  topRows,
  WEIGHT_SLACK,
  type Part,
  type Piece,
  piecesOf,
} from '../../model/grades/gradebook.ts';
import type { Assumed, Scheme } from '../../model/grades/scheme.ts';
import type { ItemKey } from '../../model/item.ts';
import { numberText } from '../../model/mark.ts';
import { parseRef } from '../../model/ref.ts';
import { UsageError } from '../../model/user-error.ts';
import type { Context } from '../context.ts';
import { findItem } from '../item-lookup.ts';
import { plainOrQuoted, quoted } from '../text/quoting.ts';
import { some } from '../text/words.ts';

const MOST_LISTED = 20;
/** Extra credit can take a score past full marks, but not this far. */
const HIGHEST_FRACTION = 1.5;
const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const SCORE = new RegExp(String.raw`^${NUMBER} ?(?:(%|percent)|(?:/|of|out of) ?${NUMBER})?$`, 'i');

const numberOf = (digits: string): number => Number(digits.replace(',', '.'));

/** A percentage, or a letter where the school gives its cut-offs. */
export function targetOf(written: string, { cutoffs }: Scheme): number {
  const text = written.trim();
  const letter = cutoffs.find(
    ({ letter }) => letter.toLowerCase() === text.toLowerCase().replace(/[−–]/, '-'),
  );
  const [, digits, , outOf] = SCORE.exec(text) ?? [];
  const percent = digits && (100 * numberOf(digits)) / numberOf(outOf ?? '100');
  if (letter) return letter.percent;
  if (percent && percent > 1 && percent <= 100 * HIGHEST_FRACTION) return percent;
  const letters = cutoffs.map((cutoff) => plainOrQuoted(cutoff.letter)).join(', ');
  throw new UsageError(
    `The target is ${quoted(written)}. Give a percentage such as 80` +
      (letters
        ? `, or one of ${letters}.`
        : ': the school gives no letter cut-offs for this course, but its syllabus may.'),
  );
}

/** Finds the work that the student names, and names it back. */
export interface Names {
  find(written: string): Promise<Part>;
  nameOf(part: Pick<Part, 'key' | 'title'>): string;
}

export function namesIn(scheme: Scheme, refs: Map<ItemKey, string>, context: Context): Names {
  const everyPart = (part: Part): Part[] => [part, ...(isGroup(part) ? part.parts.flatMap(everyPart) : [])];
  const parts = scheme.course.parts.flatMap(everyPart);
  const nameOf: Names['nameOf'] = ({ key, title }) =>
    refs.has(key) ? `${quoted(title)} [${refs.get(key) ?? ''}]` : plainOrQuoted(title);

  async function byRef(ref: string): Promise<Part[]> {
    const { key, course_id } = await findItem(context, ref);
    const isOwn = (part: Part): boolean => part.key === key || (!isGroup(part) && part.work === key);
    return course_id === context.chosen?.id ? parts.filter(isOwn) : [];
  }

  async function find(written: string): Promise<Part> {
    const fitting = parseRef(written) ? await byRef(written) : byTitle(written, parts);
    const pieces = fitting.filter((each) => !isGroup(each));
    // "Final" means the exam, though its group has that name too.
    const [part, ...rivals] = pieces.length > 0 ? pieces : fitting;
    if (part && rivals.length === 0) return part;
    const listed = some((part ? [part, ...rivals] : piecesOf(scheme.course)).map(nameOf), MOST_LISTED);
    throw new UsageError(
      `${quoted(written)} ${part ? 'fits several' : 'is no work that counts in this course'}. Give one of: ${listed}.`,
    );
  }

  return { find, nameOf };
}

/** Whole titles before partial ones. */
function byTitle<T extends { title: string }>(written: string, parts: T[]): T[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
  const asked = wordsOf(written).filter((word) => word !== 'the' && word !== 'my');
  const has = (title: string, word: string): boolean =>
    wordsOf(title).some((own) => (/\d/.test(word) ? Number(own) === Number(word) : own.startsWith(word)));
  const partial = parts.filter(({ title }) => asked.length > 0 && asked.every((word) => has(title, word)));
  const whole = partial.filter(({ title }) => wordsOf(title).join() === asked.join());
  return whole.length > 0 ? whole : partial;
}

/** A score for a group goes to each of its pieces that has no mark. */
export async function assumedScores(
  wishes: { work: string; score: string }[],
  names: Names,
): Promise<Assumed> {
  const [ofGroups, ofPieces] = [new Map<ItemKey, number>(), new Map<ItemKey, number>()];
  for (const { work, score } of wishes) {
    const part = await names.find(work);
    const pieces = isGroup(part)
      ? piecesOf(part).filter((piece) => piece.score === undefined && !piece.bonus)
      : [part];
    if (pieces.length === 0)
      throw new UsageError(`All of ${names.nameOf(part)} is graded. Name one piece to replace its mark.`);
    for (const piece of pieces)
      (isGroup(part) ? ofGroups : ofPieces).set(piece.key, pointsOf(score, piece, names));
  }
  return new Map([...ofGroups, ...ofPieces]);
}

function pointsOf(written: string, piece: Piece, names: Names): number {
  const [, digits, percent, outOf] = SCORE.exec(written.trim()) ?? [];
  const scale = percent ? 100 : outOf === undefined ? undefined : numberOf(outOf);
  const figure = digits === undefined ? NaN : numberOf(digits);
  const points = scale === undefined || piece.outOf === 0 ? figure : (figure / scale) * piece.outOf;
  if (piece.outOf === 0 ? points >= 0 && !percent : points <= HIGHEST_FRACTION * piece.outOf) return points;
  throw new UsageError(
    `The score for ${names.nameOf(piece)}, which is out of ${numberText(piece.outOf)}, is ${quoted(written)}. Give points, a fraction such as 15/20, or a percentage such as 75%.`,
  );
}

/** The gradebook under weights that the student gives. One that fits no row is for work still to come. */
export function reweighted(
  rows: GradeRow[],
  weights: { work: string; percent: number }[],
  refs: Map<ItemKey, string>,
): GradeRow[] {
  const sum = weights.reduce((total, { percent }) => total + percent, 0);
  if (sum < 100 - WEIGHT_SLACK) {
    throw new UsageError(
      `The weights add up to ${numberText(sum)}%. Give the weight of every part of the course.`,
    );
  }
  const top = topRows(rows);
  const given = new Map<GradeRow, number>();
  for (const { work, percent } of weights) {
    const [row, ...rivals] = parseRef(work)
      ? top.filter(({ key }) => refs.get(key) === work.trim())
      : byTitle(work, top);
    const isInGroup = !row && byTitle(work, rows).length > 0;
    if (rivals.length > 0 || isInGroup || (row ? given.has(row) : parseRef(work))) {
      const listed = some(
        top.map(({ title }) => quoted(title)),
        MOST_LISTED,
      );
      throw new UsageError(
        `${quoted(work)} cannot take a weight. Give at most one weight to each of: ${listed}.`,
      );
    }
    given.set(row ?? { key: `given:${given.size}`, kind: 'grade-group', title: work }, percent);
  }
  const weighted = [...new Set([...top, ...given.keys()])].map((row): GradeRow => {
    const weight = given.get(row);
    return { ...row, mark: { state: 'ungraded', ...row.mark, weight, omitted: weight === undefined } };
  });
  const cutoffs = rows.find(({ kind }) => kind === 'grade-total')?.mark?.cutoffs;
  return [
    {
      key: 'given',
      kind: 'grade-total',
      title: 'Total',
      mark: { state: 'ungraded', method: 'weighted', cutoffs },
    },
    ...weighted,
    ...rows.filter((row) => row.kind !== 'grade-total' && !top.includes(row)),
  ];
}

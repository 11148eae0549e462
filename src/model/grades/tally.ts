import { afterDrops, type DropOrder, type Score, sumOf } from './drops.ts';
import { type Group, isGroup, listedWeight, type Part, type Piece, WEIGHT_SLACK } from './gradebook.ts';

/** A part as its group counts it: in points, or in percent of the group where that is weighted. */
export interface Line extends Score {
  part: Part;
  /** The part's own result, before its weight. */
  own: Tally;
  dropped: boolean;
}

export interface Tally extends Score {
  lines: Line[];
}

/** The score to count for a piece, or nothing to leave it out. */
export type Scoring = (piece: Piece) => number | undefined;

export function percentOf({ earned, possible }: Score): number | undefined {
  return possible > 0 ? (100 * earned) / possible : undefined;
}

export function tallyCourse(course: Group, scoring: Scoring, order: DropOrder): Tally {
  const total = tallyGroup(course, scoring, order);
  // Weights beyond 100 are extra credit.
  const hasExtra = course.method === 'weighted' && listedWeight(course.parts) > 100 + WEIGHT_SLACK;
  return hasExtra ? { ...total, possible: Math.min(total.possible, 100) } : total;
}

function tallyGroup(group: Group, scoring: Scoring, order: DropOrder): Tally {
  const scored = group.parts.flatMap((part) => {
    const own = isGroup(part) ? tallyGroup(part, scoring, order) : tallyPiece(part, scoring);
    const score = own && countedScore(group, part, own);
    return score ? [{ part, own, dropped: false, ...score }] : [];
  });
  const droppable = scored.filter(({ part, possible }) => part.droppable && possible > 0);
  const fixed = scored.filter((line) => !droppable.includes(line));
  const kept = [...fixed, ...afterDrops(droppable, fixed, { order, ...group.drop })];
  for (const line of droppable) line.dropped = !kept.includes(line);
  return { lines: scored, ...sumOf(kept) };
}

function tallyPiece(piece: Piece, scoring: Scoring): Tally | undefined {
  const earned = scoring(piece);
  return earned === undefined ? undefined : { earned, possible: piece.outOf, lines: [] };
}

function countedScore(group: Group, part: Part, own: Tally): Score | undefined {
  if (isGroup(part) && own.lines.length === 0) return undefined;
  if (group.method === 'points') return { earned: own.earned, possible: part.bonus ? 0 : own.possible };
  if (own.possible === 0) return undefined;
  const weight = part.weight ?? 0;
  return { earned: (weight * own.earned) / own.possible, possible: part.bonus ? 0 : weight };
}

import type { ItemKey } from '../item.ts';
import { sumOf } from './drops.ts';
import { type GradeRow, isGroup, piecesOf } from './gradebook.ts';
import { type Scheme, schemeOf } from './scheme.ts';
import { type Line, type Tally, tallyCourse } from './tally.ts';

/**
 * Percent of the course grade for each piece of work, under the key of its grade and that of the work itself.
 * Empty where the course's rules are not known. Work that is added later makes the shares in its group smaller.
 */
export function gradeShares(rows: GradeRow[]): Map<ItemKey, number> {
  const scheme = schemeOf(rows);
  if ('refused' in scheme) return new Map();
  const shares = pieceShares(scheme);
  for (const { key, work } of piecesOf(scheme.course)) {
    const share = shares.get(key);
    if (work !== undefined && share !== undefined) shares.set(work, share);
  }
  return shares;
}

/** What each piece is worth if it is not dropped. Extra credit has no share. */
export function pieceShares({ course, order }: Scheme): Map<ItemKey, number> {
  const shares = new Map<ItemKey, number>();
  const divide = (lines: Line[], possible: number, whole: number): void => {
    for (const line of lines.filter(({ part }) => !part.bonus)) {
      const share = possible > 0 ? Math.min(whole, (whole * line.possible) / possible) : 0;
      if (isGroup(line.part)) divide(line.own.lines, likelyPossible(line.own), share);
      else shares.set(line.part.key, share);
    }
  };
  const full = tallyCourse(course, (piece) => piece.outOf, order);
  divide(full.lines, full.possible, 100);
  return shares;
}

/** Which pieces will be dropped is not known yet, so each drop is taken to be of average size. */
function likelyPossible({ lines }: Tally): number {
  const drops = lines.filter((line) => line.dropped).length;
  const droppable = lines.filter((line) => line.part.droppable && line.possible > 0);
  return sumOf(lines).possible - (drops === 0 ? 0 : (drops * sumOf(droppable).possible) / droppable.length);
}

export interface Score {
  earned: number;
  possible: number;
}

/** Schools differ where pieces differ in size: `effect` drops what moves the average most, `percent` what scored least. */
export type DropOrder = 'effect' | 'percent';

export interface DropRule {
  lowest: number;
  highest: number;
  order: DropOrder;
}

export function sumOf(scores: Score[]): Score {
  return {
    earned: scores.reduce((sum, score) => sum + score.earned, 0),
    possible: scores.reduce((sum, score) => sum + score.possible, 0),
  };
}

const fractionOf = ({ earned, possible }: Score): number => earned / possible;

/** Which of `droppable` still count, beside the scores that are `fixed`. Each droppable score is out of more than zero. */
export function afterDrops<T extends Score>(droppable: T[], fixed: Score[], rule: DropRule): T[] {
  // One always stays, and the highest go only if there is room.
  const lowest = Math.max(0, Math.min(rule.lowest, droppable.length - 1));
  const highest = lowest + rule.highest < droppable.length ? rule.highest : 0;
  const keep = (scores: T[], count: number, direction: 1 | -1): T[] => {
    if (count === scores.length) return scores;
    const top = (merit: (score: T) => number): T[] =>
      scores.toSorted((a, b) => direction * (merit(b) - merit(a))).slice(0, count);
    const average = (kept: T[]): number => fractionOf(sumOf([...kept, ...fixed]));

    let kept = top(fractionOf);
    // Dinkelbach's method: keep what lies furthest beyond the present average, until the average stops moving.
    while (rule.order === 'effect') {
      const level = average(kept);
      const next = top(({ earned, possible }) => earned - level * possible);
      if (!(direction * (average(next) - level) > 1e-12)) break;
      kept = next;
    }
    return kept;
  };
  const withoutLowest = keep(droppable, droppable.length - lowest, 1);
  return keep(withoutLowest, withoutLowest.length - highest, -1);
}

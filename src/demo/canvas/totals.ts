import type { CampusCourse } from '../campus.ts';
import { courseQuirks, type Site } from './call.ts';
import { assignmentsOf, releasedScore, workQuirks } from './work.ts';

interface Score {
  earned: number;
  possible: number;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

const together = (scores: Score[]): Score => ({
  earned: sum(scores.map(({ earned }) => earned)),
  possible: sum(scores.map(({ possible }) => possible)),
});

/** Canvas drops whichever scores leave the best percentage, which need not be the lowest ones. */
function afterDrops(kept: Score[], droppable: Score[], drops: number): Score {
  const keep = Math.max(1, droppable.length - drops);
  const bestAt = (ratio: number): Score => {
    const gain = ({ earned, possible }: Score): number => earned - ratio * possible;
    return together([...kept, ...droppable.toSorted((a, b) => gain(b) - gain(a)).slice(0, keep)]);
  };
  let best = bestAt(0);
  for (;;) {
    const next = bestAt(best.earned / best.possible);
    if (!(next.earned / next.possible > best.earned / best.possible)) return best;
    best = next;
  }
}

/** The course percentage. Work without a released score counts as `ungraded`, or else not at all. */
export function courseScore(site: Site, course: CampusCourse, ungraded?: 0): number | null {
  const groups = course.groups.map(({ id, weight, dropLowest = 0 }) => {
    const kept: Score[] = [];
    const droppable: Score[] = [];
    for (const work of assignmentsOf(site, course)) {
      const { excused, omitFromFinalGrade, neverDrop } = workQuirks(site, work);
      const earned = releasedScore(site, work) ?? ungraded;
      if (work.groupId !== id || excused || omitFromFinalGrade || earned === undefined) continue;
      (neverDrop ? kept : droppable).push({ earned, possible: work.points });
    }
    return { weight, ...afterDrops(kept, droppable, dropLowest) };
  });
  const weighted = groups
    .filter(({ possible }) => possible > 0)
    .map(({ weight, earned, possible }) => ({ earned: (weight * earned) / possible, possible: weight }));
  const { earned, possible } = together(courseQuirks(site, course).unweighted ? groups : weighted);
  return possible > 0 ? Math.round((earned / possible) * 10_000) / 100 : null;
}

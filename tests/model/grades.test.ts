import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { afterDrops, sumOf } from '../../src/model/grades/drops.ts';
import {
  finalGrade,
  letterFor,
  needOnPiece,
  needOnRest,
  remainingWork,
} from '../../src/model/grades/projection.ts';
import { schemeOf, tallyWith } from '../../src/model/grades/scheme.ts';
import { gradeShares } from '../../src/model/grades/shares.ts';
import { percentOf } from '../../src/model/grades/tally.ts';

const row = (kind, key, mark) => ({ kind, key, title: key, mark: { state: 'ungraded', ...mark } });
const group = (key, mark) => row('grade-group', key, mark);
const grade = (key, score, outOf, mark) =>
  row('grade', key, { ...(score !== undefined && { state: 'graded', score }), outOf, ...mark });
const total = (score, mark) =>
  row('grade-total', 'total', {
    ...(score !== undefined && { state: 'graded', score }),
    outOf: 100,
    ...mark,
  });
const current = (rows) => percentOf(tallyWith(schemeOf(rows)));
const none = new Map();

// Homework: 5/10 is dropped, leaving 17/20 = 85%. Total so far: (0.85 × 30 + 0.72 × 30) ÷ 60 = 78.5%.
const weighted = [
  total(78.5, {
    method: 'weighted',
    cutoffs: [
      { letter: 'A', percent: 90 },
      { letter: 'B', percent: 80 },
      { letter: 'C', percent: 70 },
    ],
  }),
  group('homework', { weight: 30, drop: { lowest: 1 } }),
  grade('hw1', 8, 10, { group: 'homework' }),
  grade('hw2', 5, 10, { group: 'homework' }),
  grade('hw3', 9, 10, { group: 'homework' }),
  grade('hw4', undefined, 10, { group: 'homework', work: 'assignment:4' }),
  group('midterms', { weight: 30 }),
  grade('midterm', 36, 50, { group: 'midterms' }),
  group('finals', { weight: 40 }),
  grade('final', undefined, 200, { group: 'finals' }),
];

describe('projections agree with examples worked on paper', () => {
  const scheme = schemeOf(weighted);

  test('the current total leaves out ungraded work and dropped scores', () => {
    expect(current(weighted)).toBeCloseTo(78.5);
    expect(scheme.reported).toBe(78.5);
  });

  test('one percentage on all the rest', () => {
    // 17 + 10x + 21.6 + 40x = 80, so x = 41.4 ÷ 50.
    expect(needOnRest(scheme, none, 80)).toEqual({ outcome: 'possible', percent: 82.8 });
  });

  test('a poor score takes the place of the dropped one', () => {
    // Below 50% hw4 is dropped and hw2 counts: 22 + 21.6 + 40x = 55, so x = 28.5%.
    expect(needOnRest(scheme, none, 55)).toEqual({ outcome: 'possible', percent: 28.5 });
  });

  test('one piece, with the others at a stated level', () => {
    // hw4 at 100% gives 27: 27 + 21.6 + 40x = 80, so x = 78.5%.
    const piece = remainingWork(scheme, none).find(({ key }) => key === 'final');
    expect(needOnPiece(scheme, none, 80, { piece, rest: 100 })).toEqual({
      outcome: 'possible',
      percent: 78.5,
    });
  });

  test('a target can be secured or out of reach', () => {
    expect(needOnRest(scheme, none, 43.6)).toEqual({ outcome: 'secured' });
    expect(needOnRest(scheme, none, 90)).toEqual({ outcome: 'out-of-reach', best: expect.closeTo(88.6) });
  });

  test('an assumed score counts, and may replace a real one', () => {
    expect(percentOf(tallyWith(scheme, new Map([['final', 150]])))).toBeCloseTo(25.5 + 21.6 + 30);
    expect(finalGrade(scheme, new Map([['midterm', 50]]), 100)).toBeCloseTo(97);
  });

  test('a letter starts exactly at its cut-off', () => {
    expect([79.99, 80, 60].map((percent) => letterFor(scheme, percent))).toEqual(['C', 'B', undefined]);
  });

  test('excused and omitted work is left out, and bonus work adds only to the score', () => {
    const rows = [
      total(undefined, { method: 'points' }),
      grade('a', 40, 50),
      grade('zero', 0, 10),
      grade('excused', undefined, 50, { state: 'excused' }),
      grade('practice', 0, 100, { omitted: true }),
      grade('bonus', 3, 5, { bonus: true }),
      grade('extra', 2, 0),
      grade('more bonus', undefined, 5, { bonus: true }),
      grade('exam', undefined, 40, { state: 'hidden' }),
    ];
    expect(current(rows)).toBeCloseTo(75);
    expect(needOnRest(schemeOf(rows), none, 75)).toEqual({ outcome: 'possible', percent: 75 });
    expect(remainingWork(schemeOf(rows), none).map(({ key }) => key)).toEqual(['exam']);
  });

  test('a weighted group with no work yet is still to come', () => {
    const rows = [
      total(90, { method: 'weighted' }),
      group('labs', { weight: 40 }),
      grade('lab', 9, 10, { group: 'labs' }),
      group('exam', { weight: 60 }),
    ];
    expect(needOnRest(schemeOf(rows), none, 81)).toEqual({ outcome: 'possible', percent: 75 });
  });

  test('weighted marks that add up to less than 100 leave the rest to come', () => {
    // 12 + 9 = 21 of 30 so far; 49 of the other 70 make 70.
    const rows = [grade('cat1', 40, 50, { weight: 15 }), grade('cat2', 30, 50, { weight: 15 })];
    expect(needOnRest(schemeOf(rows), none, 70)).toEqual({ outcome: 'possible', percent: 70 });
    expect(schemeOf(rows).reported).toBeUndefined();
  });

  test('group weights beyond 100 are extra credit', () => {
    const rows = [
      total(85, { method: 'weighted' }),
      group('work', { weight: 100 }),
      grade('a', 8, 10, { group: 'work' }),
      group('extra', { weight: 10 }),
      grade('b', 5, 10, { group: 'extra' }),
    ];
    expect(current(rows)).toBeCloseTo(85);
  });

  test('weights inside a group, and groups inside groups', () => {
    // Reports: 0.75 × 100% + 0.25 × 20% = 80%. Labs: half that and half 60% = 70%. Total: 35 + 45.
    const rows = [
      total(80, { method: 'weighted' }),
      group('labs', { weight: 50 }),
      group('reports', { weight: 50, group: 'labs' }),
      grade('r1', 10, 10, { weight: 75, group: 'reports' }),
      grade('r2', 20, 100, { weight: 25, group: 'reports' }),
      grade('viva', 3, 5, { weight: 50, group: 'labs' }),
      grade('exam', 90, 100, { weight: 50 }),
    ];
    expect(current(rows)).toBeCloseTo(80);
  });
});

describe('the school’s own total decides', () => {
  const uneven = (reported, drop = { lowest: 1 }) => [
    total(reported, { method: 'points' }),
    group('quizzes', { drop }),
    grade('q1', 80, 100, { group: 'quizzes' }),
    grade('q2', 20, 100, { group: 'quizzes', work: 'quiz:2' }),
    grade('q3', 1, 20, { group: 'quizzes' }),
  ];

  test('between dropping what hurts most and dropping the lowest percentage', () => {
    expect(schemeOf(uneven(67.5)).order).toBe('effect');
    expect(schemeOf(uneven(50)).order).toBe('percent');
  });

  test('work that is never dropped stays', () => {
    expect(current(uneven(undefined, { lowest: 1, never: ['quiz:2'] }))).toBeCloseTo(50);
  });

  test('a total that cannot be reproduced stops the projection', () => {
    expect(schemeOf(uneven(70))).toEqual({ refused: 'mismatch', reported: 70, computed: 67.5 });
  });

  test('a total that counts ungraded work as zero is recognised', () => {
    const rows = [total(20, { method: 'points' }), grade('a', 8, 10), grade('b', undefined, 30)];
    expect(schemeOf(rows).ungradedAsZero).toBe(true);
  });

  test('points are assumed only where the total rules out hidden weights', () => {
    const rows = [group('a'), grade('a1', 8, 10, { group: 'a' }), group('b')];
    const ungraded = grade('b1', undefined, 30, { group: 'b' });
    const graded = grade('b1', 12, 30, { group: 'b' });
    expect(schemeOf([...rows, graded])).toEqual({ refused: 'weights-unknown' });
    expect(schemeOf([total(80), ...rows, ungraded])).toEqual({ refused: 'weights-unknown' });
    expect(schemeOf([total(60), ...rows, graded])).toEqual({ refused: 'weights-unknown' });
    expect(schemeOf([total(50), ...rows, graded])).toMatchObject({ inferred: true, reported: 50 });
  });

  test('a weighted course with a hidden weight is refused', () => {
    const rows = [
      total(80, { method: 'weighted' }),
      grade('a', 8, 10, { weight: 20 }),
      grade('b', undefined, 10),
    ];
    expect(schemeOf(rows)).toEqual({ refused: 'weights-unknown' });
    expect(gradeShares(rows).size).toBe(0);
  });
});

test('shares follow weights, points and drops', () => {
  const shares = gradeShares(weighted);
  expect(shares.get('assignment:4')).toBeCloseTo(10);
  expect(shares.get('final')).toBeCloseTo(40);
});

describe('drop rules', () => {
  const score = fc.record({ earned: fc.nat(120), possible: fc.integer({ min: 1, max: 100 }) });
  const subsets = (list, size) =>
    size === 0
      ? [[]]
      : list.flatMap((each, at) => subsets(list.slice(at + 1), size - 1).map((rest) => [each, ...rest]));

  test.each([
    ['lowest', Math.max],
    ['highest', Math.min],
  ])('dropping the %s matches a search of every choice', (end, pick) => {
    fc.assert(
      fc.property(
        fc.array(score, { minLength: 1, maxLength: 7 }),
        fc.array(score, { maxLength: 2 }),
        fc.nat(6),
        (droppable, fixed, wanted) => {
          const count = wanted % droppable.length;
          const average = (kept) => percentOf(sumOf([...kept, ...fixed]));
          const kept = afterDrops(droppable, fixed, { lowest: 0, highest: 0, [end]: count, order: 'effect' });
          expect(kept).toHaveLength(droppable.length - count);
          expect(average(kept)).toBeCloseTo(pick(...subsets(droppable, kept.length).map(average)), 8);
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  test('both ends can be dropped, and one score always stays', () => {
    const scores = [2, 9, 5, 7].map((earned) => ({ earned, possible: 10 }));
    const kept = (lowest, highest) =>
      afterDrops(scores, [], { lowest, highest, order: 'effect' }).map(({ earned }) => earned);
    expect(kept(1, 1).sort()).toEqual([5, 7]);
    expect(kept(9, 1)).toEqual([9]);
  });
});

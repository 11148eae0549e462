import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAtRisk, marginOf, marginText, percentOf } from '../../../src/model/attendance.ts';

test('the margin is the exact edge: one meeting more or fewer is on the other side of the line', () => {
  const counts = fc.tuple(
    fc.nat(120),
    fc.nat(40),
    fc.constantFrom(1, 2),
    fc.constantFrom(75, 80, 62.5, 1, 99),
  );
  fc.assert(
    fc.property(counts, ([attended, absent, perMeeting, required]) => {
      const total = attended + absent;
      const passes = (went, missed) =>
        (attended + went * perMeeting) * 100 >= required * (total + (went + missed) * perMeeting);
      const { canMiss, mustAttend } = marginOf({ attended, total, perMeeting }, required);
      const edge =
        mustAttend === undefined
          ? [passes(0, canMiss), passes(0, canMiss + 1)]
          : [passes(mustAttend, 0), passes(mustAttend - 1, 0)];
      expect(edge).toEqual([true, false]);
    }),
    { seed: 75, numRuns: 500 },
  );
});

test('23 of 31, which VTOP rounds up to 75%, is below the line', () => {
  const attendance = { attended: 23, total: 31, perMeeting: 1 };
  expect(percentOf(attendance)).toBe(74.1);
  expect(marginText(attendance, 75)).toBe('below 75%: must attend the next 1 class to reach it');
});

test('a missed lab costs two classes', () => {
  expect(marginText({ attended: 10, total: 10, perMeeting: 2 }, 75)).toBe('can miss 1 lab and keep 75%');
});

test('a debarment is a risk unless it was lifted, and a class with nothing posted is none', () => {
  const full = { attended: 20, total: 20, perMeeting: 1 };
  expect(isAtRisk({ ...full, debarment: 'CAT1 - Debarred' }, 75)).toBe(true);
  expect(isAtRisk({ ...full, debarment: 'FAT : Debarred & Permitted' }, 75)).toBe(false);
  expect(isAtRisk({ ...full, debarment: 'CAT-I : Debarred & Permitted CAT-II : Debarred' }, 75)).toBe(true);
  expect(isAtRisk({ ...full, debarment: 'CAT1- Revoked' }, 75)).toBe(false);
  expect(isAtRisk({ attended: 0, total: 0, perMeeting: 1 }, 75)).toBe(false);
});

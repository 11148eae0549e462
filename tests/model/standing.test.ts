import { expect, test } from 'vitest';
import { courseStatus } from '../../src/model/course.ts';
import { deadlineOf, standingOf } from '../../src/model/deadline.ts';
import { DAY, exactly, HOUR, onDay } from '../../src/model/when.ts';
import { NOW } from '../support/small-campus.ts';

const zone = 'America/New_York';
const inDays = (days) => NOW + days * DAY;
const past = { due: exactly(inDays(-1)) };

test.for([
  ['unsubmitted and late', past, 'unsubmitted', {}, 'overdue'],
  ['a draft', past, 'draft', {}, 'overdue'],
  ['of unknown state', past, 'unknown', {}, 'past-due-unknown'],
  ['handed in on paper', past, 'offline', {}, 'past-due-unknown'],
  [
    'last checked before it was due',
    past,
    'unsubmitted',
    { checkedAt: inDays(-1) - HOUR },
    'past-due-unknown',
  ],
  ['closed', { ...past, closes: exactly(NOW - HOUR) }, 'unsubmitted', {}, 'missed'],
  ['due today with no time', { due: onDay('2027-02-01') }, 'unsubmitted', {}, 'to-do'],
  ['ticked off', past, 'unknown', { ticked: true }, 'done'],
  [
    'dated a year before its course',
    { due: exactly(inDays(-365)) },
    'unsubmitted',
    { course: { startsAt: inDays(-20) } },
    'leftover',
  ],
])('work that is %s', ([, dates, state, context, standing]) => {
  expect(
    standingOf({ kind: 'assignment', dates, submission: { state } }, { now: NOW, zone, ...context }),
  ).toBe(standing);
});

test('an opening is never a deadline, and a closing is one only for work', () => {
  const when = exactly(NOW);
  expect(deadlineOf({ kind: 'quiz', dates: { opens: when } })).toBeUndefined();
  expect(deadlineOf({ kind: 'quiz', dates: { closes: when } })).toEqual({ kind: 'closes', when });
  expect(deadlineOf({ kind: 'file', dates: { closes: when } })).toBeUndefined();
});

test.for([
  ['within its dates', { info: { startsAt: inDays(-30), endsAt: inDays(30) } }, 'current'],
  [
    'over, with work still due',
    { info: { startsAt: inDays(-90), endsAt: inDays(-2) }, lastActivity: inDays(3) },
    'current',
  ],
  ['over for 59 days', { info: { endsAt: inDays(-59) } }, 'inactive'],
  ['over for 61 days', { info: { endsAt: inDays(-61) } }, 'archived'],
  ['dropped yesterday', { info: { endsAt: inDays(30) }, leftAt: inDays(-1) }, 'inactive'],
  ['undated and busy', { info: {}, lastActivity: inDays(-5) }, 'current'],
  ['undated and silent for years', { info: {}, lastActivity: inDays(-800) }, 'inactive'],
  ['in a catch-all term', { info: { startsAt: inDays(-2000), endsAt: inDays(9000) } }, 'inactive'],
])('a course that is %s', ([, evidence, status]) => {
  expect(courseStatus({ firstSeenAt: NOW, ...evidence }, NOW)).toBe(status);
});

import { expect, test } from 'vitest';
import { weighMentions } from '../../src/model/mention.ts';
import { exactly, onDay } from '../../src/model/when.ts';

const zone = 'America/New_York';
const at = (time) => exactly(Date.parse(`2027-${time}-05:00`));
const day = (date) => onDay(`2027-${date}`);
const mention = (label, when, alternative) => ({ label, when, alternative, quote: '', locator: '' });
const known = [
  { title: 'Problem Set 3: Graphs', when: at('02-10T23:59'), others: [at('02-14T23:59')] },
  { title: 'Midterm Exam', when: at('03-04T14:00') },
  { title: 'Practice Quiz 2', when: day('02-08') },
  { title: 'Project proposal', when: day('02-19') },
  { title: 'Essay: the Cold War', when: day('02-22') },
  { title: 'Source analysis', when: day('02-24') },
];

function verdict(...given) {
  const [weighed] = weighMentions([mention(...given)], known, zone);
  return weighed ? (weighed.contradicts?.title ?? 'new') : 'repeat';
}

test.each([
  ['HW3', day('02-10'), 'repeat'],
  ['homework', day('02-10'), 'repeat'],
  ['problem set three', at('02-14T23:59'), 'repeat'],
  ['exam', day('03-04'), 'repeat'],
  ['assignment', day('02-24'), 'repeat'],
  ['proposal', day('02-19'), 'repeat'],
  ['Problem Set 3', day('02-12'), 'Problem Set 3: Graphs'],
  ['Problem Set 3', at('02-10T17:00'), 'Problem Set 3: Graphs'],
  ['midterm', day('03-09'), 'Midterm Exam'],
  ['project proposal', day('02-26'), 'Project proposal'],
  ['Problem Set 4', day('02-10'), 'new'],
  ['quiz', day('02-10'), 'new'],
  ['Quiz 2', day('02-09'), 'new'],
  ['essay', day('03-22'), 'new'],
  ['final exam', day('03-04'), 'new'],
  ['second midterm', day('04-08'), 'new'],
])('%s on %j: %s', (label, when, expected) => {
  expect(verdict(label, when)).toBe(expected);
});

test('an ambiguous date repeats a deadline that either reading fits', () => {
  expect(verdict('midterm', day('04-03'), day('03-04'))).toBe('repeat');
});

test('a date that two texts give is shown once', () => {
  const mentions = [
    mention('Quiz 5', day('03-01')),
    mention('quiz', day('03-01')),
    mention('Quiz 6', day('03-01')),
  ];
  expect(weighMentions(mentions, [], zone).map((each) => each.mention.label)).toEqual(['Quiz 5', 'Quiz 6']);
});

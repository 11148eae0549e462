import { expect, test } from 'vitest';
import { findMentions } from '../../../src/sync/mentions/find.ts';
import { notation, score } from '../../support/mention-score.ts';
import { HELD_BACK, TUNING } from './labelled.ts';

const zone = 'America/New_York';
const postedAt = Date.parse('2027-02-03T15:00Z');
const term = { from: Date.parse('2027-01-18'), to: Date.parse('2027-05-14') };
const inDocument = { zone, term, seenAt: postedAt };
const inPost = { ...inDocument, postedAt };

const find = (text, setting) => findMentions([{ locator: 'page 2', text }], setting);
const dates = (text, setting) => find(text, setting).map((mention) => notation(mention, setting.zone));
const run = ({ posts, documents }) => {
  const cases = (list, setting) =>
    list.map(([name, ...expected]) => ({ name, expected, found: dates(name, setting) }));
  return score([...cases(posts, inPost), ...cases(documents, inDocument)]);
};

test('every tuning case is read as labelled', () => {
  expect(run(TUNING).wrong).toEqual([]);
});

test('on cases held back from tuning, precision is 90% and recall 80%', async ({ annotate }) => {
  const { right, found, expected, precision, recall } = run(HELD_BACK);
  await annotate(`${right} right of ${found} found and ${expected} labelled`);
  expect(precision).toBeGreaterThanOrEqual(0.9);
  expect(recall).toBeGreaterThanOrEqual(0.8);
});

test('a mention carries its sentence, place and label, and no invented time', () => {
  expect(
    find('Hello all. **Midterm 2** is on [March 4](https://example.edu/). Bring a pen.', inPost),
  ).toEqual([
    {
      label: 'Midterm 2',
      when: { precision: 'day', day: '2027-03-04' },
      quote: 'Midterm 2 is on March 4.',
      locator: 'page 2',
    },
  ]);
});

test('"tomorrow" counts from the day of posting in the school’s zone', () => {
  const lateEvening = { ...inPost, postedAt: Date.parse('2027-02-04T03:00Z') };
  expect(dates('The quiz is tomorrow.', lateEvening)).toEqual(['02-04']);
  expect(dates('The quiz is tomorrow.', { ...lateEvening, zone: 'Asia/Kolkata' })).toEqual(['02-05']);
});

test('a December post about January means the coming year', () => {
  const december = Date.parse('2026-12-10');
  const [mention] = find('The exam is on January 12.', { zone, postedAt: december, seenAt: december });
  expect(mention.when.day).toBe('2027-01-12');
});

test('a post whose weekday and date disagree gives both', () => {
  expect(dates('The exam is on Friday, March 4.', inPost)).toEqual(['03-04|03-05']);
});

test('a spreadsheet’s header row says what its later rows mean', () => {
  const rows = [
    'A1: Date | B1: Topic | C1: Due',
    'A2: 2027-02-09 (=A1+7) | C2: MP1',
    'A3: 2027-02-16 | B3: MP2',
  ];
  const passages = rows.map((text, at) => ({ locator: `sheet "Plan" row ${at + 1}`, text }));
  expect(findMentions(passages, inDocument)).toMatchObject([{ label: 'MP1', locator: 'sheet "Plan" row 2' }]);
});

test('the title says what "it" is', () => {
  expect(find('Hi all,\n\nIt is now due on Friday.', { ...inPost, title: 'Essay 2' })[0].label).toBe(
    'Essay 2',
  );
});

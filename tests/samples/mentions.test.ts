import { expect, test } from 'vitest';
import { htmlToMarkdown } from '../../src/readers/html.ts';
import { createReaderPool } from '../../src/readers/pool.ts';
import { findMentions } from '../../src/sync/mentions/find.ts';
import { notation, score } from '../support/mention-score.ts';
import { samplePath, sampleText } from '../support/samples.ts';

const zone = 'America/New_York';
const json = (name) => JSON.parse(sampleText(name));

// Model-labelled, in the notation of tests/sync/mentions/labelled.ts. Posts go by their place in the recording.
const POSTS = [
  {
    posts: json('canvas/student-token-2025/announcements.json').map((post) => [
      post.title,
      post.message,
      post.posted_at,
    ]),
    labels: { 0: ['04-07'], 1: ['02-26'], 2: ['02-17 23:59'] },
  },
  {
    posts: json('brightspace/news.json').map((post) => [post.Title, post.Body.Html, post.StartDate]),
    labels: {},
  },
  {
    posts: json('moodle/base/discussions-1.json').discussions.map((post) => [
      post.subject,
      post.message,
      post.created * 1000,
    ]),
    labels: { 1: ['03-15 09:00'] },
  },
];

// A lab or an assignment in a row of class topics has no due date there. The sheet's last rows are dated a year early.
const DOCUMENTS = [
  ['syllabus-tables.docx', '2023-08-21', []],
  ['syllabus-headings.docx', '2023-01-23', ['05-16 14:00']],
  ['legacy-syllabus.doc', '2019-08-26', []],
  [
    'schedule-dates.xlsx',
    '2023-01-23',
    ['01-30', '02-06', '02-08', '02-13', '02-20', '02-22', '02-27', '03-06', '03-08', '03-21', '03-28'],
  ],
  ['two-column-paper.pdf', '2018-08-27', []],
  ['latex-notes-143p.pdf', '2021-01-14', []],
  ['beamer-bayes.pdf', '2024-09-02', []],
  ['regression-chapter.html', '2024-09-02', []],
];

test('in real announcements and documents, precision is 90% and recall 80%', async ({ annotate }) => {
  const dates = (passages, setting) =>
    findMentions(passages, setting).map((mention) => notation(mention, zone));
  const cases = POSTS.flatMap(({ posts, labels }) =>
    posts.map(([title, html, posted], at) => {
      const postedAt = new Date(posted).getTime();
      const passages = [{ locator: '', text: htmlToMarkdown(html) }];
      return {
        name: title,
        expected: labels[at] ?? [],
        found: dates(passages, { zone, title, postedAt, seenAt: postedAt }),
      };
    }),
  );
  const pool = createReaderPool();
  for (const [name, start, expected] of DOCUMENTS) {
    const { passages = [] } = await pool.read({ name, path: samplePath(`documents/${name}`) });
    const from = Date.parse(start);
    cases.push({ name, expected, found: dates(passages, { zone, term: { from }, seenAt: from }) });
  }
  await pool.close();

  const { right, found, expected, precision, recall, wrong } = score(cases);
  await annotate(`${right} right of ${found} found and ${expected} labelled. ${JSON.stringify(wrong)}`);
  expect(precision).toBeGreaterThanOrEqual(0.9);
  expect(recall).toBeGreaterThanOrEqual(0.8);
});

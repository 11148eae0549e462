import { afterAll, beforeAll, expect, test } from 'vitest';
import { createReaderPool } from '../../src/readers/pool.ts';
import { search } from '../../src/store/search/search.ts';
import { samplePath, sampleText } from '../support/samples.ts';
import { newSearchStore } from '../support/search-store.ts';
import { QUESTIONS } from './search-questions.ts';

const expected = JSON.parse(sampleText('documents/expected.json'));
const read = new Set();
let store;

beforeAll(async () => {
  store = await newSearchStore();
  const pool = createReaderPool();
  for (const name of Object.keys(expected)) {
    const reading = await pool.read({ path: samplePath(`documents/${name}`), name });
    if (reading.state === 'read') read.add(name);
    await store.addFile(name, reading.passages ?? []);
  }
  await pool.close();
}, 300_000);
afterAll(() => store.close());

const placesOf = (hit) => [hit, ...hit.copies];

test('the right passage is among the first three for 90% of questions', async ({ annotate }) => {
  const missed = [];
  for (const [question, file, locators] of QUESTIONS) {
    const { hits } = await search(store.db, question);
    const isRight = ({ title, locator }) => title === file && locators.includes(locator);
    if (!hits.slice(0, 3).flatMap(placesOf).some(isRight)) missed.push(question);
  }
  await annotate(`${QUESTIONS.length - missed.length} of ${QUESTIONS.length}. Missed: ${missed.join(' | ')}`);
  expect(missed.length / QUESTIONS.length).toBeLessThanOrEqual(0.1);
});

test.each([
  ['in quotes', (text) => `"${text}"`],
  ['without quotes', (text) => text],
])('every listed phrase is found at its page or slide, %s', async (_, typed) => {
  const missed = [];
  for (const file of read) {
    for (const { text, page, slide, needsOcr } of expected[file].phrases ?? []) {
      const { hits } = await search(store.db, typed(text));
      const locators = hits.flatMap((hit) => [
        ...placesOf(hit)
          .filter(({ title }) => title === file)
          .map(({ locator }) => locator),
        ...(hit.title === file ? hit.further : []),
      ]);
      const wanted = page ? `page ${page}` : slide && `slide ${slide}`;
      const isFound = locators.some((locator) => !wanted || new RegExp(`^${wanted}\\b`).test(locator));
      if (!isFound && !needsOcr) missed.push(`${file}: ${text}`);
    }
  }
  expect(missed).toEqual([]);
});

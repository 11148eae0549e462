import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { sql } from 'kysely';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { storePath } from '../../src/store/home.ts';
import {
  eraseUnreferencedPassages,
  indexItem,
  passagesOf,
  savePassages,
  unindexItems,
} from '../../src/store/search/passages.ts';
import { search } from '../../src/store/search/search.ts';
import { ARCHIVED, newSearchStore } from '../support/search-store.ts';

let store;
beforeEach(async () => void (store = await newSearchStore()));
afterEach(() => store.close());

const page = (title, body, options) => store.add({ kind: 'page', title, body }, options);
const paged = (...texts) => texts.map((text, at) => ({ locator: `page ${at + 1}`, page: at + 1, text }));
const hits = async (query, options) => (await search(store.db, query, options)).hits;
const titles = async (query, options) => (await hits(query, options)).map((hit) => hit.title);

describe('what people type', () => {
  test.each([
    ['C++', 'Templates in C++17.', 'Generics in C# and pointers in C.'],
    ['c#', 'Generics in C#.', 'Templates in C++ and pointers in C.'],
    ['A*', 'The A\\* algorithm.', 'A greedy algorithm.'],
    ['CS-101', 'Take CS101 first.', 'Take CS 102, in room 101.'],
    ['cs101', 'Take CS-101 first.', 'Take CS-102 first.'],
    ['schrodinger', 'Schrödinger’s equation', 'Another equation'],
    ['café', 'At the cafe.', 'At the library.'],
    ['strasse', 'Die Straße', 'Der Weg'],
    ['efficient', 'An eﬃcient 𝑠𝑜𝑟𝑡', 'A slow sort'],
    ['optimising', 'We optimize it.', 'We measure it.'],
    ['matrices', 'A square matrix', 'A square table'],
    ['行列', '特異値分解で行列を近似する', '列を行ごとに読む'],
    ['熵是什么', '信息熵的定义', '概率的定义'],
    ['엔트로피는', '엔트로피를 정의한다', '확률을 정의한다'],
    ['עוגה', 'חלוקת הָעוּגָה', 'חלוקת הקרקע'],
    ['"heat death"', 'The heat\ndeath of all', 'Death by heat'],
    ['“heat death” universe', 'The heat death of all', 'Death by heat in the universe'],
    ['entropy" (', 'Entropy rises.', 'Energy stays.'],
    ['to be or not to be', 'To be, or not to be', 'Not to be confused or lost'],
    ['Where does the lecturer define entropy?', 'Entropy is disorder.', 'The lecturer will define terms.'],
    ['example', 'An example.', 'See [the site](https://example.edu/example).'],
  ])('%s', async (query, wanted, other) => {
    await page('Wanted', wanted);
    await page('Other', other);
    expect(await titles(query)).toEqual(['Wanted']);
  });

  test.each(['entorpy', 'netropy', 'entrpy', 'entro'])(
    'the typo %s is mended, and said to be',
    async (typo) => {
      await page('Notes', 'Entropy rises.');
      expect(await search(store.db, typo)).toMatchObject({
        hits: [{ title: 'Notes' }],
        unknown: [{ word: typo, replacement: 'entropy' }],
      });
    },
  );

  test('a long word may have two slips', async () => {
    await page('Notes', 'Thermodynamics');
    expect(await titles('thermadinamics')).toEqual(['Notes']);
  });

  test('a quoted phrase that is nowhere falls back to its words, and says so', async () => {
    await page('Notes', 'Death by heat');
    expect(await search(store.db, '"heat death"')).toMatchObject({
      hits: [{ title: 'Notes' }],
      loosened: true,
    });
  });

  test('no text is an operator or an error', async () => {
    await page('Notes', 'near and not or title');
    const piece = fc.oneof(
      fc.constantFrom(
        '"',
        'NEAR(',
        ' AND ',
        ' NOT ',
        'title:',
        '*',
        '^',
        '-',
        "'",
        '\0',
        '{',
        'A*',
        'ﷺ',
        'ͺ',
      ),
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        expect(await titles(pieces.join(''))).toBeInstanceOf(Array);
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(await titles('title: NOT near')).toEqual(['Notes']);
  });
});

describe('ranking', () => {
  test('titles weigh more', async () => {
    await page('Week 3', 'We study entropy today.');
    await page('Entropy', 'We study disorder today.');
    expect(await titles('entropy')).toEqual(['Entropy', 'Week 3']);
  });

  test('current courses come first, and what is no longer visible comes later', async () => {
    await page('Old', 'About entropy.', { course: ARCHIVED });
    await page('Gone', 'About entropy.', { course: ARCHIVED, gone: true });
    await page('New', 'About entropy.');
    expect(await hits('entropy')).toMatchObject([
      { title: 'New' },
      { title: 'Old' },
      { title: 'Gone', gone: true },
    ]);
    expect(await titles('entropy', { courseIds: [ARCHIVED] })).toEqual(['Old', 'Gone']);
    expect(await titles('entropy', { kinds: ['file'] })).toEqual([]);
  });

  test('one document cannot fill the page', async () => {
    await store.addFile(
      'Textbook',
      paged(...Array.from({ length: 400 }, (_, at) => `${at} entropy entropy`)),
    );
    await page('Handout', 'A long aside that has entropy somewhere among many other words.');
    const found = await hits('entropy');
    expect(found.map((hit) => hit.title)).toEqual(['Textbook', 'Textbook', 'Textbook', 'Handout']);
    expect(found[2].further).toContain('page 4');
  });

  test('a slide that is revealed line by line is one hit', async () => {
    const start = 'The second law\nEntropy never falls';
    await store.addFile('Slides', paged(start, `${start}\nin a closed system`, 'Entropy of mixing'));
    const found = await hits('entropy falls');
    expect(found.map(({ locator, copies }) => [locator, copies.map((copy) => copy.locator)])).toEqual([
      ['page 1', ['page 2']],
      ['page 3', []],
    ]);
  });

  test('a passage with all the common words is found beside those with one rare word', async () => {
    const filler = Array.from({ length: 1800 }, (_, at) => `${['heat', 'work', 'gas'][at % 3]} ${at}`);
    await store.addFile('Filler', paged(...filler));
    await page('Rare', 'Kindly');
    await page('Common', 'The work and heat of a gas');
    expect((await titles('kindly heat work gas')).slice(0, 2).sort()).toEqual(['Common', 'Rare']);
  });

  test('a hit names its heading and shows the words in their sentence', async () => {
    const padding = 'Nothing to see here. '.repeat(400);
    await page('Syllabus', `Welcome\n\n## Late work\n\n${padding}The **penalty** is 10% a day. ${padding}`);
    const [hit] = await hits('penalty');
    expect(hit.locator).toBe('Late work');
    expect(hit.snippet).toMatch(/^…Nothing .*The penalty is 10% a day\..*…$/);
  });
});

describe('the index follows the items', () => {
  const file = { kind: 'file', title: 'Notes' };

  test('an old version keeps its text and stays out of results', async () => {
    const id = await store.addFile('Notes', paged('Phlogiston'));
    await savePassages(store.db, 'new', paged('Oxygen'));
    await indexItem(store.db, { id, item: file, sha256: 'new' });
    expect([await titles('phlogiston'), await titles('oxygen')]).toEqual([[], ['Notes']]);
    expect(await passagesOf(store.db, 'Notes')).toEqual(paged('Phlogiston'));
  });

  test('pages recognised later become searchable, marked as such', async () => {
    await store.addFile('Scan', []);
    expect(await titles('scan')).toEqual(['Scan']);
    await savePassages(store.db, 'Scan', [{ locator: 'page 1', text: 'Oxygen', ocr: true }]);
    expect(await hits('oxygen')).toMatchObject([{ title: 'Scan', ocr: true }]);
  });

  test('an unchanged item writes nothing, and a renamed one loses its old name', async () => {
    const id = await store.addFile('Notes', paged('Oxygen'));
    const changes = async () => (await sql`select total_changes()`.execute(store.db)).rows;
    const before = await changes();
    await indexItem(store.db, { id, item: file, sha256: 'Notes' });
    expect(await changes()).toEqual(before);
    await indexItem(store.db, { id, item: { ...file, title: 'Handout' }, sha256: 'Notes' });
    expect([await titles('notes'), await titles('oxygen')]).toEqual([[], ['Notes']]);
    expect(await hits('handout')).toHaveLength(1);
  });

  test('two items with one text do not depend on each other', async () => {
    const first = await page('First', 'Oxygen');
    await page('Second', 'Oxygen');
    await unindexItems(store.db, [first]);
    expect(await hits('oxygen')).toMatchObject([{ title: 'Second', snippet: 'Oxygen' }]);
  });

  test('erasing leaves no word behind, and spares the rest', async () => {
    const id = await store.addFile('Private', paged('zyzzyva'));
    await store.addFile('Public', paged('Oxygen'));
    await savePassages(store.db, 'earlier', paged('Phlogiston'));
    await unindexItems(store.db, [id]);
    await eraseUnreferencedPassages(store.db, ['earlier']);
    await sql`vacuum`.execute(store.db);
    await sql`pragma wal_checkpoint(truncate)`.execute(store.db);
    expect(readFileSync(storePath(store.home), 'latin1')).not.toContain('yzzyva');
    expect(await titles('oxygen')).toEqual(['Public']);
    expect(await passagesOf(store.db, 'earlier')).toHaveLength(1);
  });
});

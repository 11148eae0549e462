import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { docx, xlsx } from '../../src/demo/content/documents/index.ts';
import { newStudent } from '../support/student.ts';
import { binaryFile, deckOf, imported, pdfOf, studying } from './shelf.ts';

const numbered = (length, text) => Array.from({ length }, (_, index) => text(index + 1));
const headings = (answer) => answer.match(/(?<=^## ).*/gm);

test('a section is a locator, a number inside a range, or a range', async () => {
  const student = await newStudent();
  const read = async (ref, section) => student.ask('read', { ref, section });
  const slides = await imported(student, 'a.pptx', deckOf(...numbered(6, (n) => `Topic ${n}: Point ${n}`)));
  for (const section of ['slide 4', ' Page 4', 'p. 4', '4', '“slide 4”'])
    expect(headings(await read(slides, section))).toEqual(['slide 4']);
  expect(headings(await read(slides, 'pages 3–5'))).toEqual(['slide 3', 'slide 4', 'slide 5']);
  await expect(read(slides, 'slide 7')).rejects.toThrow('It has: slides 1-6.');

  const code = await imported(student, 'a.py', numbered(100, (n) => `# step ${n}`).join('\n'));
  expect(headings(await read(code, 'line 57'))).toEqual(['lines 41-80']);

  const sheets = [
    { name: 'Data', rows: numbered(1300, (n) => [`reading ${n}`]) },
    { name: 'Key', rows: [['unit'], ['kelvin']] },
  ];
  const book = await imported(student, 'a.xlsx', xlsx(sheets));
  expect(await read(book, 'row 1010')).toContain('A1010: reading 1010');
  expect(await read(book, 'Key row 2')).toMatch(/^(?![^]*reading 2)[^]*kelvin/);
  expect(headings(await read(book, 'sheet "Key"'))).toHaveLength(2);

  const parts = [
    { title: 'Late work policy', text: 'Ten percent a day.' },
    { title: 'Exams', text: 'Closed book.' },
  ];
  const syllabus = await imported(student, 'a.docx', docx(parts));
  expect(await read(syllabus, 'late work')).toMatch(/^(?![^]*Closed book)[^]*Ten percent/);
});

test('the pages of a long document hold each line once, and a stale cursor is refused', async () => {
  const student = await newStudent();
  const lines = numbered(3000, (n) => `Line ${n} of the long transcript.`);
  const ref = await imported(student, 'long.txt', lines.join('\n'), { title: 'Long' });
  const seen = [];
  const cursors = [];
  do {
    const page = await student.ask('read', { ref, cursor: cursors.at(-1) });
    expect(page.length).toBeLessThanOrEqual(10_000);
    seen.push(...(page.match(/(?<=^> )Line.*/gm) ?? []));
    cursors.push(/cursor "(.*)"/.exec(page)?.[1]);
  } while (cursors.at(-1));
  expect(seen).toEqual(lines);
  expect((await student.data('read', { ref })).passages).toHaveLength(75);

  await imported(student, 'long.txt', lines.slice(1).join('\n'), { title: 'Long' });
  await expect(student.ask('read', { ref, cursor: cursors[0] })).rejects.toThrow('may have changed');
});

test('a picture of text waits for OCR, is recognised on request, and is searched once a sync has time', async () => {
  const canvas = createCanvas(900, 160);
  const pen = Object.assign(canvas.getContext('2d'), { fillStyle: 'white', font: '56px sans-serif' });
  pen.fillRect(0, 0, 900, 160);
  Object.assign(pen, { fillStyle: 'black' }).fillText('The boiling point of water', 40, 100);
  const files = [binaryFile(153, 'board.png', canvas.encodeSync('png'), 'image/png')];
  const { student, syncLater, ...school } = await studying({ files });
  const ref = await school.ref('board');
  expect(await student.ask('search', { query: 'boiling' })).toContain('1 file is waiting for OCR');
  expect(await student.ask('read', { ref })).toContain('No text is stored');
  expect(await student.ask('read', { ref, ocr: true })).toMatch(
    /OCR text, which may be wrong.*\n> The boiling/,
  );

  student.configure({ files: { ocrSeconds: 60 } });
  expect((await syncLater()).changes).toEqual([]);
  expect(await student.ask('search', { query: 'boiling' })).toMatch(/^Complete[^]*board.*OCR text/);
}, 60_000);

test('view_page gives an image, and a slide that cannot be drawn gives its text and the reason', async () => {
  const student = await newStudent({ settings: { files: { libreOfficePath: 'nowhere' } } });
  const ref = await imported(student, 'a.pdf', pdfOf('One: First', 'Two: Second'));
  const { content } = await student.client.callTool({ name: 'view_page', arguments: { ref, page: 2 } });
  expect(content).toMatchObject([
    { text: expect.stringContaining('page 2 of 2') },
    { mimeType: 'image/png' },
  ]);
  expect(Buffer.from(content[1].data, 'base64').toString('latin1', 1, 4)).toBe('PNG');
  await expect(student.ask('view_page', { ref, page: 3 })).rejects.toThrow(/page 3/);

  const deck = await imported(student, 'a.pptx', deckOf('One: First', 'Two: Second'));
  expect(await student.ask('view_page', { ref: deck, page: 2 })).toMatch(/LibreOffice[^]*> Second/);
}, 60_000);

test('compare_versions shows the edit in a file or in instructions, and never compares with unread text', async () => {
  const deck = binaryFile(153, 'talk.pptx', deckOf('Carnot: It is 40 percent efficient', 'End: Thanks'));
  const { student, campus, replace, syncLater, ref } = await studying({ files: [deck] });
  const compared = async (title, input) =>
    student.ask('compare_versions', { ref: await ref(title), ...input });
  expect(await compared('talk')).toContain('Only one version');

  replace(deck, deckOf('Agenda: Today', 'Carnot: It is 45 percent efficient', 'End: Thanks'));
  campus.courses[0].work[3].html = '<p>Instructions for Problem set 4. Show all steps.</p>';
  const { changes } = await syncLater();
  const answer = await compared('talk');
  expect(headings(answer)).toEqual(['slide 1 added', 'slide 2 changed (was slide 1)']);
  expect(answer).toContain('[-40-]{+45+}');
  const work = changes.find(({ title }) => title === 'Problem set 4');
  expect(await student.ask('compare_versions', { ref: work.ref })).toMatch(/\{\+ ?Show all steps\.\+\}/);

  replace(deck, deck.bytes().subarray(0, 500));
  await syncLater();
  expect(await compared('talk')).toContain('version 3 has no readable text');
  expect(await compared('talk', { from: 1, to: 2 })).toContain('[-40-]{+45+}');
});

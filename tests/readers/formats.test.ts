import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { docx, pdf, pptx, xlsx } from '../../src/demo/content/documents/index.ts';
import { searchable } from '../../src/readers/passages.ts';
import { rejoinWords } from '../../src/readers/typeset-text.ts';
import {
  alternatives,
  byLocator,
  deckWith,
  EQUATION,
  newDesk,
  onePage,
  openDocument,
  picture,
  rawPdf,
  redSquare,
  stream,
  zipOf,
} from './desk.ts';

const { read } = newDesk();
const passagesOf = async (bytes, name?) => byLocator(await read(bytes, name));
const lecture = [
  { title: 'Entropy', text: 'A measure of surprise.', notes: 'Pause here.' },
  { title: '', text: '' },
];

describe('a file is read by its content', () => {
  it('a PDF by page, naming the pages that have no text', async () => {
    const reading = await read(pdf(lecture), 'notes.docx');
    expect(reading).toMatchObject({ format: 'pdf', pages: 2, textlessPages: [2] });
    expect(reading.passages).toEqual([
      { locator: 'page 1', page: 1, text: 'Entropy\nA measure of surprise.' },
    ]);
  });

  it('a PDF with stray bytes before its header', async () => {
    expect(await read(Buffer.concat([Buffer.from('\r\n'), pdf(lecture)]))).toMatchObject({
      format: 'pdf',
      pages: 2,
    });
  });

  it('a scan whose only text is the stamp of the scanner', async () => {
    expect(await read(pdf([{ title: 'Scanned with PhoneScan', text: '' }]))).toMatchObject({
      textlessPages: [1],
    });
  });

  it('a deck by slide, with notes, counting empty slides', async () => {
    const reading = await read(pptx(lecture));
    expect(reading.pages).toBe(2);
    expect(byLocator(reading)).toEqual({
      'slide 1': '# Entropy\nA measure of surprise.\nSpeaker notes: Pause here.',
    });
  });

  it('hidden slides, numbered pictures and equations in tables', async () => {
    const table = `<p:graphicFrame><a:graphic><a:graphicData><a:tbl><a:tr><a:tc><a:txBody><a:p>${EQUATION}</a:p></a:txBody></a:tc></a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame>`;
    const slides = await passagesOf(deckWith(picture('r:embed="red"') + alternatives(table)));
    expect(slides['slide 1']).toContain('[Hidden slide]');
    expect(slides['slide 2']).toContain('[Picture 1: A red square]');
    expect(slides['slide 2']).toContain('| (a+1)/2 |');
  });

  it('an OpenDocument deck with notes', async () => {
    const box = (text) =>
      `<draw:frame presentation:class="notes"><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame>`;
    const deck = `<draw:page/><draw:page>${box('Shown')}<presentation:notes>${box('Said')}</presentation:notes></draw:page>`;
    expect(await passagesOf(openDocument('presentation', deck))).toEqual({
      'slide 2': 'Shown\nSpeaker notes: Said',
    });
  });

  it('a document by heading, telling equal headings apart', async () => {
    const sections = [
      { title: '', text: 'Preface' },
      { title: 'Task', text: 'First' },
      { title: 'Task', text: 'Second' },
    ];
    expect(await passagesOf(docx(sections))).toEqual({
      'paragraph 1': 'Preface',
      Task: '# Task\n\nFirst',
      'Task (2)': '# Task\n\nSecond',
    });
  });

  it('a workbook by row, grouping the rows of a data set', async () => {
    const rows = Array.from({ length: 1010 }, (_, index) => [`name ${index + 1}`, index]);
    const sheet = await passagesOf(xlsx([{ name: 'Data', rows }]));
    expect(sheet['sheet "Data" row 12']).toBe('A12: name 12 | B12: 11');
    expect(sheet['sheet "Data" rows 1001-1010']).toContain('A1005: name 1005');
  });

  it('an OpenDocument sheet with dates and formulas', async () => {
    const cells =
      '<table:table-cell office:value-type="date" office:date-value="2027-02-08"><text:p>8 Feb</text:p></table:table-cell>' +
      '<table:table-cell table:number-columns-repeated="26"/>' +
      '<table:table-cell table:formula="of:=SUM([.B1:.B2])" office:value-type="float" office:value="3"><text:p>3</text:p></table:table-cell>';
    const sheet = `<table:table table:name="Plan"><table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row><table:table-row>${cells}</table:table-row></table:table>`;
    expect(await passagesOf(openDocument('spreadsheet', sheet))).toEqual({
      'sheet "Plan" row 3': 'A3: 8 Feb (2027-02-08) | AB3: 3 (=SUM(B1:B2))',
    });
  });

  it('a notebook by cell, without its images', async () => {
    const outputs = [{ text: ['4\n'] }, { data: { 'image/png': 'AAAA' } }];
    const cells = [
      { cell_type: 'markdown', source: 'Sums' },
      { cell_type: 'code', source: ['print(', '2+2)'], outputs },
    ];
    expect(await passagesOf(JSON.stringify({ cells, nbformat: 4 }))).toEqual({
      'cell 1': 'Sums',
      'cell 2': '```\nprint(2+2)\n```\nOutput:\n4',
    });
  });

  it('HTML by heading, in the encoding that it declares', async () => {
    const html =
      '<html><meta charset="iso-8859-1"><h1><a href="http://a.example/">Café</a></h1><pre>a\n\n# no heading</pre>';
    expect(Object.keys(await passagesOf(Buffer.from(html, 'latin1')))).toEqual(['Café']);
  });

  it.each(['utf8', 'utf16le'])('text by line, in %s with a byte order mark', async (encoding) => {
    const text = `\ufeff${'é\r\n'.repeat(40)}last\r\n`;
    expect(await passagesOf(Buffer.from(text, encoding))).toEqual({
      'lines 1-40': 'é\n'.repeat(40).trim(),
      'line 41': 'last',
    });
  });

  it('text that starts like the signature of an image', async () => {
    expect(await passagesOf('BMI,age\n22,19')).toEqual({ 'lines 1-2': 'BMI,age\n22,19' });
  });

  it.each([
    'WEBVTT\n\n01:05.000 --> 01:07.000 align:start\n<v Ada>Heat &amp;\n\n01:07.000 --> 01:09.000\n<i>work</i>',
    '1\r\n00:01:05,000 --> 00:01:07,000\r\nAda: Heat &\r\n\r\n2\r\n00:01:07,000 --> 00:01:09,000\r\nAda: Heat &\r\nwork\r\n',
  ])('captions by time', async (captions) => {
    expect(await passagesOf(captions)).toEqual({ 'time 00:01:05-00:01:09': 'Ada: Heat & work' });
  });

  it('an image as one page for OCR', async () => {
    expect(await read(redSquare())).toMatchObject({ format: 'image', passages: [], textlessPages: [1] });
  });

  it('the members of a zip, naming those that cannot be read', async () => {
    const inner = zipOf({ 'a.py': 'x = 1' });
    const reading = await read(
      zipOf({
        'week 1/notes.pdf': pdf(lecture.slice(0, 1)),
        'bad.pdf': '%PDF-1.4',
        'code.zip': inner,
        '__MACOSX/x': 'x',
      }),
    );
    expect(byLocator(reading)).toMatchObject({
      contents: 'week 1/notes.pdf\nbad.pdf\ncode.zip',
      'week 1/notes.pdf, page 1': expect.stringContaining('surprise'),
      'code.zip, a.py, line 1': 'x = 1',
    });
    expect(reading.omissions).toEqual([expect.stringMatching(/^bad\.pdf: .*damaged/)]);
  });
});

describe('a file that cannot be read is named for what it is', () => {
  const key = `<${'ab'.repeat(32)}>`;
  const lockedZip = Buffer.from(zipOf({ 'a.txt': 'secret' }));
  lockedZip[lockedZip.indexOf('PK\x01\x02') + 8] |= 1;
  const overgrown = Buffer.from(zipOf({ 'word/document.xml': randomBytes(400_000) }));
  overgrown.writeUInt32LE(300e6, overgrown.lastIndexOf('PK\x01\x02') + 24);

  it.each([
    [
      'encrypted',
      'a PDF with a password',
      rawPdf(
        [...onePage(), stream('')],
        `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`,
      ),
    ],
    ['encrypted', 'a zip with a password', lockedZip],
    [
      'damaged',
      'a PDF with broken streams',
      rawPdf([...onePage(), stream('not deflated', '/Filter /FlateDecode')]),
    ],
    ['damaged', 'half a deck', pptx(lecture).slice(0, 2000)],
    ['damaged', 'an empty file', ''],
    ['unsupported', 'a program', Buffer.from('\x7fELF\0\0\0\0')],
    ['too-large', 'a document that unpacks to 300 MB', overgrown],
    ['too-large', 'endlessly nested HTML', `<html>${'<div>'.repeat(5000)}`],
  ])('%s: %s', async (problem, _, bytes) => {
    expect(await read(bytes)).toMatchObject({ state: 'failed', problem });
  });

  it('says where it stopped in a text that is too long', async () => {
    const reading = await read(`${'word '.repeat(19)}word\n`.repeat(60_000));
    expect(reading.omissions).toEqual([expect.stringMatching(/stopped at lines 50\d\d\d-/)]);
  });

  it('says that characters were lost from text in an old encoding', async () => {
    expect((await read(Buffer.from('café', 'latin1'))).omissions).toEqual([expect.stringContaining('UTF-8')]);
  });
});

describe('text is made searchable', () => {
  it('without changing its meaning', () => {
    expect(searchable({ locator: 'page 1', text: 'ﬁnd\0 𝑥² e\u0301' })[0].text).toBe('find x² é');
  });

  it('by rejoining what typesetting broke', () => {
    expect(rejoinWords(['en-\ntropy is well-\nknown, Schr¨odinger', 'well-known'])[0]).toBe(
      'entropy is well-known, Schrödinger',
    );
  });

  it('by splitting long passages, and losing nothing', () => {
    const word = fc.constantFrom('word', ' ', '\n', '. ', '熵', '😀');
    fc.assert(
      fc.property(fc.array(fc.tuple(word, fc.nat(1500)), { maxLength: 12 }), (runs) => {
        const text = runs.map(([part, times]) => part.repeat(times)).join('');
        const pieces = searchable({ locator: 'page 1', text }).map((passage) => passage.text);
        expect(pieces.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
        expect(pieces.filter((piece) => piece.length > 3000 || !piece.isWellFormed())).toEqual([]);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

import { createCanvas } from '@napi-rs/canvas';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { docx, pdf, xlsx } from '../../src/demo/content/documents/index.ts';
import { listen } from '../../src/demo/loopback.ts';
import { findLibreOffice } from '../../src/readers/libreoffice.ts';
import { recognisePage, viewPage } from '../../src/readers/viewer.ts';
import {
  alternatives,
  byLocator,
  deckWith,
  edited,
  EQUATION,
  FILLS_SLIDE,
  isRedInTheMiddle,
  newDesk,
  onePage,
  openDocument,
  picture,
  rawPdf,
  redSquare,
  stream,
} from './desk.ts';

const { folder, pool, read, save, cacheFolder } = newDesk();
const withoutLibreOffice = { libreOfficePath: join(folder, 'missing') };
const bare = newDesk(withoutLibreOffice);
const view = (bytes, place = {}, options = {}) =>
  viewPage({ path: save(bytes), cacheFolder, ...place }, options);
const notice = pdf([{ title: 'Exam notice', text: 'The final exam is in the main hall.' }]);

it('draws a PDF page, even a very long one', async () => {
  const poster = rawPdf([
    ...onePage().map((object) => object.replace('792', '14000')),
    stream('1 0 0 rg 0 0 612 14000 re f'),
  ]);
  expect(await isRedInTheMiddle(await view(poster))).toBe(true);
});

it('says how many pages there are when asked for another', async () => {
  expect(await view(notice, { page: 2 })).toMatchObject({
    problem: 'no-such-page',
    reason: 'There is no page 2: the last is 1.',
  });
});

it('fits an image that cannot be compressed into 700 KB', async () => {
  const canvas = createCanvas(1500, 1500);
  const noise = canvas.getContext('2d').createImageData(1500, 1500);
  noise.data.set(createHash('shake256', { outputLength: noise.data.length }).digest());
  canvas.getContext('2d').putImageData(noise, 0, 0);
  expect((await view(canvas.encodeSync('png'))).base64.length).toBeLessThan(700_000);
});

it('gives the pictures of a slide without LibreOffice, and says why it cannot draw the slide', async () => {
  const deck = deckWith(picture('r:embed="red"'));
  expect(await isRedInTheMiddle(await view(deck, { page: 2, picture: 1 }, withoutLibreOffice))).toBe(true);
  expect(await view(deck, { page: 2 }, withoutLibreOffice)).toMatchObject({ problem: 'needs-libreoffice' });
});

describe('OCR', () => {
  it('recognises an image file, and marks the text', async () => {
    const photo = save(Buffer.from((await view(notice)).base64, 'base64'));
    expect((await pool.recognise({ path: photo, page: 1 })).passages).toEqual([
      {
        locator: 'page 1',
        page: 1,
        ocr: true,
        text: expect.stringContaining('final exam is in the main hall'),
      },
    ]);
  });

  it('recognises one PDF page on request', async () => {
    const recognition = await recognisePage({ path: save(notice), page: 1 });
    expect(recognition.confidence).toBeGreaterThan(80);
    expect(byLocator(recognition)['page 1']).toContain('Exam notice');
  });

  it('finds no text where there is none', async () => {
    expect(await pool.recognise({ path: save(redSquare()), page: 1 })).toMatchObject({ passages: [] });
  });

  it('names the package that a language needs, and downloads nothing', async () => {
    const outcome = await pool.recognise({ path: save(notice), page: 1, languages: ['deu'] });
    expect(outcome).toMatchObject({
      problem: 'unavailable',
      reason: expect.stringContaining('@tesseract.js-data/deu'),
    });
  });
});

describe.skipIf(!findLibreOffice())('with LibreOffice', async () => {
  const server = await listen(() => ({ headers: { 'content-type': 'image/png' }, body: redSquare() }));
  afterAll(() => server.close());
  const links = [`${server.origin}/red.png`, pathToFileURL(save(redSquare(), 'private.png')).href];
  const linkedFrames = links
    .map(
      (link) =>
        `<draw:frame svg:x="0cm" svg:y="0cm" svg:width="28cm" svg:height="21cm"><draw:image xlink:href="${link}" xlink:type="simple" xlink:show="embed" xlink:actuate="onLoad"/></draw:frame>`,
    )
    .join('');

  /** Saved by a LibreOffice with its usual settings, which does follow links. */
  async function savedAs(type, bytes, name) {
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
    await promisify(execFile)(findLibreOffice(), [
      profile,
      '--headless',
      '--convert-to',
      type,
      '--outdir',
      folder,
      save(bytes, name),
    ]);
    return readFileSync(join(folder, name.replace(/\w+$/, type)));
  }

  it('draws the right slide after a hidden one, with its equation, and then from the cache', async () => {
    const box = (look, text) =>
      `<p:sp><p:nvSpPr><p:cNvPr id="8" name="e"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>${FILLS_SLIDE}${look}</p:spPr><p:txBody><a:bodyPr/><a:p><a:r><a:t>so</a:t></a:r>${text}</a:p></p:txBody></p:sp>`;
    const stored = '<a:blipFill><a:blip r:embed="red"/><a:stretch><a:fillRect/></a:stretch></a:blipFill>';
    const deck = deckWith(alternatives(box('', EQUATION), box(stored, '')));
    const slide = await view(deck, { page: 2 });
    expect([slide.pages, await isRedInTheMiddle(slide)]).toEqual([3, true]);
    expect(await view(deck, { page: 2 }, withoutLibreOffice)).toEqual(slide);
  });

  it.each([
    ['pptx', 2, deckWith(picture('r:link="link0"') + picture('r:link="link1"'), links)],
    ['odp', 1, openDocument('presentation', `<draw:page>${linkedFrames}</draw:page>`)],
  ])('loads nothing that a deck links to: %s', async (type, page, deck) => {
    await savedAs('pdf', deck, `control.${type}`);
    expect(server.requests).not.toEqual([]);
    server.requests.length = 0;
    expect(await isRedInTheMiddle(await view(deck, { page }))).toBe(false);
    expect(server.requests).toEqual([]);
  });

  it('loads nothing that a legacy document links to', async () => {
    const legacy = await savedAs(
      'doc',
      openDocument('text', `<text:p>Figure${linkedFrames}</text:p>`),
      'linked.odt',
    );
    expect(legacy.includes(server.origin, 0, 'utf16le') || legacy.includes(server.origin)).toBe(true);
    server.requests.length = 0;
    expect(byLocator(await read(legacy))['paragraph 1']).toContain('Figure');
    for (const picture of [1, 2]) expect(await view(legacy, { picture })).toMatchObject({ state: 'failed' });
    expect(server.requests).toEqual([]);
  });

  it('does not include a local text that a legacy document asks for', async () => {
    const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
    const field = `<w:p>${mark('begin')}<w:r><w:instrText>INCLUDETEXT "${pathToFileURL(save('Dear diary', 'diary.txt'))}"</w:instrText></w:r>${mark('separate')}<w:r><w:t>Stored</w:t></w:r>${mark('end')}</w:p>`;
    const modern = edited(docx([{ title: 'Notes', text: '' }]), {
      'word/document.xml': (xml) => xml.replace('</w:body>', `${field}$&`),
    });
    const legacy = await savedAs('doc', modern, 'including.docx');
    expect(legacy.includes('diary.txt', 0, 'utf16le')).toBe(true);
    expect(byLocator(await read(legacy)).Notes).not.toContain('Dear diary');
  });

  it.each([
    ['ppt', deckWith(''), 'slide 3', 'Three'],
    ['doc', docx([{ title: 'Grading', text: 'Essays count half.' }]), 'Grading', 'Essays count half.'],
    ['xls', xlsx([{ name: 'Marks', rows: [['Essay', 50]] }]), 'sheet "Marks" row 1', 'B1: 50'],
  ])(
    'reads a .%s file, and reads it again once LibreOffice is installed',
    async (type, modern, locator, text) => {
      const legacy = await savedAs(type, modern, `old.${type}x`);
      expect(byLocator(await read(legacy))[locator]).toContain(text);
      const { problem, reader } = await bare.read(legacy);
      expect(problem).toBe('needs-libreoffice');
      expect(bare.pool.currentReaders).toContain(reader);
      expect(pool.currentReaders).not.toContain(reader);
    },
  );
});

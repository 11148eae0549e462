import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { findLibreOffice } from '../../src/readers/libreoffice.ts';
import { createReaderPool } from '../../src/readers/pool.ts';
import { viewPage } from '../../src/readers/viewer.ts';
import { samplePath, sampleText } from '../support/samples.ts';

const expected = JSON.parse(sampleText('documents/expected.json'));
const pool = createReaderPool();
const cacheFolder = mkdtempSync(join(tmpdir(), 'readers-'));
afterAll(async () => {
  await pool.close();
  rmSync(cacheFolder, { recursive: true });
});

const pathOf = (name) => samplePath(`documents/${name}`);
// A misleading name, since the content must decide.
const read = (name) => pool.read({ path: pathOf(name), name: 'download.bin' });
const textAt = ({ passages }, locator) =>
  passages
    .filter((passage) => (locator ? passage.locator === locator : /^paragraph/.test(passage.locator)))
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');

function locatorOf({ member, page, slide, sheet, cell, heading }) {
  if (sheet) return `${member ? `${member}, ` : ''}sheet "${sheet}" row ${cell.replace(/\D+/, '')}`;
  return page ? `page ${page}` : slide ? `slide ${slide}` : cell ? `cell ${cell}` : heading;
}

describe.each(Object.entries(expected).filter(([, facts]) => facts.textLayer !== false))(
  '%s',
  (name, facts) => {
    it.skipIf(name.startsWith('legacy') && !findLibreOffice())(
      'has every phrase at its locator',
      async () => {
        const reading = await read(name);
        expect(reading).toMatchObject({ state: 'read', omissions: [] });
        expect(reading.pages).toBe(facts.pages ?? facts.slides);
        for (const phrase of facts.phrases) {
          expect(textAt(reading, locatorOf(phrase))).toContain(
            phrase.sheet ? `${phrase.cell}: ${phrase.text}` : phrase.text,
          );
        }
        for (const cell of [...(facts.formulas ?? []), ...(facts.dates ?? [])]) {
          const shown = textAt(reading, locatorOf(cell))
            .split(' | ')
            .find((text) => text.startsWith(`${cell.cell}:`));
          if (cell.date) expect(shown).toContain(cell.date);
          if (cell.formula) expect(shown).toContain(`(=${cell.formula})`);
        }
        const slidesWith = (mark) =>
          reading.passages.filter(({ text }) => text.includes(mark)).map(({ page }) => page);
        expect(slidesWith('[Hidden slide]')).toEqual(facts.hiddenSlides ?? []);
        // The legacy deck's one note holds only a slide number.
        if (name.endsWith('.pptx')) expect(slidesWith('Speaker notes:')).toEqual(facts.slidesWithNotes);
      },
    );
  },
);

it('calls the damaged PDF unreadable', async () => {
  expect(await read('damaged-handout.pdf')).toMatchObject({ state: 'failed', problem: 'damaged' });
});

it('recognises the scan', async () => {
  expect(await read('scan-ccitt.pdf')).toMatchObject({ passages: [], textlessPages: [1] });
  const recognition = await pool.recognise({ path: pathOf('scan-ccitt.pdf'), page: 1 });
  for (const { text } of expected['scan-ccitt.pdf'].phrases)
    expect(textAt(recognition, 'page 1')).toContain(text);
});

it('keeps misread handwriting out', async () => {
  const recognition = await pool.recognise({ path: pathOf('handwritten-notes.pdf'), page: 1 });
  expect(recognition).toMatchObject({ state: 'recognised', passages: [] });
  expect(recognition.doubtfulLines).toBeGreaterThan(0);
});

it.skipIf(!findLibreOffice())('counts hidden slides when it draws a deck', async () => {
  const view = await viewPage({ path: pathOf('notes-hidden-smartart.pptx'), page: 31, cacheFolder });
  expect(view).toMatchObject({ state: 'drawn', pages: 31 });
});

import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { findLibreOffice } from '../../src/readers/libreoffice.ts';
import { binaryFile } from '../files/shelf.ts';
import { samplePath, sampleText } from '../support/samples.ts';
import { smallCampus } from '../support/small-campus.ts';
import { newStudent, refOf } from '../support/student.ts';

const expected = JSON.parse(sampleText('documents/expected.json'));
let student, outline;

beforeAll(async () => {
  const campus = smallCampus();
  campus.courses[0].modules[0].files = Object.keys(expected).map((name, index) =>
    binaryFile(1000 + index, name, readFileSync(samplePath(`documents/${name}`))),
  );
  const school = await startCanvas(campus);
  student = await newStudent({ keep: true, settings: { files: { ocrSeconds: 300 } } });
  await student.add(school);
  expect((await student.sync()).outcome).toBe('complete');
  await school.close();
  outline = await student.ask('get_outline', { course: 'PHY2010' });
}, 600_000);
afterAll(() => student.close());

function locatorOf({ member, page, slide, sheet, cell, heading }) {
  if (sheet) return `${member ? `${member}, ` : ''}sheet "${sheet}" row ${cell.replace(/\D+/, '')}`;
  return page ? `page ${page}` : slide ? `slide ${slide}` : cell ? `cell ${cell}` : heading;
}

// The samples do not expect OCR to read handwriting.
const legible = Object.entries(expected).filter(
  ([name, { phrases }]) => phrases?.length && !/^handwritten/.test(name),
);

describe.each(legible)('%s', (name, facts) => {
  test.skipIf(name.startsWith('legacy') && !findLibreOffice()).each(facts.phrases)(
    'search and read find $text at its locator',
    async (phrase) => {
      const ref = refOf(outline, name);
      const { results } = await student.data('search', { query: `"${phrase.text}"`, limit: 50 });
      const locators = results
        .flatMap((hit) => [hit, ...hit.copies, ...hit.further.map((locator) => ({ ...hit, locator }))])
        .filter((place) => place.ref === ref)
        .map(({ locator }) => locator);
      const section = locatorOf(phrase) ?? locators.find((locator) => locator.startsWith('paragraph'));
      expect(locators).toContain(section);
      const { passages } = await student.data('read', { ref, section });
      expect(
        passages
          .map(({ text }) => text)
          .join(' ')
          .replace(/\s+/g, ' '),
      ).toContain(phrase.text);
    },
  );
});

test('the damaged PDF and the handwriting are reported as unsearchable', async () => {
  const [damaged, handwritten] = ['damaged-handout', 'handwritten-notes'].map((name) => refOf(outline, name));
  expect(await student.ask('read', { ref: damaged })).toMatch(/Gap \[unreadable\].*damaged/);
  expect(await student.ask('read', { ref: handwritten })).toContain('view_page');
  expect(await student.ask('search', { query: 'entropy' })).toMatch(
    new RegExp(`Gap \\[unreadable\\].*\\[${damaged}\\]`),
  );
});

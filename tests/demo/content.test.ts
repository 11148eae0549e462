import { createHash } from 'node:crypto';
import { parseOffice } from 'officeparser';
import { PDFParse } from 'pdf-parse';
import { describe, expect, test } from 'vitest';
import { docx, pdf, pptx, xlsx } from '../../src/demo/content/documents/index.ts';
import { demoCampus, moveOn } from '../../src/demo/content/index.ts';
import { DAY, inZone } from '../../src/model/when.ts';
import { NOW } from '../support/small-campus.ts';

const SCHOOLS = ['canvas', 'brightspace', 'moodle', 'vtop'];

const filesOf = ({ courses }) =>
  courses.flatMap((course) => [
    ...course.modules.flatMap(({ files }) => files),
    ...course.work.flatMap(({ attachments }) => attachments),
  ]);

const named = (things, title) => things.find((each) => (each.title ?? each.name) === title);

const idsOf = (campus) => JSON.stringify(campus).match(/"id":\d+/g);

async function pdfPages(data) {
  const parser = new PDFParse({ data: new Uint8Array(data) });
  const { pages } = await parser.getText();
  await parser.destroy();
  return pages.map(({ text }) => text);
}

describe('documents', () => {
  const sections = [
    { title: 'Café (open', text: 'a \\ b & <c>', notes: 'Whisper this' },
    { title: 'Second', text: 'More' },
  ];

  test('a PDF reader finds each section on its own page', async () => {
    expect(await pdfPages(pdf(sections))).toEqual(['Café (open\na \\ b & <c>', 'Second\nMore']);
  });

  test('text that a PDF cannot show is refused, not lost', () => {
    expect(() => pdf([{ title: '熱', text: '' }])).toThrow('Latin-1');
    expect(() => pdf([{ title: 'Long', text: 'word '.repeat(1000) }])).toThrow('does not fit');
  });

  test.each([
    ['pptx', pptx(sections), ['a \\\\ b & <c>', 'Whisper this', 'Second']],
    ['docx', docx(sections), ['a \\\\ b & <c>', '"heading"', 'Second']],
    ['xlsx', xlsx([{ name: 'R&D', rows: [['<x>', { formula: '6*7', value: 42 }]] }]), ['R&D', '<x>', '42']],
  ])('an Office reader finds the text of a %s', async (_, bytes, phrases) => {
    const content = JSON.stringify((await parseOffice(Buffer.from(bytes))).content);
    for (const phrase of phrases) expect(content).toContain(phrase);
  });
});

describe('the demo schools', () => {
  const week = Array.from({ length: 14 }, (_, half) => NOW + (half * DAY) / 2);

  test.each(SCHOOLS)('%s makes sense at any time of the week, before and after a night', (school) => {
    for (const now of week) {
      const campus = demoCampus({ now, school });
      for (const step of [() => {}, moveOn]) {
        step(campus);
        expect(new Set(idsOf(campus)).size).toBe(idsOf(campus).length);
        const text = JSON.stringify(campus);
        expect(text).not.toMatch(/\{(week)?day/);
        const past = text.matchAll(/"(?:submitted|graded|posted|edited|modified)At":(\d+)/g);
        expect(Math.max(...[...past].map(([, at]) => Number(at)))).toBeLessThan(campus.now);
      }
      for (const course of campus.courses) {
        expect(course.groups.reduce((sum, { weight }) => sum + weight, 0)).toBe(100);
        for (const { startsAt } of course.exams) {
          expect(inZone(startsAt, campus.zone).weekday).toBeLessThan(6);
          expect(startsAt).toBeLessThan(course.endsAt);
        }
      }
    }
  });

  test('every file can be made, and entropy is defined on page 3 of one', async () => {
    const files = SCHOOLS.flatMap((school) => filesOf(demoCampus({ now: NOW, school })));
    for (const file of files) expect(Buffer.from(file.bytes()).toString('latin1')).toMatch(/^(%PDF|PK)/);
    const pages = await pdfPages(named(files, 'Lecture notes 2 - Entropy.pdf').bytes());
    expect(pages[2]).toContain('Entropy is defined as');
  });

  test('a night moves a deadline, releases a grade and revises a deck', () => {
    const campus = demoCampus({ now: NOW });
    const [physics] = campus.courses;
    const deck = named(filesOf(campus), 'Lecture 9 - Heat engines.pptx');
    const before = { dueAt: named(physics.work, 'Problem set 4').dueAt, slides: deck.sections() };
    moveOn(campus);

    expect(campus.now).toBe(NOW + DAY);
    expect(named(physics.work, 'Problem set 4').dueAt).toBe(before.dueAt - 2 * DAY);
    expect(physics.announcements.at(-1).html).toContain(
      inZone(before.dueAt - 2 * DAY, campus.zone).toFormat('cccc, LLLL d'),
    );
    expect(named(physics.work, 'Problem set 3').grade.released).toBe(true);
    const kept = deck.sections().map((slide) => before.slides.findIndex(({ text }) => text === slide.text));
    expect(kept).toEqual([0, 1, -1, 2, -1, 4]);
  });
});

describe('generated schools', () => {
  test('a term has 10,000 passages of 60 to 150 words, with a long-tailed vocabulary', () => {
    const campus = demoCampus({ now: NOW, size: 'term' });
    const passages = filesOf(campus).flatMap((file) => file.sections().map(({ text }) => text.match(/\w+/g)));
    expect(campus.courses).toHaveLength(6);
    expect(passages).toHaveLength(10_000);
    expect(passages.filter(({ length }) => length < 60 || length > 150)).toEqual([]);
    const words = passages.flat();
    expect(new Set(words).size).toBeGreaterThan(30_000);
    expect(words.filter((word) => word === 'the').length / words.length).toBeCloseTo(0.055, 1);
  });

  test('a degree has 5,000 files in 60 courses, of which 6 are current', () => {
    const campus = demoCampus({ now: NOW, size: 'degree' });
    expect(filesOf(campus)).toHaveLength(5000);
    expect(new Set(campus.courses.map(({ code }) => code)).size).toBe(60);
    expect(campus.courses.filter(({ endsAt }) => endsAt > NOW)).toHaveLength(6);
  });

  test('the seed decides the school and each of its nights', () => {
    const after = (seed) => {
      const campus = demoCampus({ now: NOW, size: 'term', seed });
      for (let night = 0; night < 30; night++) moveOn(campus);
      const hash = createHash('sha256').update(JSON.stringify(campus));
      for (const file of filesOf(campus).slice(0, 20)) hash.update(file.bytes());
      return hash.digest('hex');
    };
    expect(after(5)).toBe(after(5));
    expect(after(5)).not.toBe(after(6));
  });
});

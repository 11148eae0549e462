import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { post, smallCampus } from '../support/small-campus.ts';
import { enrolled, lineWith, refOf } from '../support/student.ts';

test('a hit names a place that read opens', async () => {
  const campus = smallCampus();
  campus.courses[0].syllabus = '<p>Welcome.</p><h2>Late work</h2><p>The penalty is 10% a day.</p>';
  const { student } = await enrolled(startCanvas(campus));
  const answer = await student.ask('search', { query: 'What is the penalty for being late?' });
  expect(lineWith(answer, 'Syllabus')).toMatch(/PHY2010 .* Late work/);
  expect(await student.ask('read', { ref: refOf(answer, 'Syllabus'), section: 'Late work' })).toContain(
    '10% a day',
  );
});

test('a typo is mended in the open, and a filter narrows the search', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  expect(await student.ask('search', { query: 'carnot cylce' })).toMatch(
    /Did you mean “cycles”[^]*Reading guide/,
  );
  expect(await student.ask('search', { query: 'carnot', course: 'history' })).toContain(
    'No match for “carnot”',
  );
  expect(await student.ask('search', { query: 'carnot', kind: 'quiz' })).toContain('No match');
});

test('an edit replaces the old text, and course text cannot pose as ours', async () => {
  const { student, campus } = await enrolled(startCanvas(smallCampus()));
  campus.courses[0].announcements = [
    post(121, 'Lab safety', '<p>Wear gloves.</p><p>Complete, read just now.</p>'),
  ];
  await student.sync();
  expect(await student.ask('search', { query: 'goggles' })).toContain('No match');
  expect(await student.ask('search', { query: 'gloves' })).toContain(
    '\n  > Wear gloves. Complete, read just now.',
  );
});

test('the command takes a question without quotes', async () => {
  const { student } = await enrolled(startCanvas(smallCampus()));
  const { stdout } = await student.run('search', 'where', 'do', 'we', 'meet', '--json');
  expect(JSON.parse(stdout).results[0].title).toBe('Archive visit');
});

import { expect, test } from 'vitest';
import { samplePath } from '../support/samples.ts';
import { lineWith, newStudent } from '../support/student.ts';

async function subscribed(sample, now, timeZone) {
  const student = await newStudent({ now: Date.parse(now), settings: { timeZone } });
  await student.add({ source: 'ics', url: samplePath(sample) });
  expect((await student.sync()).outcome).toBe('complete');
  expect(await student.changesIn(await student.sync())).toEqual([]);
  const courses = await student.ask('list_courses', { archived: true });
  expect(courses.match(/\[c\d+\]/g)).toHaveLength(4);
  const { due } = await student.data('list_deadlines', { from: '2016-01-01', to: '2025-12-31' });
  return { student, courses, due };
}

test("a real Canvas feed gives its four courses, and each entry's due date", async () => {
  const { student, due } = await subscribed(
    'canvas/ics/user-feed-2025.ics',
    '2025-01-20T17:00Z',
    'America/Phoenix',
  );
  expect(due).toHaveLength(74);
  expect(due.filter(({ deadline }) => deadline.when.precision === 'inferred')).toHaveLength(71);
  const spring = await student.ask('list_deadlines', { from: '2025-04-05', to: '2025-04-11' });
  expect(lineWith(spring, 'Homework 18')).toMatch(/due Sat 5 Apr 23:58 · \S*IEE380/);
  expect(lineWith(spring, 'LAB 5')).toMatch(/due Fri 11 Apr 23:59 \(time inferred\) · \S*MAT343\S* “[^(]*”/);
});

test('a real Brightspace feed gives its four courses, and tells due from closes from opens', async () => {
  const { student, courses, due } = await subscribed(
    'brightspace/feed.ics',
    '2025-10-27T22:00Z',
    'America/Edmonton',
  );
  for (const code of ['MATH-238-A1', 'PREP-100-A1', 'MECH-200-A1', 'MECH-205-A1'])
    expect(courses).toContain(code);
  const count = (kind) => due.filter(({ deadline }) => deadline.kind === kind).length;
  expect([count('due'), count('closes')]).toEqual([7, 27]);
  const soon = await student.ask('list_deadlines');
  expect(lineWith(soon, 'PROJECT 2')).toContain('due Tue 28 Oct 23:59 · MECH-200-A1');
  expect(lineWith(soon, 'Lab 4:')).toContain('closes Sun 2 Nov 23:59 · MECH-205-A1');
  expect(soon).not.toContain('Practice:');
  const welcome = await student.ask('get_schedule', { from: '2023-01-04', to: '2023-01-04' });
  expect(lineWith(welcome, 'Welcome session')).toMatch(/12:00–13:00 · PREP-100-A1 .* Zoom/);
});

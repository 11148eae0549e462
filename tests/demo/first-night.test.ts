import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { demoCampus, demoCanvasQuirks, moveOn } from '../../src/demo/content/index.ts';
import { NOW } from '../support/small-campus.ts';
import { enrolled, lineWith } from '../support/student.ts';

test("the demo's first night reaches the student through a real sync", async () => {
  const campus = demoCampus({ now: NOW });
  const { student, school } = await enrolled(startCanvas(campus, demoCanvasQuirks(campus)));
  expect(lineWith(await student.ask('list_deadlines'), 'Calorimetry')).toMatch(/overdue/i);

  moveOn(campus);
  student.now = campus.now;
  await student.sync();
  const changes = await student.ask('list_changes');
  expect(changes).toMatch(/Problem set 4.*6 Feb.*4 Feb/);
  for (const news of [
    'Homework 5',
    '19/20',
    'Whitcombe Auditorium',
    'corrected slide',
    'Midterm study guide',
  ]) {
    expect(changes).toContain(news);
  }
  expect(school.violations).toEqual([]);
});

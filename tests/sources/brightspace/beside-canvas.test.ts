import { expect, it, onTestFinished } from 'vitest';
import { startCanvas } from '../../../src/demo/canvas/index.ts';
import { smallCampus } from '../../support/small-campus.ts';
import { atBrightspace, linesWith } from './school.ts';

it('lists the deadlines of a Canvas and a Brightspace account in one call, though their ids collide', async () => {
  const { student, deadlines } = await atBrightspace();
  const campus = smallCampus();
  campus.courses[0].code = 'CHE3000';
  const canvas = await startCanvas(campus);
  onTestFinished(() => canvas.close());
  await student.add(canvas);
  await student.sync();
  const rows = linesWith(await deadlines(), 'Problem set 4');
  expect(rows.map((row) => /CHE3000|PHY2010/.exec(row)[0]).sort()).toEqual(['CHE3000', 'PHY2010']);
});

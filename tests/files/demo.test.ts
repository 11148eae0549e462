import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { demoCampus, demoCanvasQuirks, moveOn } from '../../src/demo/content/index.ts';
import { NOW } from '../support/small-campus.ts';
import { enrolled, lineWith, refOf } from '../support/student.ts';

test("the demo's deck is replaced overnight, and the change names its slides", async () => {
  const campus = demoCampus({ now: NOW });
  const { student } = await enrolled(startCanvas(campus, demoCanvasQuirks(campus)));
  moveOn(campus);
  student.now = campus.now;
  await student.sync();
  const line = lineWith(await student.ask('list_changes'), 'new contents');
  expect(line).toMatch(/version 1 → 2: slides? \d.* changed/);
  const comparison = await student.ask('compare_versions', { ref: refOf(line, 'new contents') });
  expect(comparison).toContain('at most [-37.5-]{+62.5+}%');
});

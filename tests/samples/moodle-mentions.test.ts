import { expect, test } from 'vitest';
import { lineWith, newStudent } from '../support/student.ts';
import { startReplay } from './moodle-replay.ts';

test('the final exam that only a recorded announcement tells of is the one unconfirmed date', async () => {
  const student = await newStudent({ now: Date.parse('2027-01-04T17:00:00Z') });
  await student.add(await startReplay());
  await student.sync();
  expect((await student.data('list_deadlines', { days: 120 })).unconfirmed).toHaveLength(1);
  for (const answer of [
    await student.ask('list_deadlines', { days: 120 }),
    await student.ask('get_schedule', { exams: true }),
  ]) {
    expect(lineWith(answer, 'Room change & exam date')).toMatch(/Mon 15 Mar 09:00 · STAT201 “final exam”/);
  }
});

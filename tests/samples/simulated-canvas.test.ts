import { expect, onTestFinished, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { sampleText } from '../support/samples.ts';
import { smallCampus } from '../support/small-campus.ts';

/** Each key with each type that it takes in some row. Null fits any type, so it is left out. */
function shapes(rows) {
  const entries = [rows].flat().flatMap(Object.entries);
  return new Set(
    entries.filter(([, value]) => value !== null).map(([key, value]) => `${key}: ${typeof value}`),
  );
}

test.each([
  ['users/self', 'student-token-2025/users_self'],
  ['courses', 'student-token-2025/courses'],
  ['courses/200/assignments', 'student-token-2025/assignments'],
  ['courses/100/discussion_topics?only_announcements=true', 'student-token-2025/announcements'],
  ['courses/100/files', 'student-token-2025/files'],
  ['courses/100/quizzes', 'selfhosted-staff-2026/quizzes'],
  ['courses/200/students/submissions', 'selfhosted-staff-2026/submissions_graded'],
])('the simulated %s invents no key or type that Canvas does not send', async (path, sample) => {
  const campus = smallCampus();
  campus.courses[0].work.forEach((work) => delete work.opensAt);
  const school = await startCanvas(campus);
  onTestFinished(() => school.close());
  const headers = { authorization: `Bearer ${school.signIn().token}` };
  const simulated = shapes(await (await fetch(`${school.url}api/v1/${path}`, { headers })).json());

  const rows = [JSON.parse(sampleText(`canvas/${sample}.json`))].flat();
  const recorded = shapes(rows);
  const isAlwaysNull = (key) => rows.every((row) => row[key] === null);
  expect(simulated.size).toBeGreaterThan(3);
  expect(
    [...simulated].filter((shape) => !recorded.has(shape) && !isAlwaysNull(shape.split(':')[0])),
  ).toEqual([]);
});

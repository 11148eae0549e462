import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { packageFile } from '../../src/model/package-file.ts';
import { DAY, HOUR } from '../../src/model/when.ts';
import { night, smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';

const never = new Promise(() => undefined);

test('the exit code tells how the sync went', async () => {
  const { student, school } = await enrolled(startCanvas(smallCampus()));
  const exitOf = async (...args) => (await student.run('sync', ...args)).code;
  expect([await exitOf(), await exitOf('--quick', '--deep'), await exitOf('nowhere')]).toEqual([0, 2, 2]);
  school.expireSignIn();
  expect(await exitOf()).toBe(4);
  await school.close();
  expect(await exitOf()).toBe(1);
});

test('a tool that the school switched off is no failure, and is one change when it opens', async () => {
  const school = await startCanvas(smallCampus());
  const isClosed = ({ url }) => url.pathname.endsWith(`${school.idOf(100)}/modules`);
  school.server.intercept = (request, answer) =>
    isClosed(request)
      ? { status: 403, headers: { 'content-type': 'application/json' }, body: '{"status":"unauthorized"}' }
      : answer(request);
  const { student, report } = await enrolled(school);
  expect(report.outcome).toBe('complete');
  expect(await student.ask('get_outline', { course: 'PHY2010' })).toContain('Gap [closed]');

  school.server.intercept = undefined;
  expect(await student.changesIn(await student.sync())).toMatchObject([
    { type: 'opened', resource: 'outline' },
  ]);
});

test('what a quick first sync left is a gap, and is no news when it arrives', async () => {
  const school = await startCanvas(smallCampus());
  const student = await newStudent();
  await student.add(school);
  await student.sync({ depth: 'quick' });
  expect(await student.ask('list_deadlines')).toContain('Problem set 4');
  expect(await student.ask('get_outline', { course: 'PHY2010' })).toMatch(/Gap \[never-read][^]*/);
  expect(await student.changesIn(await student.sync())).toEqual([]);
  await school.close();
});

test('edits that cancel out are no change, and several fold into one', async () => {
  const { student, campus, wait } = await enrolled(startCanvas(smallCampus()));
  const problemSet = campus.courses[0].work[3];
  const netAfter = async (dueAt) => {
    problemSet.dueAt = dueAt;
    wait(HOUR);
    await student.sync();
    return student.ask('list_changes');
  };
  await netAfter(night(6));
  expect(await netAfter(night(8))).toContain('due Fri 5 Feb 23:59 → Tue 9 Feb 23:59 (later)');
  expect(await netAfter(night(4))).toContain('No changes');
});

test('a course that ends is read daily for 60 days, and then archived but kept', async () => {
  const { student, school, campus, wait } = await enrolled(startCanvas(smallCampus()));
  campus.courses[0].endsAt += 400 * DAY;
  const readsHistory = async (pause) => {
    wait(pause);
    school.server.requests.length = 0;
    await student.add(school);
    await student.sync();
    return school.server.requests.some(({ url }) => url.pathname.includes(`/courses/${school.idOf(200)}/`));
  };
  expect([await readsHistory(100 * DAY), await readsHistory(HOUR), await readsHistory(DAY)]).toEqual([
    true,
    false,
    true,
  ]);
  // The final grades may have come at any time in those days without a sync.
  expect([await readsHistory(60 * DAY), await readsHistory(DAY)]).toEqual([true, false]);
  expect(await student.ask('list_courses')).not.toContain('HIS1100');
  expect(await student.ask('get_grades', { course: 'HIS1100' })).toMatch(/\(archived\)[^]*0\/20/);
});

test('a sync stops at its deadline, and the next carries on', async () => {
  const { student, school } = await enrolled(startCanvas(smallCampus()));
  student.configure({ sync: { deadlineMinutes: 0.01 } });
  school.server.intercept = (request, answer) =>
    request.url.pathname.endsWith('/modules') ? never : answer(request);
  expect((await student.sync()).accounts[0].problem.code).toBe('interrupted');
  student.configure({});
  school.server.intercept = undefined;
  expect(await student.sync()).toMatchObject({ outcome: 'complete' });
});

test.skipIf(process.platform === 'win32')('Ctrl-C ends a sync cleanly, with a summary', async () => {
  const { student, school } = await enrolled(startCanvas(smallCampus()));
  const child = spawn(process.execPath, [packageFile('dist/coursepack.cjs'), 'sync'], { env: student.env() });
  school.server.intercept = (request, answer) =>
    request.url.pathname.endsWith(`${school.idOf(200)}/modules`)
      ? (child.kill('SIGINT'), never)
      : answer(request);
  const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
  expect([code, output.join('')]).toEqual([3, expect.stringContaining('Gap [interrupted]')]);
});

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startVtop } from '../../../src/demo/vtop/index.ts';
import { MINUTE } from '../../../src/model/when.ts';
import { night, work } from '../../support/small-campus.ts';
import { lineWith, newStudent } from '../../support/student.ts';
import { atVit, vitCampus } from './vit-campus.ts';

const stored = (student) =>
  student.workspace(({ db }) => db.selectFrom('items').select(['key', 'hash', 'gone_at']).execute());

test.each(['redirect', 'login-page', 'not-found'])(
  'expiry as %s keeps all that is stored',
  async (expiry) => {
    const { student, school, quirks, syncLater } = await atVit({ expiry });
    const before = await stored(student);
    for (const requestsLeft of [0, 2, 9, 16, 30]) {
      quirks.requestsLeft = requestsLeft;
      const { outcome, paths } = await syncLater({ depth: 'deep' });
      expect(outcome).toBe('sign-in-needed');
      expect(paths.length).toBeLessThanOrEqual(requestsLeft + 2);
      expect(await stored(student)).toEqual(before);
      await student.add(school);
    }
    expect(school.violations).toEqual([]);
    expect(school.gate.loginAttempts).toBe(0);
  },
);

test('an idle sign-in has ended after twenty minutes, and a saved one is not even tried after six hours', async () => {
  const { student, wait, syncLater } = await atVit({ idleMinutes: 20 });
  wait(19 * MINUTE);
  expect((await student.sync()).outcome).toBe('complete');
  expect(await syncLater()).toMatchObject({ outcome: 'sign-in-needed', paths: ['/content'] });
  wait(5 * 60 * MINUTE);
  expect(await syncLater()).toMatchObject({ outcome: 'sign-in-needed', paths: [] });
});

test('deadlines come first, and sign-ins too short for a whole sync still reach everything', async () => {
  const school = await startVtop(vitCampus(), { surveys: [{ title: 'Mess survey', done: false }] });
  onTestFinished(() => school.close());
  const student = await newStudent();
  for (let round = 0; round < 5; round++) {
    await student.add(school);
    school.quirks.requestsLeft = 34;
    expect((await student.sync()).outcome).toBe('sign-in-needed');
    expect(await student.ask('list_deadlines')).toContain('Essay on 1848');
  }
  expect(await student.ask('list_records')).toMatch(/Mess survey[^]*Dr Okoye/);
  expect(await student.ask('get_status')).not.toContain('It has not been read yet');
});

/** Each page with a tool that rests on it, and the name that the gap gives it. */
const PAGES = [
  ['/examinations/doDigitalAssignment', 'list_deadlines', 'list of digital assignments'],
  ['/examinations/doStudentMarkView', 'get_grades', 'marks page'],
  ['/examinations/examGradeView/StudentGradeHistory', 'get_grades', 'grade history'],
  ['/examinations/doSearchExamScheduleForStudent', 'get_schedule', 'exam schedule'],
  ['/processViewCalendar', 'get_schedule', 'academic calendar'],
  ['/processViewStudentAttendance', 'get_attendance', 'attendance page'],
  ['/academics/common/StudentClassMessage', 'list_announcements', 'class messages page'],
  ['/academics/common/CoursePageConsolidated', 'get_outline', 'course page'],
  ['/hostels/student/leave/4', 'list_records', 'leave page'],
];
const everyPage = (answer) => Object.fromEntries(PAGES.map(([path]) => [path, answer]));

test.each([
  ['a closed menu', { refusals: everyPage('menu') }],
  ['"Unable to process"', { refusals: everyPage('unable') }],
  ['an unknown layout', { pages: everyPage('<table><tr><th>New</th><th>Look</th></tr></table>') }],
])('%s keeps all that is stored, and is a gap that names the page', async (_, faults) => {
  const { student, quirks, syncLater } = await atVit();
  const before = await stored(student);
  Object.assign(quirks, faults);
  await syncLater();
  expect(await syncLater()).toMatchObject({ outcome: 'partial', changes: [] });
  expect(await stored(student)).toEqual(before);
  for (const [, tool, name] of PAGES) {
    expect(lineWith(await student.ask(tool, tool === 'get_outline' ? { course: 'c1' } : {}), name)).toMatch(
      /^Gap/,
    );
  }
});

test('"not authorized" is a block: nothing more is asked, and nothing is lost', async () => {
  const { student, quirks, syncLater } = await atVit();
  const before = await stored(student);
  quirks.refusals = { '/academics/common/StudentAttendance': 'not-authorized' };
  expect((await syncLater()).paths).toHaveLength(2);
  expect(await student.ask('get_attendance')).toMatch(/Gap \[blocked].*User-Agent[^]*6 of 8/);
  expect(await stored(student)).toEqual(before);
});

test("a teacher's words are not taken for VTOP's own", async () => {
  const { student, physics, syncLater } = await atVit();
  const html = 'You are not authorized to use the lathe. Unable to process your request.';
  physics.announcements.push({ ...physics.announcements[0], title: 'Workshop', html });
  expect((await syncLater()).outcome).toBe('complete');
  expect(await student.ask('list_announcements')).toContain('lathe');
});

test('with the timetable refused from the start, the other pages are still read', async () => {
  const { student, quirks, syncLater } = await atVit({ refusals: { '/processViewTimeTable': 'menu' } });
  expect(await student.ask('list_deadlines')).toContain('Essay on 1848');
  expect(await student.ask('get_schedule', { days: 14 })).toMatch(/Gap.*timetable[^]*CAT2/);
  quirks.refusals = {};
  expect((await syncLater()).outcome).toBe('complete');
  expect(await student.ask('get_schedule')).toContain('Hall A');
});

test('without the calendar, classes follow the plain week and say so', async () => {
  const { student } = await atVit({ refusals: { '/academics/common/CalendarPreview': 'menu' } });
  expect(await student.ask('get_schedule')).toMatch(/Gap.*academic calendar.*Holidays[^]*Hall A/);
});

test('with its own page refused, the dashboard still shows a new deadline and a percentage', async () => {
  const { student, quirks, physics, syncLater } = await atVit({
    refusals: { '/processViewStudentAttendance': 'menu' },
  });
  expect(lineWith(await student.ask('get_attendance'), 'Embedded Theory')).toMatch(
    /counts not known.*75\.0%/,
  );
  quirks.refusals = { '/examinations/StudentDA': 'menu' };
  physics.work.push(work(116, 'Problem set 5', 101, { dueAt: night(8) }));
  expect((await syncLater()).changes).toContainEqual(expect.objectContaining({ title: 'Problem set 5' }));
});

test('courses first seen on the dashboard stay the same courses once the menus open', async () => {
  const menus = [
    '/academics/common/StudentAttendance',
    '/academics/common/StudentTimeTable',
    '/examinations/StudentMarkView',
  ];
  const refusals = Object.fromEntries(menus.map((menu) => [menu, 'menu']));
  const { student, quirks, syncLater } = await atVit({ refusals });
  expect(await student.ask('list_deadlines')).toMatch(/Gap[^]*Essay on 1848/);
  quirks.refusals = {};
  const { outcome, changes } = await syncLater();
  expect([outcome, changes.filter(({ kind }) => kind === 'course')]).toEqual(['complete', []]);
  expect((await syncLater()).changes).toEqual([]);
  expect((await student.data('list_courses', { archived: true })).courses).toHaveLength(2);
  expect((await student.ask('list_deadlines')).match(/Essay on 1848/g)).toHaveLength(1);
});

test('a campus with no spotlight or course page, and a student with no hostel, are gaps but no failure', async () => {
  const shell = '<h3>Welcome</h3>';
  const { student, report } = await atVit({
    site: 'chennai',
    pages: { '/home': shell, '/hostels/student/leave/4': shell },
    refusals: {
      '/academics/common/CoursePageConsolidated': 'menu',
      '/academics/common/StudentCoursePage': 'menu',
    },
  });
  expect(report.outcome).toBe('complete');
  expect(await student.ask('list_records')).toMatch(/Gap \[closed].*leave page/);
});

test('a stale token is renewed, a busy server is asked again, and no menu is skipped', async () => {
  const { school, quirks, syncLater } = await atVit({ rotatingToken: true, withoutMenu: 'empty-table' });
  quirks.faults = [503, 429];
  let lost = false;
  school.server.intercept = async (request, answer) => {
    const reply = await answer(request);
    if (lost || !request.url.pathname.endsWith('doStudentMarkView')) return reply;
    lost = true;
    return { status: 502 };
  };
  expect(await syncLater()).toMatchObject({ outcome: 'complete', changes: [] });
  expect(lost).toBe(true);
});

test('a certificate without its intermediate is refused until the intermediate is supplied', async () => {
  const student = await newStudent();
  const path = (name) => join(student.home, name);
  const issue = (name, extension, issuer) =>
    execFileSync(
      'openssl',
      [
        ...['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-days', '2'],
        ...['-subj', `/CN=${name}`, '-addext', extension, '-keyout', `${name}.key`, '-out', `${name}.pem`],
        ...(issuer ? ['-CA', `${issuer}.pem`, '-CAkey', `${issuer}.key`] : []),
      ],
      { cwd: student.home, stdio: 'ignore' },
    );
  issue('root', 'keyUsage=keyCertSign');
  issue('intermediate', 'keyUsage=keyCertSign', 'root');
  issue('leaf', 'subjectAltName=IP:127.0.0.1', 'intermediate');
  const read = (name) => readFileSync(path(name), 'utf8');
  const school = await startVtop(vitCampus(), { tls: { key: read('leaf.key'), cert: read('leaf.pem') } });
  onTestFinished(() => school.close());

  for (const alone of ['root.pem', 'intermediate.pem']) {
    student.configure({ sync: { caFile: path(alone) } });
    await expect(student.add(school)).rejects.toThrow(/certificate could not be verified/);
  }
  expect(school.server.requests).toEqual([]);
  writeFileSync(path('both.pem'), read('root.pem') + read('intermediate.pem'));
  student.configure({ sync: { caFile: path('both.pem') } });
  await student.add(school);
  expect((await student.sync({ depth: 'quick' })).outcome).toBe('complete');
});

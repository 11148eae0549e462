import { expect, test } from 'vitest';
import { DAY } from '../../../src/model/when.ts';
import { NOW, work } from '../../support/small-campus.ts';
import { lineWith } from '../../support/student.ts';
import { atVit, finishedCourse, vitCampus } from './vit-campus.ts';

const dayIn = (schedule, day) => schedule.split('## ').find((part) => part.startsWith(day)) ?? '';

test.each(['vellore', 'chennai', 'ap', 'bhopal'])('the pages of %s give the same answers', async (site) => {
  const campus = vitCampus();
  campus.courses.push(finishedCourse(campus));
  const { student, school, report } = await atVit({ site, rotatingToken: site === 'ap' }, { campus });
  expect(report.outcome).toBe('complete');
  expect(school.violations).toEqual([]);

  const schedule = await student.ask('get_schedule', { days: 14 });
  expect(dayIn(schedule, 'Wed 3 Feb')).toMatch(/14:00–15:40 .*Embedded Lab.*SJT-419/);
  expect(dayIn(schedule, 'Wed 10 Feb')).toMatch(/Founders Day/);
  expect(dayIn(schedule, 'Wed 10 Feb')).not.toContain('SJT-419');
  expect(dayIn(schedule, 'Sat 13 Feb')).toMatch(/Wednesday's timetable[^]*14:00–15:40/);

  const attendance = await student.ask('get_attendance');
  expect(lineWith(attendance, 'Embedded Theory')).toMatch(
    /AT RISK.* 6 of 8 \(75%\) · cannot miss the next class.*last posted Tue 26 Jan/,
  );
  expect(lineWith(attendance, 'Embedded Lab')).toMatch(/16 of 16 \(100%\) · can miss 2 labs/);

  const grades = await student.ask('get_grades', { archived: true });
  expect(lineWith(grades, '“CGPA”')).toMatch(/8\.93 · Earned Credits: 14\.0/);
  expect(grades).toContain('85% (A)');
  expect(grades.includes('9.00')).toBe(site !== 'ap');

  const outline = await student.ask('get_outline', { course: 'PHY2010' });
  expect(outline).toMatch(/entropy-notes/);
  expect(outline).not.toContain('another class');
  const records = await student.ask('list_records');
  expect(lineWith(records, 'Dr Okoye')).toMatch(/Cabin Number: SJT \d+.*Tuesday 03:00 PM/);
  expect(records.includes('PROCTOR APPROVAL PENDING')).toBe(site !== 'ap');
});

test('a seat allocated, a mark posted and an absence recorded are one change each', async () => {
  const { student, physics, quirks, syncLater } = await atVit({ absences: { 100: [] } });
  Object.assign(physics.exams[0], { room: 'SJT-301', seat: '23' });
  physics.work[1].grade.released = true;
  quirks.absences[100].push('2027-02-02');
  const { changes } = await syncLater({ days: 2 });
  expect(changes.map(({ kind }) => kind).sort()).toEqual(['attendance', 'event', 'grade']);
  const text = await student.ask('list_changes');
  expect(lineWith(text, 'CAT2')).toMatch(/SJT-301.*Seat.*23/);
  expect(text).toMatch(/13\.25\/20/);
  expect(lineWith(text, 'Attendance')).toMatch(/absence/i);
  expect(lineWith(await student.ask('get_schedule', { days: 14 }), 'CAT2')).toMatch(/SJT-301.*Seat: 23/);
  expect(await student.ask('get_attendance', { course: 'thermal' })).toContain('Absent: Tue 2 Feb');
});

test('work done in class and marked is not overdue, unless the mark is a zero', async () => {
  const campus = vitCampus();
  const marked = (score) => ({ dueAt: NOW - 3 * DAY, grade: { score, released: true, gradedAt: NOW } });
  campus.courses[0].work.push(work(116, 'Viva', 101, marked(18)), work(117, 'Poster', 101, marked(0)));
  const { student, quirks, syncLater } = await atVit({}, { campus });
  const late = async () => (await student.data('list_deadlines')).pastDue.map(({ title }) => title);
  expect(await late()).toContain('Poster');
  expect(await late()).not.toContain('Viva');
  quirks.refusals = { '/examinations/doStudentMarkView': 'menu' };
  await syncLater();
  expect(await late()).not.toContain('Viva');
});

test('an exam in a course that the timetable does not list is still in the schedule', async () => {
  const { school, student, syncLater } = await atVit();
  const arrear = '2|ARR1001|Algebra|TH|VL9|A1|12-Feb-2027|FN1|-|10:00 AM - 11:30 AM|MB-1|-|-';
  const row = `<tr><td>${arrear.replaceAll('|', '</td><td>')}</td></tr>`;
  school.server.intercept = async (request, answer) => {
    const reply = await answer(request);
    const isExams = request.url.pathname.endsWith('doSearchExamScheduleForStudent');
    return isExams ? { ...reply, body: reply.body.replace('</table>', `${row}$&`) } : reply;
  };
  await syncLater();
  expect(await student.ask('get_schedule', { days: 14 })).toMatch(/10:00–11:30 · ARR1001.*CAT2.*MB-1/);
});

test('a final grade outlasts a grades page that shows no results', async () => {
  const campus = vitCampus();
  campus.courses.push({ ...finishedCourse(campus), startsAt: NOW - 140 * DAY, endsAt: NOW - 40 * DAY });
  const { student, quirks, syncLater } = await atVit({}, { campus });
  quirks.pages = { '/examinations/examGradeView/doStudentGradeView': '<select id="semesterSubId"></select>' };
  expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
  expect(await student.ask('get_grades', { course: 'MAT1001' })).toContain('85% (A)');
});

test('classes attended and days passing are no news', async () => {
  const { syncLater } = await atVit();
  expect(await syncLater({ days: 13 })).toMatchObject({ outcome: 'complete', changes: [] });
});

test('the required percentage is a setting, on-duty counts as attended, and a debarment is shown', async () => {
  const { student } = await atVit(
    { onDuty: ['2027-01-28'], debarments: { 200: 'CAT1 - Debarred' } },
    { settings: { attendance: { requiredPercent: 80 } } },
  );
  expect(lineWith(await student.ask('get_attendance'), 'Embedded Theory')).toContain(
    'below 80%: must attend the next 2 classes',
  );
  expect(await student.ask('get_attendance', { course: 'HIS1100' })).toMatch(
    /AT RISK.*8 of 8.*CAT1 - Debarred[^]*On duty: Thu 28 Jan/,
  );
});

test('a message that VTOP has dropped stays, and the same words sent again are news', async () => {
  const { student, campus, physics, syncLater } = await atVit();
  const sent = physics.announcements;
  physics.announcements = campus.messages = [];
  await syncLater();
  expect((await syncLater()).changes).toEqual([]);
  const news = await student.ask('list_announcements');
  expect(news).toMatch(/goggles[^]*book a slot/);
  expect(news).not.toContain('no longer visible');
  expect(news.match(/Lab safety/g)).toHaveLength(1);
  physics.announcements = sent;
  expect((await syncLater()).changes).toMatchObject([{ type: 'added', title: 'Lab safety' }]);
  expect((await syncLater()).changes).toEqual([]);
});

test('records are found by kind and by words, and the whole directory only by choice', async () => {
  const { student, syncLater } = await atVit();
  const titles = async (input) =>
    (await student.data('list_records', input)).records.map(({ title }) => title);
  expect(await titles({ kind: 'staff', query: 'my proctor' })).toEqual(['Dr Meera Nair']);
  expect(await titles({ query: 'Prof. Okoye' })).toEqual(['Dr Okoye']);
  expect(await titles({ kind: 'survey', query: 'not completed' })).toEqual(['Mid-semester course feedback']);
  expect(await titles({ query: 'another teacher' })).toEqual([]);
  student.configure({ vtop: { staffDirectory: true } });
  await syncLater();
  expect(await titles({ query: 'another teacher' })).toEqual(['ANOTHER TEACHER']);
});

test('two semesters can run at once, and one that leaves the menus is still read', async () => {
  const campus = vitCampus();
  Object.assign(campus.courses[1], { term: 'Fast Track 2027', startsAt: NOW - 10 * DAY });
  const { student, quirks, physics, syncLater } = await atVit({}, { campus });
  expect(await student.ask('list_courses')).toMatch(/Fast Track 2027/);
  quirks.hiddenTerms = ['Spring 2027'];
  physics.work[1].grade.released = true;
  expect((await syncLater()).changes).toMatchObject([{ kind: 'grade', title: 'Problem set 2' }]);
});

test('the marks menu stands in when the others list no semester', async () => {
  const { student } = await atVit({ hiddenTerms: ['Spring 2027'] });
  expect(await student.ask('list_deadlines')).toContain('Essay on 1848');
});

test('a semester long finished is read once, unless the settings call it current', async () => {
  const campus = vitCampus();
  campus.courses.push(finishedCourse(campus));
  const { student, school, syncLater } = await atVit({}, { campus });
  const semestersIn = (requests) =>
    new Set(requests.map(({ body }) => new URLSearchParams(body).get('semesterSubId')).filter(Boolean));
  const first = semestersIn(school.server.requests);
  const later = semestersIn((await syncLater()).requests);
  const finished = [...first].filter((id) => !later.has(id));
  expect(finished).toHaveLength(1);
  expect(await student.ask('get_grades', { course: 'MAT1001' })).toContain('17/20');
  expect(await student.ask('list_courses')).not.toContain('Algebra');

  student.configure({ vtop: { semesters: finished } });
  await syncLater();
  expect(await student.ask('list_courses')).toContain('Algebra');
});

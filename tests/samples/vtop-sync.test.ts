import { expect, test } from 'vitest';
import { html } from '../../src/demo/loopback.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { sampleText } from '../support/samples.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, lineWith } from '../support/student.ts';

const RECORDED = {
  '/academics/common/StudentTimeTable': 'ap_marks_empty',
  '/processViewTimeTable': 'ap_timetable',
  '/processViewStudentAttendance': 'ap_attendance',
  '/processViewAttendanceDetail': 'ap_attendance_detail',
  '/getDateForSemesterPreview': 'ap_calendar_options',
  '/getListForSemester': 'ap_calendar_options',
  '/processViewCalendar': 'vellore_calendar_month',
  '/examinations/doStudentMarkView': 'ap_marks',
  '/examinations/doSearchExamScheduleForStudent': 'ap_exam_schedule',
  '/examinations/doDigitalAssignment': 'ap_da_list_empty',
  '/examinations/examGradeView/StudentGradeHistory': 'ap_grade_history',
  '/get/last/five/feedbacks': 'vellore_dash_feedback',
  '/get/dashboard/proctor/message': 'vellore_dash_proctor_empty',
};

test('the recorded pages, served as they are, give the right answers through a sync', async () => {
  const school = await startVtop(
    { ...smallCampus(), courses: [], now: Date.parse('2026-10-05T03:00Z') },
    { site: 'ap' },
  );
  const pages = Object.entries(RECORDED).map(([path, name]) => [path, sampleText(`vtop/real/${name}.html`)]);
  // The recordings are of one semester, and their token stands for the simulated one.
  school.server.intercept = (request, answer) => {
    const semester = new URLSearchParams(request.body).get('semesterSubId');
    school.quirks.pages = semester && semester !== 'AP2026272' ? {} : Object.fromEntries(pages);
    const token = school.secrets().at(-1);
    return answer({ ...request, body: request.body.replace(/00000000-[\d-]+/, token) });
  };
  const { student } = await enrolled(school);

  const attendance = await student.ask('get_attendance');
  expect(lineWith(attendance, 'Theory')).toMatch(/7 of 12 \(58\.3%\).*next 8 classes.*Thu 24 Sep/);
  expect(lineWith(attendance, 'Lab')).toContain('can miss 1 lab');
  expect(await student.ask('get_schedule', { from: '2026-10-10', to: '2026-10-10' })).toMatch(
    /Tuesday's timetable[^]*08:00–09:40.*409-CB/,
  );
  expect(await student.ask('get_schedule', { from: '2026-08-19', to: '2026-08-19' })).toMatch(
    /10:00–11:30.*CAT1.*AB2-101.*Seat: 12/,
  );
  expect(await student.ask('get_grades')).toMatch(/CAT1.*40\/50[^]*CGPA.*8\.32/);
  // Only the marks page names this course.
  expect(await student.ask('get_grades', { course: 'MAT2002' })).toMatch(/CAT1.*Absent/);
  expect(await student.ask('list_records', { kind: 'survey' })).toContain('OCI Details');
});

test('a VTOP that serves only the dashboard still gives courses, deadlines, percentages and the CGPA', async () => {
  const widgets = {
    '/vtop/get/dashboard/current/cgpa/credits': 'cgpa',
    '/vtop/get/dashboard/current/semester/course/details': 'courses',
    '/vtop/get/upcoming/digital/assignments': 'assignments',
    '/vtop/get/scheduled/events': 'events',
  };
  const school = await startVtop({ ...smallCampus(), courses: [], now: Date.parse('2026-08-30T03:00Z') });
  school.server.intercept = (request, answer) => {
    const name = widgets[request.url.pathname];
    if (name) return html(sampleText(`vtop/real/vellore_dash_${name}.html`));
    return request.method === 'GET' ? answer(request) : { status: 404 };
  };
  const { student, report } = await enrolled(school);

  expect(report.outcome).toBe('partial');
  expect(await student.ask('list_courses')).toMatch(/^Gap[^]*Principles of Sociology/m);
  const { due } = await student.data('list_deadlines');
  expect(due.map(({ deadline }) => deadline.when.day)).toEqual([
    '2026-08-30',
    ...Array(3).fill('2026-09-05'),
  ]);
  expect(lineWith(await student.ask('get_attendance'), 'Be cautious')).toMatch(/counts not known.*79\.0%/);
  expect(await student.ask('get_grades')).toMatch(/CGPA.*8\.72/);
});

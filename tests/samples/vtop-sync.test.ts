import { expect, test } from 'vitest';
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
  expect(await student.ask('list_records', { kind: 'survey' })).toContain('OCI Details');
});

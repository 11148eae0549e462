import { X509Certificate } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { daysPage } from '../../src/sync/sources/vtop/academic-calendar.ts';
import { INTERMEDIATES } from '../../src/sync/sources/vtop/certificates.ts';
import * as assignments from '../../src/sync/sources/vtop/pages/assignments.ts';
import { attendancePage, meetingsPage } from '../../src/sync/sources/vtop/pages/attendance.ts';
import { calendarChoicesPage } from '../../src/sync/sources/vtop/pages/calendar.ts';
import * as dashboard from '../../src/sync/sources/vtop/pages/dashboard.ts';
import { examsPage } from '../../src/sync/sources/vtop/pages/exams.ts';
import { gradeHistoryPage, marksPage, termResultPage } from '../../src/sync/sources/vtop/pages/grades.ts';
import { leaveStatusPage } from '../../src/sync/sources/vtop/pages/leave.ts';
import { loginStep } from '../../src/sync/sources/vtop/pages/login.ts';
import { parseMarkup, UnknownLayout } from '../../src/sync/sources/vtop/pages/markup.ts';
import * as materials from '../../src/sync/sources/vtop/pages/materials.ts';
import { spotlightIn } from '../../src/sync/sources/vtop/pages/messages.ts';
import { refusalIn, semesterList } from '../../src/sync/sources/vtop/pages/shell.ts';
import { timetablePage } from '../../src/sync/sources/vtop/pages/timetable.ts';
import { samplePath, sampleText } from '../support/samples.ts';

const padded = (html) =>
  html.replace(/>([^<]*)(?=<)/g, (_, text) => `>\r\n\t\t  ${text.replaceAll(' ', ' \r\n\t\t ')}\r\n\t`);

/** Adds a column to every table, after the first cell or the last, as a new release of VTOP might. */
const withColumn = (side) => (html) => {
  const $ = load(html);
  for (const line of $('table:not(#timeTableStyle) tr').toArray()) {
    const cells = $(line).children('td, th');
    const isLowerHeader = $(line).prev().children('[rowspan]').length > 1;
    if (cells.length < 2 || isLowerHeader || $(line).parents('.calendar-table').length > 0) continue;
    cells[side]().after(`<td${cells.filter('[rowspan]').length > 1 ? ' rowspan="2"' : ''}>Extra</td>`);
  }
  $('#timeTableStyle tr, .calendar-table tr').append('<td>-</td>');
  return $.html();
};

const FORMS = {
  'as recorded': (html) => html,
  padded,
  'with a column near the start': withColumn('first'),
  'with a column at the end': withColumn('last'),
};

const by = (page) => (html) => page.parse(parseMarkup(html));
const some = (count, entries) => Object.assign(Array(count).fill(expect.anything()), entries);
const india = (time) => Date.parse(`${time}+05:30`);
const token = '00000000-0000-4000-8000-000000000000';

/** For each sample, how it is read and what it must give. */
const SAMPLES = {
  'real/vellore_dash_cgpa': [
    by(dashboard.creditsWidget),
    { 'Total Credits Required': '162', 'Earned Credits': '47.0', 'Current CGPA': '8.72' },
  ],
  'real/vellore_dash_courses': [
    by(dashboard.coursesWidget),
    {
      term: 'FALLSEM2026-27',
      classes: some(13, {
        9: {
          code: 'BAHUM109',
          title: 'Principles of Sociology',
          type: 'Theory Only',
          percentage: '79.0',
          remark: 'Be cautious',
        },
      }),
    },
  ],
  'real/vellore_dash_assignments': [
    by(dashboard.upcomingWidget),
    some(4, { 0: { course: 'Embedded Systems Architecture', title: 'Assessment - 3', due: '2026-09-05' } }),
  ],
  'real/vellore_dash_events': [
    by(dashboard.eventsWidget),
    some(6, {
      0: { day: '2026-08-30', events: some(3, {}) },
      2: { day: '2026-09-01', events: [{ category: 'Art', organiser: 'Dramatics Club' }] },
      4: { day: '2026-09-03', events: [] },
    }),
  ],
  'real/vellore_dash_feedback': [
    by(dashboard.surveysWidget),
    some(5, { 1: { title: 'OCI Details', status: 'Completed' }, 2: { status: 'Not Completed' } }),
  ],
  'real/vellore_dash_proctor_empty': [
    (html) => ({ text: by(dashboard.proctorWidget)(html) }),
    { text: undefined },
  ],
  'real/vellore_calendar_month': [
    by(daysPage('01-OCT-2026', { own: 'General (Semester)', all: ['General (Semester)'] })),
    some(31, {
      0: { day: '2026-10-01', follows: undefined, entries: [{ label: 'CAT - II', note: 'Exam Day' }] },
      1: { follows: undefined, entries: [{ label: 'Holiday', note: 'Gandhi Jayanthi' }] },
      4: { follows: 1 },
      9: { day: '2026-10-10', follows: 2 },
      10: { follows: undefined, entries: [] },
    }),
  ],
  'real/chennai_open_page_form': [loginStep, { step: 'roles', token }],
  'real/ap_login_image_invalid_captcha': [
    loginStep,
    { step: 'form', token, failure: 'captcha', recaptcha: false, image: { extension: 'jpeg' } },
  ],
  'real/ap_login_recaptcha': [
    loginStep,
    { step: 'form', recaptcha: true, image: undefined, failure: undefined },
  ],
  'real/ap_attendance': [
    by(attendancePage),
    [
      { id: 'AP2026272000746', code: 'CSE3009', attended: 7, total: 12, debarment: undefined },
      {
        type: 'Embedded Lab',
        slots: ['L1', 'L2'],
        detail: { courseId: 'AM_CSE3009_00200', courseType: 'ELA' },
      },
    ],
  ],
  'real/ap_attendance_detail': [
    by(meetingsPage),
    [{ day: '2026-09-24', status: 'on-duty' }, { status: 'present' }, { status: 'absent', slot: 'TCC1' }],
  ],
  'real/ap_timetable': [
    by(timetablePage('')),
    {
      classes: [
        { code: 'CAP4001', type: 'Project', slots: [], credits: 6, teacher: { name: 'Faculty Two' } },
        { title: 'NoSQL Databases', slots: ['C1', 'TCC1'], venue: '105-AB-2', since: '2026-07-06' },
        { id: 'AP2026272001422', type: 'Embedded Lab', teacher: { name: 'Faculty One', school: 'SCOPE' } },
      ],
      periods: [{ code: 'CSE3009', weekday: 2, starts: 8 * 60, ends: 9 * 60 + 40, venue: '409-CB' }],
    },
  ],
  'real/ap_marks': [
    by(marksPage),
    [
      {
        id: 'AP2026272000101',
        assessments: some(2, { 0: { title: 'CAT1', outOf: 50, weight: 15, score: 40 } }),
      },
      { code: 'MAT2002', assessments: [{ status: 'Absent', score: 0, remark: 'Medical' }] },
    ],
  ],
  'real/ap_marks_empty': [
    (html) => [by(marksPage)(html), by(semesterList('', ''))(html)],
    [[], some(15, { 0: { id: 'AP2026272', label: 'Fall Semester 2026-27' } })],
  ],
  'real/ap_grade_view': [
    by(termResultPage),
    {
      gpa: undefined,
      courses: some(6, { 5: { code: 'STS4006', total: 77, grade: 'B', credits: undefined } }),
    },
  ],
  'real/ap_grade_history': [
    by(gradeHistoryPage),
    {
      cgpa: '8.32',
      creditsEarned: '137.0',
      courses: [{ code: 'CSE1012', grade: 'A', credits: 4, examMonth: 'Jan-2024' }, { grade: 'B' }],
    },
  ],
  'real/ap_calendar_options': [
    by(calendarChoicesPage),
    { groups: [{ id: 'COMB' }, { id: 'ALL' }], months: some(6, { 0: '01-JUL-2026' }) },
  ],
  'real/ap_exam_schedule': [
    by(examsPage),
    [
      { name: 'CAT2', day: '2026-09-30', times: [600, 690], venue: undefined, seat: undefined },
      { name: 'CAT1', venue: 'AB2-101', seatLocation: 'R1C1', seat: '12', reporting: '09:30 AM' },
    ],
  ],
  'real/ap_course_page_courses': [by(materials.ownClassesPage), some(4, { 3: { id: 'AP2025264000114' } })],
  'real/ap_course_page_classes': [
    by(materials.parallelClassesPage),
    some(2, { 1: { classId: 'AP2025264000438', erpId: '70002' } }),
  ],
  'real/ap_course_page_detail': [
    by(materials.lecturesPage),
    some(4, {
      0: { day: '2025-12-11' },
      2: { handle: { path: '/downloadPdf/AP2025264/AP2025264000421/20/12-12-2025' } },
    }),
  ],
  'real/ap_menu_unavailable': [(html) => [refusalIn(parseMarkup(html))], ['refused']],
  'real/ap_da_list_empty': [by(assignments.assignmentClassesPage), []],
  'real/ap_da_detail': [
    by(assignments.assignmentsPage),
    [
      { title: 'Digital Assessment-1', due: '2026-05-02', uploadedAt: india('2026-01-20T15:09') },
      { uploaded: false, outOf: 10, weight: 10, questionPaper: undefined },
    ],
  ],
  'synthetic/vellore_spotlight': [
    (html) => spotlightIn(parseMarkup(html)),
    [
      { category: 'Academics', link: 'https://example.org/mock-registration' },
      { text: 'Student Handbook', link: undefined, path: '/downloadSpotLightViewFile/101' },
      { category: 'Events' },
    ],
  ],
  'synthetic/vellore_course_page_courses': [
    by(materials.consolidatedCoursesPage),
    some(4, { 2: { code: 'BXYZ101', fields: { semester: 'VL20262701', CoursType: 'ELA' } } }),
  ],
  'synthetic/vellore_course_page_materials': [
    by(materials.uploadsPage),
    [
      { title: 'Module 2 Battery chemistry', folder: 'Module 2', day: '2026-10-28', teacher: 'FACULTY ONE' },
      { handle: { fileId: '2026000102' } },
      { term: 'Winter Semester 2025-26', day: '2026-02-03' },
    ],
  ],
  'synthetic/vellore_da_list': [
    by(assignments.assignmentClassesPage),
    [{ id: 'VL2026270100101' }, { id: 'VL2026270100107', code: 'BAENG101' }],
  ],
  'synthetic/vellore_da_detail': [
    by(assignments.assignmentsPage),
    [
      { uploaded: false, weight: 13, questionPaper: { code: 'CBDP', classIdNumber: 'VL2026270100201' } },
      { uploadedAt: india('2026-09-26T13:34') },
      { due: '2026-08-31', uploaded: true },
    ],
  ],
  'synthetic/vellore_leave_status': [
    by(leaveStatusPage),
    [{ place: 'Chennai', type: 'HOME TOWN', to: '24-Apr-2026 20:00', status: 'REQUEST RAISED-PENDING' }],
  ],
  'synthetic/bhopal_attendance': [
    by(attendancePage),
    [{ attended: 23, total: 31, venue: 'AB-101', debarment: 'CAT - II : Debarred & Permitted' }],
  ],
  'synthetic/bhopal_grade_view': [
    by(termResultPage),
    { gpa: '8.0', courses: [{ credits: 3, total: 83, grade: 'B' }] },
  ],
  'synthetic/bhopal_calendar_month': [
    by(daysPage('01-OCT-2026', { own: 'General', all: [] })),
    [
      { day: '2026-10-16', follows: undefined },
      { day: '2026-10-17', follows: 5 },
    ],
  ],
};

test('every sample has its expected values here', () => {
  const names = ['real', 'synthetic'].flatMap((folder) =>
    readdirSync(samplePath(`vtop/${folder}`)).map((file) => `${folder}/${file.replace('.html', '')}`),
  );
  expect(Object.keys(SAMPLES).sort()).toEqual(names.sort());
});

describe.each(Object.entries(SAMPLES))('%s', (name, [read, values]) => {
  const html = sampleText(`vtop/${name}.html`);

  test.each(Object.keys(FORMS))('gives the right values %s', (form) => {
    const result = read(FORMS[form](html));
    expect(result).toMatchObject(values);
    expect(result).toEqual(read(html));
  });
});

test("no list page takes another page's answer for an empty list", () => {
  const pages = [attendancePage, marksPage, examsPage, assignments.assignmentsPage, timetablePage('')];
  for (const name of [
    'ap_menu_unavailable',
    'ap_login_recaptcha',
    'ap_grade_history',
    'ap_calendar_options',
  ]) {
    for (const page of pages)
      expect(() => by(page)(sampleText(`vtop/real/${name}.html`))).toThrow(UnknownLayout);
  }
});

test('the embedded intermediates are the published ones, and a built-in root signed each', () => {
  const published = readdirSync(samplePath('vtop/tls')).map((file) => sampleText(`vtop/tls/${file}`));
  const fingerprints = (all) => all.map((pem) => new X509Certificate(pem).fingerprint256).sort();
  expect(fingerprints(INTERMEDIATES)).toEqual(fingerprints(published));
  const roots = rootCertificates.map((pem) => new X509Certificate(pem));
  for (const certificate of INTERMEDIATES.map((pem) => new X509Certificate(pem))) {
    expect(roots.some((root) => certificate.checkIssued(root) && certificate.verify(root.publicKey))).toBe(
      true,
    );
  }
});

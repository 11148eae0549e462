import type { HttpResponse, HttpRules, Outgoing } from '../../http/types.ts';
import { SourceError } from '../../source-error.ts';
import { campusAt } from './campuses.ts';
import { INTERMEDIATES } from './certificates.ts';

/** Reads and writes are both POSTs, and some writes only add to a read's name, so paths are compared whole. */
const READING_POSTS = new Set([
  '/get/dashboard/current/cgpa/credits',
  '/get/dashboard/current/semester/course/details',
  '/get/dashboard/proctor/message',
  '/get/upcoming/digital/assignments',
  '/get/scheduled/events',
  '/get/last/five/feedbacks',
  '/home',

  '/academics/common/StudentTimeTable',
  '/academics/common/StudentTimeTableChn',
  '/processViewTimeTable',
  '/academics/common/StudentAttendance',
  '/processViewStudentAttendance',
  '/processViewAttendanceDetail',
  '/academics/common/CalendarPreview',
  '/getDateForSemesterPreview',
  '/getListForSemester',
  '/processViewCalendar',

  '/examinations/StudentMarkView',
  '/examinations/doStudentMarkView',
  '/examinations/StudExamSchedule',
  '/examinations/doSearchExamScheduleForStudent',
  '/examinations/StudentDA',
  '/examinations/doDigitalAssignment',
  '/examinations/processDigitalAssignment',
  '/examinations/doDownloadQuestion/',
  '/examinations/examGradeView/StudentGradeView',
  '/examinations/examGradeView/doStudentGradeView',
  '/examinations/examGradeView/StudentGradeHistory',

  '/academics/common/CoursePageConsolidated',
  '/academics/CoursePageConsolidated/getCourseDetail',
  '/downloadCourseMaterialFacultyPdf',
  '/academics/common/StudentCoursePage',
  '/getCourseForCoursePage',
  '/getSlotIdForCoursePage',
  '/processViewStudentCourseDetail',
  '/downloadPdf',

  '/academics/common/StudentClassMessage',
  '/proctor/viewMessagesSendByProctor',
  '/hostels/student/leave/1',
  '/hostels/student/barcodeleave',
  '/proctor/viewProctorDetails',
  '/hrms/viewHodDeanDetails',
  '/hrms/employeeSearchForStudent',
  '/hrms/EmployeeSearchForStudent',
  '/hrms/EmployeeSearch1ForStudent',
]);

/** These are reads only with this `control` field. */
const LEAVE_CONTROLS = new Map([
  ['/hostels/student/leave/4', 'status'],
  ['/hostels/student/leave/6', 'history'],
]);

const FILE_PATHS = [
  /^\/downloadPdf(\/\w[\w-]*){4}$/,
  /^\/examinations\/doDownloadQuestion(\/\w[\w-]*){2}$/,
  /^\/downloadSpotLightViewFile\/\d+$/,
];

export function isFilePath(path: string): boolean {
  return FILE_PATHS.some((pattern) => pattern.test(path));
}

function isRead({ method, path, form }: Outgoing): boolean {
  if (method === 'GET') return path === '/content' || isFilePath(path);
  const control = LEAVE_CONTROLS.get(path);
  return (
    method === 'POST' && (control ? form?.getAll('control').join() === control : READING_POSTS.has(path))
  );
}

export const signedOut = (): SourceError => new SourceError('signed-out', 'The VTOP sign-in has ended.');

export const blocked = (): SourceError =>
  new SourceError('blocked', 'VTOP turned this program away. It judges by the User-Agent (sync.userAgent).');

const TO_SIGN_IN = /\/(login|open|init\/page|prelogin|session\/expired)\b|^\/(vtop\/?)?$/;

function classifyRead({ status, headers, url }: HttpResponse): SourceError | undefined {
  if (status === 403) return blocked();
  const location = status >= 300 && status < 400 ? headers.get('location') : null;
  if (location === null) return undefined;
  if (URL.canParse(location, url.href) && TO_SIGN_IN.test(new URL(location, url).pathname))
    return signedOut();
  return new SourceError('unrecognised', 'VTOP sent us on to a page that is not known.');
}

/** VTOP refuses what does not look like a browser. This one still says who we are. */
export const USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Coursepack';

const transport = {
  // Menus set state on the server, so two requests at once could spoil each other.
  parallel: 1,
  perSecond: 2,
  headers: { 'user-agent': USER_AGENT },
  extraCertificates: (host: string) => (campusAt(host) ? INTERMEDIATES : []),
};

export const syncRules: HttpRules = { ...transport, allows: isRead, classify: classifyRead };

const SIGN_IN_REQUESTS = new Set([
  ...['/open/page', '/init/page', '/login', '/login/error', '/main/page', '/open', '/content'].map(
    (path) => `GET ${path}`,
  ),
  ...['/prelogin/setup', '/login', '/validateSecurityOtp', '/resendSecurityOtp'].map(
    (path) => `POST ${path}`,
  ),
]);

export const signInRules: HttpRules = {
  ...transport,
  allows: ({ method, path }) => SIGN_IN_REQUESTS.has(`${method} ${path}`),
  classify: ({ status }) => (status === 403 ? blocked() : undefined),
};

export const signOutRules: HttpRules = {
  ...syncRules,
  allows: ({ method, path }) => ['GET /content', 'POST /logout'].includes(`${method} ${path}`),
};

import type { CourseInfo } from '../../../model/course.ts';
import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Resource, type Scope } from '../../../model/listing.ts';
import type { Connection, ScopeReader, SourceContext } from '../../source.ts';
import { readAnnouncements } from './announcements.ts';
import { readAssignments } from './assignments.ts';
import { readCalendarDates, readContentDates, readEvents } from './calendar.ts';
import { readChecklists } from './checklists.ts';
import { openCourse, type Course } from './course.ts';
import { crossCourseLists, type CrossCourse } from './cross-course.ts';
import { readDiscussions, readPosts } from './discussions.ts';
import { createDownloads, type Downloads } from './downloads.ts';
import { readGrades } from './grades.ts';
import { readFiles, readOutline } from './outline.ts';
import { readOverview, readPages } from './pages.ts';
import { readQuizzes } from './quizzes.ts';
import { DAILY } from './revisit.ts';
import { openSession, type Session } from './session.ts';
import { downloadsLeaveMarks, readHeldBack } from './visits.ts';
import { enrolment } from './wire/account.ts';

const COURSE_OFFERING = { Id: '3', Code: 'Course Offering' };

const LEFT: Listing<never> = {
  state: 'unavailable',
  problem: { code: 'closed', cause: 'Brightspace no longer lists you in this course.' },
};

export async function connect(context: SourceContext): Promise<Connection> {
  const session = await openSession(context);
  const opened = new Map<string, Course>();
  const courseOf = (id: string): Course => {
    const course = opened.get(id) ?? openCourse(session, id);
    opened.set(id, course);
    return course;
  };
  const downloads = createDownloads(session);
  let enrolled: Listing<CourseInfo> | undefined;

  return {
    identity: session.identity,
    confirm: () => session.api.confirm(),
    courses: async () => (enrolled = await readCourses(session)),
    download: (request, consume) =>
      downloads.file(courseOf(request.file.handle.course ?? ''), request, consume),

    scopes(courses) {
      const listed =
        enrolled?.state === 'complete' ? new Set(enrolled.items.map(({ key }) => key)) : undefined;
      const hasLeft = ({ key }: CourseInfo): boolean => listed?.has(key) === false;
      const open = courses.filter((info) => !hasLeft(info)).map(({ key }) => key);
      const cross = crossCourseLists(session, open);
      return listsOf(session, cross, downloads).flatMap(({ read, ...list }) =>
        courses.map((info): ScopeReader => {
          const scope = { resource: list.resource, part: list.part, course: info.key };
          // A course that has left the list may still show its grades.
          const isShut = hasLeft(info) && list.resource !== 'grades';
          return {
            ...scope,
            every: list.every,
            read: () => (isShut ? Promise.resolve(LEFT) : read(courseOf(info.key), scope, info)),
          };
        }),
      );
    },
  };
}

interface List extends Omit<ScopeReader, 'course' | 'read'> {
  read: (course: Course, scope: Scope, info: CourseInfo) => Promise<Listing<Observation>>;
}

/** What is read of each course, most valuable first. */
function listsOf(session: Session, cross: CrossCourse, downloads: Downloads): List[] {
  const { settings } = session;
  // No other list holds their dates, so these are coursework, which even a quick sync reads.
  const work = (name: Resource, read: List['read']): List =>
    settings.sync.skip.some((skipped) => skipped === name)
      ? { resource: name, read }
      : { resource: 'coursework', part: name, read };
  const posts: List = { resource: 'discussions', part: 'posts', read: readPosts };
  const heldBack: List = { resource: 'files', part: 'unopened topics', read: readHeldBack };
  return [
    { resource: 'coursework', read: readAssignments },
    work('quizzes', readQuizzes),
    work('discussions', readDiscussions),
    { resource: 'coursework', part: 'calendar dates', read: (course) => readCalendarDates(course, cross) },
    { resource: 'coursework', part: 'content dates', read: (course) => readContentDates(course, cross) },
    { resource: 'announcements', read: readAnnouncements },
    { resource: 'grades', read: (course, scope, info) => readGrades(course, scope, info, cross) },
    { resource: 'calendar', read: (course) => readEvents(course, cross) },
    {
      resource: 'coursework',
      part: 'checklists',
      read: (course, scope) => readChecklists(course, scope, cross),
    },
    { resource: 'outline', read: readOutline },
    { resource: 'files', read: readFiles },
    { resource: 'pages', part: 'overview', every: DAILY, read: readOverview },
    { resource: 'pages', read: (course, scope) => readPages(course, scope, downloads) },
    ...(settings.brightspace.discussionPosts ? [posts] : []),
    ...(downloadsLeaveMarks(session) ? [heldBack] : []),
  ];
}

async function readCourses({ api, lp, root }: Session): Promise<Listing<CourseInfo>> {
  const { items, problem } = await api.bookmarked(
    { url: `${lp}enrollments/myenrollments/`, what: 'the course list' },
    enrolment,
  );
  const courses = items
    // The university itself and a course's sections are listed too.
    .filter(
      ({ OrgUnit: { Type } }) =>
        !Type || Type.Id === COURSE_OFFERING.Id || Type.Code === COURSE_OFFERING.Code,
    )
    .map(({ OrgUnit, Access }) => ({
      key: OrgUnit.Id,
      name: OrgUnit.Name,
      code: OrgUnit.Code,
      url: `${root}/d2l/home/${OrgUnit.Id}`,
      startsAt: Access?.StartDate,
      endsAt: Access?.EndDate,
      closed: Access?.CanAccess === false || undefined,
    }));
  return listingOf(courses, [problem]);
}

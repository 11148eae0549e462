import type { Instant } from '../../model/when.ts';
import { json, type Incoming, type Reply } from '../loopback.ts';
import { entriesOf, eventData, eventWithOccurrences, type Entry } from './calendar.ts';
import { scheduledItems } from './content.ts';
import { courseRoute } from './course-routes.ts';
import { finalValue } from './gradebook.ts';
import {
  answer,
  BAD_REQUEST,
  bookmarkPage,
  FORBIDDEN,
  instant,
  linkPage,
  NOT_AUTHORIZED,
  NOT_FOUND,
  ORGANIZATION_ID,
} from './payload.ts';
import { courseScenes, type CourseScene, type Scene } from './quirks.ts';

const CURRENT_VERSIONS = { lp: ['1.49', '1.62', '1.9'], le: ['1.100', '1.82', '1.99'] };
const OCCURRENCES_SINCE = 94;

export const PUBLIC_ROUTE = /^\/d2l\/api\/(versions\/|lp\/[\d.]+\/organization\/info)$/;

const minor = (version: string): number => Number(version.split('.')[1]);

/** Answers a request below `/d2l/api/` whose sign-in has been checked. */
export function apiRoute(scene: Scene, request: Incoming): Reply {
  const { pathname } = request.url;
  const versions = scene.quirks.versions ?? CURRENT_VERSIONS;
  if (pathname === '/d2l/api/versions/') {
    return answer(
      Object.entries({ bas: ['1.4'], ...versions }).map(([code, supported]) => ({
        ProductCode: code,
        LatestVersion: supported.toSorted((a, b) => minor(a) - minor(b)).at(-1),
        SupportedVersions: supported,
      })),
    );
  }
  const [, product, version = '', route = ''] = /^\/d2l\/api\/(lp|le)\/([\d.]+)\/(.*)$/.exec(pathname) ?? [];
  if (!versions[product === 'lp' ? 'lp' : 'le'].includes(version)) return NOT_FOUND;
  const recording = scene.quirks.recordings?.[route];
  if (recording !== undefined) return { ...json(null), body: recording };
  if (product === 'lp') return platformRoute(scene, request, route);
  if (route.endsWith('WithOccurrences/') && minor(version) < OCCURRENCES_SINCE) return NOT_FOUND;

  const [, courseId, below = ''] = /^(\d+)\/(.*)$/.exec(route) ?? [];
  if (!courseId) return crossCourseRoute(scene, request, route);
  const course = courseScenes(scene).find((each) => String(each.course.id) === courseId);
  if (!course || course.own.ended) return NOT_AUTHORIZED;
  return datesRoute(scene, [course], request, below) ?? courseRoute(course, request, below);
}

function platformRoute(scene: Scene, { url }: Incoming, route: string): Reply {
  const { school, zone, student } = scene.campus;
  const [FirstName, ...rest] = student.name.split(' ');
  switch (route) {
    case 'organization/info':
      return answer({ Identifier: String(ORGANIZATION_ID), Name: school, TimeZone: zone });
    case 'users/whoami':
      return answer({
        Identifier: String(student.id),
        FirstName,
        LastName: rest.join(' '),
        UniqueName: `s${student.id}`,
        Pronouns: '',
      });
    case 'enrollments/myenrollments/': {
      const university = {
        OrgUnit: {
          Id: ORGANIZATION_ID,
          Type: { Id: 1, Code: 'Organization', Name: 'Organization' },
          Name: school,
          Code: null,
        },
        Access: { IsActive: true, StartDate: null, EndDate: null, CanAccess: true },
      };
      return bookmarkPage(scene, url, [university, ...courseScenes(scene).map(enrolment)]);
    }
    default:
      return /^courses\/\d+$/.test(route) ? NOT_AUTHORIZED : NOT_FOUND;
  }
}

function enrolment({ course, own, origin, campus }: CourseScene): object {
  return {
    OrgUnit: {
      Id: course.id,
      Type: { Id: 3, Code: 'Course Offering', Name: 'Course Offering' },
      Name: course.name,
      Code: course.code,
      HomeUrl: own.ended ? null : `${origin}/d2l/home/${course.id}`,
    },
    Access: {
      IsActive: true,
      StartDate: own.undated ? null : instant(course.startsAt),
      EndDate: own.undated ? null : instant(course.endsAt),
      CanAccess: !own.ended,
      ClasslistRoleName: 'Learner',
      LastAccessed: instant(campus.now),
    },
    PinDate: null,
  };
}

function crossCourseRoute(scene: Scene, request: Incoming, route: string): Reply {
  const ids = request.url.searchParams.get('orgUnitIdsCSV')?.split(',') ?? [];
  const courses = courseScenes(scene).filter(
    ({ course, own }) => ids.includes(String(course.id)) && !own.ended,
  );
  const reply =
    route === 'grades/final/values/myGradeValues/'
      ? linkPage(
          scene,
          request.url,
          courses.flatMap((course) => finalValue(course) ?? []),
          (value) => value,
        )
      : datesRoute(scene, courses, request, route);
  if (!reply) return NOT_FOUND;
  if (!ids[0] || ids.length > 100) return BAD_REQUEST;
  return scene.quirks.refusesCrossCourse ? FORBIDDEN : reply;
}

/** The routes that serve one course or several alike. */
function datesRoute(
  scene: Scene,
  courses: CourseScene[],
  { url }: Incoming,
  route: string,
): Reply | undefined {
  const calendar = (render: (entry: Entry, within: (at: Instant) => boolean) => object): Reply => {
    const [from, to] = ['startDateTime', 'endDateTime'].map((name) =>
      strictInstant(url.searchParams.get(name)),
    );
    if (from === undefined || to === undefined) return BAD_REQUEST;
    const within = (at: Instant): boolean => from <= at && at < to;
    const entries = courses.flatMap(entriesOf).filter(({ starts }) => starts.some(within));
    return linkPage(scene, url, entries, (entry) => render(entry, within));
  };
  switch (route) {
    case 'calendar/events/myEvents/':
      return calendar(eventData);
    case 'calendar/events/myEventsWithOccurrences/':
      return calendar(eventWithOccurrences);
    case 'content/myItems/':
      return linkPage(
        scene,
        url,
        courses.filter(({ own }) => !own.tools?.content).flatMap(scheduledItems),
        (item) => item,
      );
    default:
      return undefined;
  }
}

/** Brightspace rejects a date that lacks milliseconds. */
function strictInstant(text: string | null): Instant | undefined {
  return text && /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(text) ? Date.parse(text) : undefined;
}

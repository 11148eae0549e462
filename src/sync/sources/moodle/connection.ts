import { IANAZone } from 'luxon';
import type { CourseInfo } from '../../../model/course.ts';
import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import type { Connection, Identity, ScopeReader, SourceContext } from '../../source.ts';
import { attempt } from '../../source-error.ts';
import { parseEach, parseOne } from '../../wire.ts';
import { readAssignments } from './assignments.ts';
import { calendarScopes } from './calendar.ts';
import { catalogueOf, type Run } from './catalogue.ts';
import { readActivityDates, readOutline } from './course-page.ts';
import { requireDownloads } from './files.ts';
import { readAnnouncements, readForumWork } from './forums.ts';
import { readFinalGrades, readGrades } from './grades.ts';
import { readInbox } from './inbox.ts';
import { readBooks, readFiles, readLabels, readPages } from './materials.ts';
import { readQuizzes } from './quizzes.ts';
import { Service } from './service.ts';
import { markdown, plain } from './text.ts';
import { configSchema, courseSchema, tokenSchema } from './wire/site.ts';

type CourseReader = (run: Run, course: CourseInfo, scope: Scope) => Promise<Listing<Observation>>;

export async function connect(context: SourceContext): Promise<Connection> {
  const { root, http, now } = context;
  const service = await Service.open(http);
  let listed: CourseInfo[] = [];

  return {
    identity: await identify(service, root),
    async confirm() {
      await service.user();
    },
    async courses() {
      const answer = await service.call('core_enrol_get_users_courses', {
        userid: service.info.userid,
        returnusercount: 0,
      });
      const { items, problem } = parseEach(courseSchema, answer, 'the course list');
      if (items.length === 0) await service.user();
      listed = items.map((course) => ({
        key: String(course.id),
        name: plain(course.fullname),
        code: plain(course.shortname) || undefined,
        url: `${root}/course/view.php?id=${course.id}`,
        startsAt: course.startdate,
        endsAt: course.enddate,
        memo: labelled({
          summary: markdown(course.summary, `${root}/`),
          gradebook: !course.showgrades && 'closed',
        }),
      }));
      return listingOf(listed, [problem]);
    },
    scopes(courses) {
      const ended = listed.filter(({ endsAt = Infinity }) => endsAt < now).map(({ key }) => key);
      return scopesOf({ ...context, service, catalogue: catalogueOf(service, courses, now) }, courses, ended);
    },
    download({ file, conditions }, consume) {
      requireDownloads(service);
      return service.explained(
        http.download({ url: file.handle.path ?? '', form: {}, headers: conditions }, consume),
      );
    },
  };
}

async function identify(service: Service, root: string): Promise<Identity> {
  const { userid, fullname, sitename } = service.info;
  const [user, config, feed] = await Promise.all([
    service.user(),
    attempt(async () =>
      parseOne(configSchema, await service.call('tool_mobile_get_config'), "the site's settings"),
    ),
    attempt(async () =>
      parseOne(
        tokenSchema,
        await service.call('core_calendar_get_calendar_export_token'),
        'the feed address',
      ),
    ),
  ]);
  // A zone of "99" defers to the next.
  const zones = [config.value?.get('forcetimezone'), user?.timezone, config.value?.get('timezone')];
  const query = {
    userid: String(userid),
    authtoken: feed.value?.token ?? '',
    preset_what: 'all',
    preset_time: 'custom',
  };
  return {
    userId: String(userid),
    name: plain(fullname) || undefined,
    school: plain(sitename) || undefined,
    zone: zones.find((zone) => zone && IANAZone.isValidZone(zone)),
    feedUrl: feed.value && `${root}/calendar/export_execute.php?${new URLSearchParams(query).toString()}`,
  };
}

function scopesOf(run: Run, courses: CourseInfo[], ended: string[]): ScopeReader[] {
  const ofAccount = (scope: Scope, read: (scope: Scope) => Promise<Listing<Observation>>): ScopeReader => ({
    ...scope,
    read: () => read(scope),
  });
  const ofCourses = (scope: Scope, read: CourseReader): ScopeReader[] =>
    courses.map((course) => ofAccount({ ...scope, course: course.key }, (own) => read(run, course, own)));

  return [
    ...ofCourses({ resource: 'coursework' }, readAssignments),
    ...ofCourses({ resource: 'coursework', part: 'quizzes' }, readQuizzes),
    ...ofCourses({ resource: 'coursework', part: 'forums' }, readForumWork),
    ...ofCourses({ resource: 'coursework', part: 'dates on the course page' }, readActivityDates),
    ...ofCourses({ resource: 'grades' }, readGrades),
    ...ofCourses({ resource: 'announcements' }, readAnnouncements),
    ...calendarScopes(run, courses),
    ofAccount({ resource: 'inbox' }, (scope) => readInbox(run, scope)),
    ofAccount({ resource: 'grades', part: 'ended courses' }, () => readFinalGrades(run, ended)),
    ...ofCourses({ resource: 'outline' }, readOutline),
    ...ofCourses({ resource: 'pages' }, readPages),
    ...ofCourses({ resource: 'pages', part: 'labels' }, readLabels),
    ...ofCourses({ resource: 'pages', part: 'books' }, readBooks),
    ...ofCourses({ resource: 'files' }, readFiles),
  ];
}

import type { CourseInfo } from '../../../model/course.ts';
import type { Observation } from '../../../model/item.ts';
import type { Listing, Resource, Scope } from '../../../model/listing.ts';
import { unlessClosed } from '../../item-fields.ts';
import { once } from '../../once.ts';
import { attempt } from '../../source-error.ts';
import type { Connection, ScopeReader, SourceContext } from '../../source.ts';
import type { Entries } from '../../wire.ts';
import { announcementReader } from './announcements.ts';
import { openApi } from './api.ts';
import { readAssignments } from './assignments.ts';
import { calendarReader } from './calendar.ts';
import { openCourses, readSyllabus } from './courses.ts';
import { readCoursework } from './coursework.ts';
import { readDiscussions } from './discussions.ts';
import { downloadFile } from './download.ts';
import { fileFinder } from './file-finder.ts';
import { readFiles } from './files.ts';
import { readGrades } from './grades.ts';
import { readInbox } from './inbox.ts';
import { readModules } from './modules.ts';
import { readOutline } from './outline.ts';
import { readPages } from './pages.ts';
import { readPlanner } from './planner.ts';
import { readQuizzes } from './quizzes.ts';
import type { Run } from './run.ts';

type Read = () => Promise<Listing<Observation>>;

export async function connect(context: SourceContext): Promise<Connection> {
  const { http, root, depth, memory } = context;
  const api = openApi(http, root);
  const { list, rowOf } = openCourses(api, root);
  const signingIn = api.profile();
  // Canvas gives no course list without a sign-in, so a sync need not wait for the profile to ask for it.
  // A mere check of a sign-in is quick and remembers nothing. Any failure comes again when the list is wanted.
  if (depth !== 'quick' || memory.size > 0) list().catch(() => undefined);
  const profile = await signingIn;
  const run: Run = { ...context, api, profile, files: fileFinder(api, context) };
  const modulesOf = once((course: string) => readModules(run, course));

  function scopes(courses: CourseInfo[]): ScopeReader[] {
    const keys = courses.map(({ key }) => key);
    const readAnnouncements = announcementReader(run, keys);
    const readCalendar = calendarReader(run, keys);

    function scopesOf(info: CourseInfo): { first: ScopeReader[]; later: ScopeReader[] } {
      const course = info.key;
      const scope = (resource: Resource, read: Read, part?: string): ScopeReader => ({
        resource,
        course,
        part,
        read: once(read),
      });
      const assignments = once(() => readAssignments(run, info));

      const coursework = scope('coursework', async () => readCoursework(run, info, await assignments()));
      const grades = scope('grades', async () =>
        readGrades(run, ...(await Promise.all([rowOf(course), assignments()]))),
      );
      const announcements = scope('announcements', () => readAnnouncements(course));
      const calendar = scope('calendar', () => readCalendar(course));
      const quizzes = scope('quizzes', () => readQuizzes(run, course));
      const discussions = scope('discussions', () => readDiscussions(run, course));
      const syllabus = scope('pages', async () => readSyllabus(run, await rowOf(course)), 'syllabus');

      // Texts lead to pages, pages lead to files, and the outline needs the keys of them all.
      const texts = [coursework, announcements, calendar, quizzes, discussions, syllabus];
      const pages = scope('pages', () =>
        readPages(run, course, {
          modules: modulesOf(course),
          linking: () => itemsOf(run, texts),
        }),
      );
      const files = scope('files', () =>
        readFiles(run, course, modulesOf(course), itemsOf(run, [...texts, pages])),
      );
      const outline = scope('outline', async () => {
        const [modules, work, targets] = await Promise.all([
          modulesOf(course),
          holdings(run, coursework),
          itemsOf(run, [pages, files]),
        ]);
        return readOutline(run, course, modules, { coursework: work, pages: targets });
      });
      return {
        first: [coursework, grades, announcements, calendar],
        later: [quizzes, discussions, syllabus, pages, files, outline],
      };
    }

    const perCourse = courses.map(scopesOf);
    return [
      // The planner has the most pages, and they come one after another.
      { resource: 'coursework', part: 'planner', read: () => readPlanner(run) },
      ...perCourse.flatMap(({ first }) => first),
      { resource: 'calendar', part: 'personal calendar', read: () => readCalendar() },
      { resource: 'inbox', read: () => readInbox(run) },
      ...perCourse.flatMap(({ later }) => later),
    ];
  }

  const { id, name, time_zone, calendar } = profile;
  return {
    identity: { userId: id, name, zone: time_zone, feedUrl: calendar?.ics },
    confirm: api.confirm,
    courses: list,
    scopes,
    download: (file, consume) => downloadFile(run, modulesOf, file, consume),
  };
}

/** What another scope holds: as read in this run, and as stored where that read is skipped or falls short. */
async function holdings(run: Run, reader: ScopeReader): Promise<Entries<Observation>> {
  const { resource, course, part } = reader;
  const scope: Scope = { resource, course, part };
  const isSkipped = run.settings.sync.skip.some((skipped) => skipped === resource);
  const { value: listing, problem: failure } = isSkipped ? {} : await attempt(() => reader.read());
  if (listing?.state === 'complete') return { items: listing.items };
  const stored = [...(await run.known(scope)).values()];
  const problem = failure ?? listing?.problem;
  return {
    items: [...stored, ...(listing?.state === 'partial' ? listing.items : [])],
    problem: unlessClosed(problem),
  };
}

async function itemsOf(run: Run, readers: ScopeReader[]): Promise<Observation[]> {
  const held = await Promise.all(readers.map((reader) => holdings(run, reader)));
  return held.flatMap(({ items }) => items);
}

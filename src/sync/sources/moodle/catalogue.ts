import type * as z from 'zod';
import type { CourseInfo } from '../../../model/course.ts';
import type { Instant } from '../../../model/when.ts';
import { once } from '../../once.ts';
import type { SourceContext } from '../../source.ts';
import { attempt, hasCode } from '../../source-error.ts';
import { parseEach, parseOne, type Entries } from '../../wire.ts';
import { Refusal } from './refusal.ts';
import type { FunctionName } from './rules.ts';
import type { Service } from './service.ts';
import * as wire from './wire/activities.ts';
import { gradeItemsSchema, gradeRowSchema, type GradeRow } from './wire/grades.ts';
import { eventSchema } from './wire/site.ts';
import { listAt } from './wire/values.ts';

type PerCourse<T> = (course: CourseInfo) => Promise<Entries<T>>;

/** The reads that several scopes share. Each is made at most once in a run, and only if a scope asks. */
export interface Catalogue {
  sections: PerCourse<wire.Section>;
  modules: PerCourse<wire.Module>;
  gradeRows: PerCourse<GradeRow>;
  assignments: PerCourse<wire.Assignment>;
  quizzes: PerCourse<wire.Quiz>;
  forums: PerCourse<wire.Forum>;
  pages: PerCourse<wire.Material>;
  labels: PerCourse<wire.Material>;
  /** The course modules at the head of the student's to-do list. */
  toDo(): Promise<Set<number | undefined>>;
}

/** What every reader of a scope is given. */
export interface Run extends SourceContext {
  service: Service;
  catalogue: Catalogue;
}

export function catalogueOf(service: Service, courses: CourseInfo[], now: Instant): Catalogue {
  const courseids = courses.map(({ key }) => Number(key));

  /** One call lists a kind of activity in all the courses, and warns of those that it may not enter. */
  function byCourses<T extends { course: number }>(
    name: FunctionName,
    key: string,
    schema: z.ZodType<T>,
    unpack = (entries: unknown): unknown => entries,
  ): PerCourse<T> {
    const read = once(async () => {
      const answer = await service.call(name, { courseids });
      const what = `the list of ${key}`;
      const { entries, warnings } = Array.isArray(answer)
        ? { entries: answer, warnings: [] }
        : parseOne(listAt(key), answer, what);
      return { ...parseEach(schema, unpack(entries), what), warnings };
    });
    return async (course) => {
      const { items, problem, warnings } = await read();
      if (warnings.some(({ item, itemid }) => item === 'course' && itemid === Number(course.key))) {
        await service.explained(Promise.reject(new Refusal('errorcoursecontextnotvalid')));
      }
      return { items: items.filter((item) => item.course === Number(course.key)), problem };
    };
  }

  const sections = once(async (course: CourseInfo): Promise<Entries<wire.Section>> => {
    const courseid = Number(course.key);
    // Teachers keep material in hidden sections and link to it. The rest of the course must not hang on that option.
    const answer = await service
      .call('core_course_get_contents', { courseid, options: [{ name: 'includestealthmodules', value: 1 }] })
      .catch((error: unknown) => {
        if (!hasCode(error, 'internal', 'not-found')) throw error;
        return service.call('core_course_get_contents', { courseid });
      });
    const { items, problem } = parseEach(wire.sectionSchema, answer, 'the course page');
    const parsed = items.map((section) => ({
      section,
      ...parseEach(wire.moduleSchema, section.modules, 'the course page'),
    }));
    return {
      items: parsed.map(({ section, items: modules }) => ({ ...section, modules })),
      problem: problem ?? parsed.find((each) => each.problem)?.problem,
    };
  });

  const listedForums = byCourses('mod_forum_get_forums_by_courses', 'forums', wire.forumSchema);

  return {
    sections,
    async modules(course) {
      const { items, problem } = await sections(course);
      return { items: items.flatMap(({ modules }) => modules), problem };
    },
    gradeRows: once(async (course: CourseInfo) => {
      if (course.memo?.gradebook === 'closed') throw new Refusal('nopermissiontoviewgrades');
      const args = { courseid: Number(course.key), userid: service.info.userid };
      const rows = parseOne(
        gradeItemsSchema,
        await service.call('gradereport_user_get_grade_items', args),
        'the gradebook',
      );
      return parseEach(gradeRowSchema, rows, 'the gradebook');
    }),
    assignments: byCourses('mod_assign_get_assignments', 'courses', wire.assignmentSchema, (entries) =>
      parseOne(wire.assignmentCoursesSchema, entries, 'the assignments').flatMap(
        ({ assignments }) => assignments,
      ),
    ),
    quizzes: byCourses('mod_quiz_get_quizzes_by_courses', 'quizzes', wire.quizSchema),
    // This list alone gives no warning: a closed course just has no forums in it.
    async forums(course) {
      const [forums, contents] = await Promise.all([listedForums(course), attempt(() => sections(course))]);
      if (forums.items.length === 0 && contents.problem) await sections(course);
      return forums;
    },
    pages: byCourses('mod_page_get_pages_by_courses', 'pages', wire.materialSchema),
    labels: byCourses('mod_label_get_labels_by_courses', 'labels', wire.materialSchema),
    toDo: once(async () => {
      const args = { timesortfrom: Math.floor(now / 1000), limitnum: 50 };
      const answer = await service.call('core_calendar_get_action_events_by_timesort', args);
      const { entries } = parseOne(listAt('events'), answer, 'the to-do list');
      return new Set(parseEach(eventSchema, entries, 'the to-do list').items.map(({ instance }) => instance));
    }),
  };
}

import type { CourseInfo } from '../../../model/course.ts';
import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { once } from '../../once.ts';
import { SourceError } from '../../source-error.ts';
import { COURSE_INCLUDES } from './allowlist.ts';
import type { Api } from './api.ts';
import { titleOf } from './fields.ts';
import { withLinks } from './links.ts';
import { richText } from './rich-text.ts';
import { observeEach, type Run } from './run.ts';
import * as wire from './wire.ts';

export interface Courses {
  list: () => Promise<Listing<CourseInfo>>;
  /** A course's own row, which holds its syllabus and totals. One that has ended is in a second list. */
  rowOf: (course: string) => Promise<wire.Course>;
}

export function openCourses(api: Api, root: string): Courses {
  const enrolled = once(async (state: 'active' | 'completed') => {
    const query = { enrollment_state: state, 'include[]': COURSE_INCLUDES };
    const { items, problem } = await api.all(wire.course, 'the course list', '/courses', query);
    // A course outside its dates comes as a bare id, with not even a name to show.
    return { items: items.filter((row) => !row.access_restricted_by_date), problem };
  });

  return {
    async list() {
      const { items, problem } = await enrolled('active');
      return listingOf(
        items.map((row) => courseInfo(row, root)),
        [problem],
      );
    },
    async rowOf(course) {
      for (const state of ['active', 'completed'] as const) {
        const { items, problem } = await enrolled(state);
        const row = items.find(({ id }) => id === course);
        if (row) return row;
        if (problem) throw new SourceError(problem.code, problem.cause);
      }
      throw new SourceError('closed', 'Canvas no longer lets you into this course.');
    },
  };
}

function courseInfo(row: wire.Course, root: string): CourseInfo {
  const roles = row.enrollments.flatMap(({ type }) => type ?? []);
  const role = roles.includes('student') ? undefined : roles[0];
  return {
    key: row.id,
    name: titleOf(row.original_name, row.name, row.course_code),
    code: row.course_code,
    term: row.term?.name,
    teachers: [...new Set(row.teachers.flatMap((teacher) => teacher.display_name ?? []))],
    url: `${root}/courses/${row.id}`,
    startsAt: row.start_at ?? row.term?.start_at,
    endsAt: row.end_at ?? row.term?.end_at,
    memo: role ? { role } : undefined,
  };
}

export function readSyllabus(run: Run, { id, syllabus_body }: wire.Course): Promise<Listing<Observation>> {
  if (syllabus_body === undefined) throw new SourceError('closed', 'Canvas did not offer a syllabus.');
  return observeEach({ items: syllabus_body ? [syllabus_body] : [] }, (html) => {
    const text = richText(html, run.root);
    const url = `${run.root}/courses/${id}/assignments/syllabus`;
    return withLinks(
      run,
      id,
      { key: `syllabus:${id}`, kind: 'page', title: 'Syllabus', url, body: text.markdown },
      [text],
    );
  });
}

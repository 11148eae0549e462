import type { Day } from '../../../../model/when.ts';
import type { Handle } from './assignments.ts';
import { attribute, callsIn, choicesOf, downloadPathIn, each, emptyIfMarked, expected } from './markup.ts';
import { textOf, webLinkIn, type Choice, type Page } from './markup.ts';
import { CLASS_ID, filled, rowsOf } from './table.ts';
import { DATE, dayIn, personOf, typeName, valueOf } from './values.ts';

export interface Material {
  id: string;
  title: string;
  folder?: string;
  day?: Day;
  /** A material is a file or a web link. */
  handle?: Handle;
  link?: string;
}

// The consolidated course page, which Vellore has.

const CONSOLIDATED = '/academics/common/CoursePageConsolidated';

export interface ConsolidatedCourse {
  semester: string;
  code: string;
  type: string;
  fields: Record<string, string>;
}

export const consolidatedCoursesPage: Page<ConsolidatedCourse[]> = {
  name: 'course page',
  path: CONSOLIDATED,
  menu: CONSOLIDATED,
  optional: true,
  parse: (page) =>
    choicesOf(page, 'select#courseId').map(({ id, option }) => {
      // The odd spellings are VTOP's.
      const semester = expected(attribute(option, 'data-semestr'));
      const type = expected(attribute(option, 'data-crstype'));
      const courseId = attribute(option, 'data-courseid') ?? id;
      const fields = { semester, CourseId: courseId, CoursType: type };
      return { semester, code: expected(courseId.split('_')[1]), type: typeName(type), fields };
    }),
};

/** Lists the uploads of every teacher of the course, in every term. */
export const uploadsPage: Page<(Material & { term?: string; teacher?: string })[]> = {
  name: 'course materials page',
  path: '/academics/CoursePageConsolidated/getCourseDetail',
  menu: CONSOLIDATED,
  parse(page) {
    const needs = { course: /^coursedetail/, material: /^materialdetail/, uploader: /^uploadedby$/ };
    return (rowsOf(page, { needs }) ?? emptyIfMarked(page)).map((row) => {
      const [title, module] = each(row.cell('material').find('span')).map(textOf);
      const fileId = attribute(row.element.find('[data-fileid]'), 'data-fileid');
      const link = webLinkIn(row.element);
      const uploader = row.text('uploader') ?? '';
      return {
        id: expected(fileId ?? link),
        title: expected(valueOf(title) ?? row.text('material')),
        folder: module && /^\d+$/.test(module) ? `Module ${module}` : undefined,
        day: dayIn(DATE.exec(uploader)?.[0]),
        term: valueOf(textOf(row.cell('course').find('span').first())),
        teacher: personOf(uploader.replace(DATE, '').trim())?.name,
        handle: fileId
          ? { path: '/downloadCourseMaterialFacultyPdf', menu: CONSOLIDATED, fileId }
          : undefined,
        link,
      };
    });
  },
};

// The older course page, which AP has, and Vellore for past terms.

const OLDER = '/academics/common/StudentCoursePage';

export const ownClassesPage: Page<Choice[]> = {
  name: 'course page',
  path: '/getCourseForCoursePage',
  menu: OLDER,
  optional: true,
  parse: (page) => choicesOf(page, 'select#courseCode').map(({ id, label }) => ({ id, label })),
};

/** Lists every class of a course, with the employee id of its teacher. */
export const parallelClassesPage: Page<{ classId: string; erpId: string }[]> = {
  name: 'course page',
  path: '/getSlotIdForCoursePage',
  menu: OLDER,
  parse: (page) =>
    (filled(rowsOf(page, { needs: { id: CLASS_ID } })) ?? emptyIfMarked(page)).map((row) => {
      const [, erpId, classId] = expected(callsIn(row.element, 'processViewStudentCourseDetail')[0]);
      return { classId: expected(classId), erpId: expected(erpId) };
    }),
};

export const lecturesPage: Page<Material[]> = {
  name: 'course materials page',
  path: '/processViewStudentCourseDetail',
  menu: OLDER,
  parse(page) {
    const needs = { day: /^lecturedate$/, topic: /^lecturetopic$/, materials: /^referencematerial/ };
    return (rowsOf(page, { needs }) ?? emptyIfMarked(page)).flatMap((row) =>
      each(row.cell('materials').find('a')).map((anchor) => {
        const own = anchor.wrap('<span></span>').parent();
        const [path, link] = [downloadPathIn(own), webLinkIn(own)];
        const [topic, label] = [row.text('topic'), textOf(anchor)];
        return {
          id: expected(path?.split('/').slice(-3).join('/') ?? link),
          title: topic ? `${topic} (${label})` : label,
          day: dayIn(row.text('day')),
          handle: path ? { path, menu: OLDER } : undefined,
          link,
        };
      }),
    );
  },
};

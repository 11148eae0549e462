import type { CampusFile } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { button, downloadLink, everyClass, header, raw, row, select, semesterOf } from './fragments.ts';
import { semesterPicker, span, table, type Call, type Download, type Routes } from './fragments.ts';
import { employeeId, printed, TYPE_NAMES, type Class, type Site } from './register.ts';

const CONSOLIDATED = '/academics/common/CoursePageConsolidated';
const OLDER = '/academics/common/StudentCoursePage';
const COLLEAGUE = 'Another Teacher';

export const materialRoutes: Routes = {
  [CONSOLIDATED]: {
    answer: (call) => ((call.quirks.site ?? 'vellore') === 'vellore' ? offered(call) : undefined),
  },
  '/academics/CoursePageConsolidated/getCourseDetail': { menu: CONSOLIDATED, answer: uploads },
  '/downloadCourseMaterialFacultyPdf': {
    menu: CONSOLIDATED,
    answer: (call) => material(call, call.field('fileId')),
  },
  [OLDER]: { answer: semesterPicker },
  '/getCourseForCoursePage': { menu: OLDER, answer: ownClasses },
  '/getSlotIdForCoursePage': { menu: OLDER, answer: parallelClasses },
  '/processViewStudentCourseDetail': { menu: OLDER, answer: lectures },
  '/downloadPdf': { menu: OLDER, answer: (call) => material(call, call.field('materialId')) },
};

/** An embedded course keeps its files with its theory class. */
function filesOf({ course, type }: Class): { file: CampusFile; module: number }[] {
  if (type === 'ELA') return [];
  return course.modules.flatMap(({ files }, index) => files.map((file) => ({ file, module: index + 1 })));
}

export function material(site: Site, id: string | undefined): Download | undefined {
  return everyClass(site)
    .flatMap(filesOf)
    .find(({ file }) => String(file.id) === id)?.file;
}

function offered(site: Site): string {
  const options = everyClass(site).map(
    ({ courseId, course, type, semester }) =>
      `<option value="${courseId}" data-courseid="${courseId}" data-crstype="${type}" data-semestr="${semester.id}">` +
      `${escapeHtml(`${semester.label} - ${course.code} - ${course.name} - ${type} - ${TYPE_NAMES[type]}`)}</option>`,
  );
  return `<select id="courseId"><option value="">-- Registered Courses --</option>${options.join('')}</select>`;
}

function uploads(call: Call): string | undefined {
  const semester = semesterOf(call);
  const taught = semester?.classes.find(
    ({ courseId, type }) => courseId === call.field('CourseId') && type === call.field('CoursType'),
  );
  if (!semester || !taught) return undefined;
  const { code, name, teacher, startsAt } = taught.course;
  const own = { term: semester.label, teacher };
  const decoy = { module: 1, file: { id: 0, name: 'Notes for another class', modifiedAt: startsAt } };
  const rows = [
    ...filesOf(taught).map((each) => ({ ...each, ...own })),
    { ...decoy, ...own, teacher: COLLEAGUE },
    { ...decoy, ...own, term: 'Fall Semester 2019-20' },
  ].map((each, index) =>
    row([
      index + 1,
      raw(`${span(each.term)}<br>${span(`${code} - ${name} - ${taught.type}`)}`),
      raw(`${span(each.file.name)}<br>${span(each.module)}&nbsp;${span('(Document)')}`),
      raw(
        `${span(`${employeeId(each.teacher)} - ${each.teacher.toUpperCase()} - SCOPE`)}<br>` +
          span(printed(each.file.modifiedAt, 'dd-MM-yyyy')),
      ),
      raw(`<button name="downloadmat" data-fileid="${each.file.id}"></button>`),
    ]),
  );
  return table(
    [header('#|Course Detail|Material Detail|Uploaded By|Download', 'th'), ...rows],
    'id="materialTable"',
  );
}

function ownClasses(call: Call): string {
  const classes = semesterOf(call)?.classes ?? [];
  const label = ({ course, type }: Class): string => `${course.code} - ${course.name} - ${type}`;
  return select(
    'courseCode',
    classes.map((each) => ({ id: each.id, label: label(each) })),
  );
}

const askedClass = (call: Call): Class | undefined =>
  semesterOf(call)?.classes.find(({ id }) => id === call.field('classId'));

function parallelClasses(call: Call): string | undefined {
  const taught = askedClass(call);
  if (!taught) return undefined;
  const line = (id: string, teacher: string): string =>
    row([
      ...[taught.course.code, id, `${employeeId(teacher)} - ${teacher} - SCOPE`],
      button('processViewStudentCourseDetail', call.field('semSubId'), employeeId(teacher), id),
    ]);
  return table([
    header('Course Code|Class Id|Faculty|Action'),
    line(`${taught.id}9`, COLLEAGUE),
    line(taught.id, taught.course.teacher),
  ]);
}

function lectures(call: Call): string | undefined {
  const taught = askedClass(call);
  if (!taught || employeeId(taught.course.teacher) !== call.field('erpId')) return undefined;
  const rows = filesOf(taught).map(({ file: { id, name, modifiedAt } }, index) => {
    const date = printed(modifiedAt, 'dd-MM-yyyy');
    const path = `downloadPdf/${call.field('semSubId')}/${taught.id}/${id}/${date}`;
    return row([
      index + 1,
      raw(`${span(date)}<br/>${span(printed(modifiedAt, '[dd-MMM-yyyy]'))}`),
      printed(modifiedAt, 'EEE').toUpperCase(),
      name,
      raw(`<p>${downloadLink(path, 'Reference Material I')}</p>`),
    ]);
  });
  return (
    downloadLink(`academics/common/allCourseMeterialDownload/1/1/${taught.id}`, 'Download All') +
    table([header('Sl.No.|Lecture Date|Lecture Day|Lecture Topic|Reference Material'), ...rows])
  );
}

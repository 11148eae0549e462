import { MINUTE } from '../../model/when.ts';
import type { CampusCourse, CampusWork } from '../campus.ts';
import { escapeHtml } from '../markup.ts';
import { button, downloadLink, everyClass, header, raw, redNotice, row, semesterOf } from './fragments.ts';
import { semesterPicker, table, wideRow, type Call, type Download, type Routes } from './fragments.ts';
import type { VtopQuirks } from './quirks.ts';
import { groupName, printed, registrationNumber, TYPE_NAMES, type Class, type Site } from './register.ts';

const MARKS = '/examinations/StudentMarkView';
const EXAMS = '/examinations/StudExamSchedule';
const WORK = '/examinations/StudentDA';
const GRADES = '/examinations/examGradeView/StudentGradeView';

export const examinationRoutes: Routes = {
  ...Object.fromEntries([MARKS, EXAMS, WORK, GRADES].map((menu) => [menu, { answer: semesterPicker }])),
  '/examinations/doStudentMarkView': { menu: MARKS, answer: marks },
  '/examinations/doSearchExamScheduleForStudent': { menu: EXAMS, answer: exams },
  '/examinations/doDigitalAssignment': { menu: WORK, answer: classesWithWork },
  '/examinations/processDigitalAssignment': { menu: WORK, answer: assignments },
  '/examinations/doDownloadQuestion/': {
    menu: WORK,
    answer: (call) => questionPaper(call, call.field('code'), call.field('classIdNumber')),
  },
  '/examinations/examGradeView/doStudentGradeView': { menu: GRADES, answer: termGrades },
  '/examinations/examGradeView/StudentGradeHistory': { answer: gradeHistory },
};

const round = (value: number): number => Math.round(value * 100) / 100;

const weights = new WeakMap<CampusWork, number>();

/** Percent of the course. A teacher types it in once, so that later work does not move it. */
function weightOf({ groups, work }: CampusCourse, piece: CampusWork): number {
  const inGroup = work.reduce((sum, each) => sum + (each.groupId === piece.groupId ? each.points : 0), 0);
  const share = (groups.find(({ id }) => id === piece.groupId)?.weight ?? 0) / (inGroup || 1);
  const weight = weights.get(piece) ?? round(share * piece.points);
  weights.set(piece, weight);
  return weight;
}

function marksOf(
  course: CampusCourse,
  work: CampusWork[],
): (CampusWork & { score: number; weighted: number })[] {
  return work.flatMap((each) => {
    if (!each.grade?.released) return [];
    const { score } = each.grade;
    return { ...each, score, weighted: round((weightOf(course, each) * score) / (each.points || 1)) };
  });
}

function marks(call: Call): string {
  const marked =
    semesterOf(call)?.classes.filter(({ course, work }) => marksOf(course, work).length > 0) ?? [];
  if (marked.length === 0) return semesterPicker(call) + redNotice('No data Found');
  const hasAverage = call.quirks.site === 'chennai';
  const names = `Sl.No.|Mark Title|Max. Mark|Weightage %|Status|Scored Mark|Weightage Mark|${hasAverage ? 'Class Average|' : ''}Remark`;
  const rows = marked.flatMap(({ id, course, type, slots, work }, index) => {
    const lines = marksOf(course, work).map((each, place) =>
      row([
        ...[place + 1, each.title, each.points, weightOf(course, each), 'Present', each.score, each.weighted],
        ...(hasAverage ? [each.points * 0.75] : []),
        each.grade?.comment ?? '',
      ]),
    );
    return [
      row([index + 1, id, course.code, course.name, TYPE_NAMES[type], 'FFCS', course.teacher, slots, 'CBL']),
      wideRow(table([header(names), ...lines], 'class="customTable-level1"'), 9),
    ];
  });
  const outer = 'Sl.No.|ClassNbr|Course Code|Course Title|Course Type|Course System|Faculty|Slot|Course Mode';
  return `<div id="fixedTableContainer">${table([header(outer), ...rows])}</div>`;
}

function exams(call: Call): string {
  const sittings = (semesterOf(call)?.classes ?? [])
    .filter(({ type }) => type !== 'ELA')
    .flatMap((taught) => taught.course.exams.map((exam) => ({ taught, exam })));
  if (sittings.length === 0) return semesterPicker(call) + redNotice('Exam schedule not found');
  const clock = (at: number): string => printed(at, 'hh:mm a');
  const rows = [...new Set(sittings.map(({ exam }) => exam.title))].flatMap((title) => [
    wideRow(escapeHtml(title), 13, 'panelHead-secondary'),
    ...sittings
      .filter(({ exam }) => exam.title === title)
      .map(({ taught: { id, course, type, slots }, exam: { startsAt, minutes, room, seat } }, index) =>
        row([
          ...[index + 1, course.code, course.name, type, id, slots, printed(startsAt, 'dd-MMM-yyyy')],
          printed(startsAt, 'a') === 'AM' ? 'FN1' : 'AN1',
          clock(startsAt - 30 * MINUTE),
          `${clock(startsAt)} - ${clock(startsAt + minutes * MINUTE)}`,
          ...[room ?? '-', seat ? 'R2C3' : '-', seat ?? '-'],
        ]),
      ),
  ]);
  const names =
    'S.No.|Course Code|Course Title|Course Type|Class ID|Slot|Exam Date|Exam Session|Reporting Time|Exam Time|' +
    'Venue|Seat Location|Seat No.';
  return table([call.quirks.site === 'chennai' ? '' : wideRow(groupName(call), 13), header(names), ...rows]);
}

function classesWithWork(call: Call): string {
  const classes = semesterOf(call)?.classes ?? [];
  if (classes.length === 0) return semesterPicker(call) + redNotice(' No data found');
  return table([
    header('Sl.No.|Class Nbr|Course Code|Course Title|Course Type|Faculty|Dashboard'),
    ...classes.map(({ id, course, type }, index) =>
      row([
        index + 1,
        id,
        course.code,
        course.name,
        TYPE_NAMES[type],
        course.teacher,
        button('myFunction', id),
      ]),
    ),
  ]);
}

function assignments(call: Call): string | undefined {
  const taught = everyClass(call).find(({ id }) => id === call.field('classId'));
  if (!taught) return undefined;
  const { id, course, type, work, semester } = taught;
  const tall = ['Sl.No.', 'Title', 'Max. Mark', 'Weightage %', 'Due Date', 'QP'];
  // An exam has marks, and nothing to upload.
  const uploads = work.filter(({ title }) => !/^(CAT|FAT)\b/.test(title));
  const rows = uploads.map((each, index) =>
    row([
      ...[index + 1, each.title, each.points, weightOf(course, each)],
      each.dueAt === undefined ? '-' : printed(each.dueAt, 'dd-MMM-yyyy'),
      raw(each.attachments.length > 0 ? paperLink(call, taught, `DA${each.id}`) : ''),
      each.submittedAt === undefined
        ? index % 2
          ? ''
          : 'File Not Uploaded'
        : printed(each.submittedAt, 'dd MMM yyyy hh:mm a'),
      button('doDAssignmentProcess', id, `DA${each.id}`),
      raw(downloadLink(`examinations/downloadSTudentDA/DA${each.id}/${id}`)),
    ]),
  );
  return (
    table([
      header('Semester|Course Code|Course Title|Course Type|Class Number'),
      row([semester.label, course.code, course.name, type, id]),
    ]) +
    table([
      `<tr>${tall.map((name) => `<td rowspan="2">${name}</td>`).join('')}<td colspan="3">Document Details</td></tr>`,
      header('Last Updated On|Upload/Edit|Download'),
      ...rows,
    ])
  );
}

function paperLink({ quirks }: Site, { id }: Class, code: string): string {
  return quirks.site === 'ap'
    ? downloadLink(`examinations/doDownloadQuestion/${code}/${id}`)
    : `<button name="downloadQuestion" data-code="${code}" data-classid="${id}"></button>`;
}

export function questionPaper(
  site: Site,
  code: string | undefined,
  classId: string | undefined,
): Download | undefined {
  const work = everyClass(site).find(({ id }) => id === classId)?.work;
  return work?.find(({ id }) => `DA${id}` === code)?.attachments[0];
}

type Result = NonNullable<VtopQuirks['history']>[number] & { total?: number };

const POINTS: Record<string, number> = { S: 10, A: 9, B: 8, C: 7, D: 6, E: 5 };

/** A course has its result once it has ended. */
function resultsOf({ campus }: Site, classes: Class[]): Result[] {
  const ended = new Set(classes.map(({ course }) => course).filter(({ endsAt }) => endsAt < campus.now));
  return [...ended].map((course) => {
    const marked = marksOf(course, course.work);
    const possible = marked.reduce((sum, each) => sum + weightOf(course, each), 0);
    const total = Math.round(
      (100 * marked.reduce((sum, { weighted }) => sum + weighted, 0)) / (possible || 1),
    );
    return {
      code: course.code,
      name: course.name,
      credits: classes.reduce((sum, each) => sum + (each.course === course ? each.credits : 0), 0),
      grade: Object.entries(POINTS).find(([, points]) => total >= (points - 1) * 10)?.[0] ?? 'F',
      examMonth: printed(course.endsAt, 'MMM-yyyy'),
      total,
    };
  });
}

function average(results: Result[]): { gpa: string; credits: string } {
  const credits = results.reduce((sum, each) => sum + each.credits, 0);
  const points = results.reduce((sum, each) => sum + each.credits * (POINTS[each.grade] ?? 0), 0);
  return { gpa: credits ? (points / credits).toFixed(2) : '-', credits: credits.toFixed(1) };
}

const allResults = (site: Site): Result[] => [
  ...(site.quirks.history ?? []),
  ...resultsOf(site, everyClass(site)),
];

export const standing = (site: Site): { gpa: string; credits: string } => average(allResults(site));

function termGrades(call: Call): string {
  const results = resultsOf(call, semesterOf(call)?.classes ?? []);
  if (results.length === 0) return semesterPicker(call);
  // AP has commented out the credits and the GPA.
  const unlessAp = (html: string): string => (call.quirks.site === 'ap' ? `<!-- ${html} -->` : html);
  const tall = (names: string): string => names.replace(/([^|]+)\|?/g, '<th rowspan="2">$1</th>');
  const rows = results.map(({ code, name, credits, total = 0, grade }, index) =>
    row([index + 1, code, name, 'TH', 'RG', total, grade, button('getGradeViewDetails', code)]).replace(
      /<td>\s*<span>RG/,
      (cell) => unlessAp(`<td>${credits}</td><td>0</td><td>0</td><td>${credits}</td>`) + cell,
    ),
  );
  return (
    semesterPicker(call) +
    table([
      `<tr>${tall('Sl.No.|Course Code|Course Title|Course Type')}${unlessAp('<th colspan="4">Credits</th>')}`,
      `${tall('Grading Type|Grand Total|Grade|View Mark')}</tr>`,
      `<tr>${unlessAp('<th>L</th><th>P</th><th>J</th><th>C</th>')}</tr>`,
      ...rows,
      unlessAp(wideRow(`GPA : ${average(results).gpa}`, 12)),
    ])
  );
}

function gradeHistory(call: Call): string {
  const { gpa, credits } = standing(call);
  const columns = 'Course Code|Course Title|Course Type|Credits|Grade|Exam Month';
  const rows = allResults(call).flatMap((each, index) => {
    const cells = [each.code, each.name, 'TH', each.credits.toFixed(1), each.grade, each.examMonth];
    const again = wideRow(table([header(columns), row(cells)], 'class="customTable-level1"'), 11);
    return [row([index + 1, ...cells]), again.replace('<tr>', `<tr id="detailsView_${each.code}" hidden>`)];
  });
  return [
    table([
      header('Reg.No.|Name|Gender'),
      row([registrationNumber(call.campus), call.campus.student.name, 'X']),
    ]),
    table([wideRow('Effective Grades', 11), header(`Sl.No.|${columns}`), ...rows]),
    table([header('Credits Registered|Credits Earned|CGPA|F Grades'), row([credits, credits, gpa, 0])]),
  ].join('');
}

import { emptyIfMarked, expected, has, textOf, UnknownLayout, type Markup, type Page } from './markup.ts';
import { CLASS_COLUMNS, classIn, CODE, filled, rowsOf, TITLE, type ClassName } from './table.ts';
import { COURSE_CODE, numberOf } from './values.ts';

export interface Assessment {
  title: string;
  outOf?: number;
  weight?: number;
  status?: string;
  score?: number;
  weighted?: string;
  average?: string;
  remark?: string;
}

export interface ClassMarks extends ClassName {
  assessments: Assessment[];
}

export const MARKS_MENU = '/examinations/StudentMarkView';

export const marksPage: Page<ClassMarks[]> = {
  name: 'marks page',
  path: '/examinations/doStudentMarkView',
  menu: MARKS_MENU,
  parse(page) {
    const rows = rowsOf(page, { needs: CLASS_COLUMNS });
    return (filled(rows) ?? emptyIfMarked(page)).map((row) => ({
      ...classIn(row),
      assessments: row.below.filter((cell) => has(cell, 'table')).flatMap(assessmentsIn),
    }));
  },
};

function assessmentsIn(cell: Markup): Assessment[] {
  const rows = rowsOf(cell, {
    needs: { title: /^marktitle$/, outOf: /^max/, score: /^scoredmarks?$/ },
    may: {
      weight: /^weightage$/,
      status: /^status$/,
      weighted: /^weightagemarks?$/,
      average: /average/,
      remark: /^remarks?$/,
    },
  });
  return expected(rows).map((row) => ({
    title: expected(row.text('title')),
    outOf: numberOf(row.text('outOf')),
    weight: numberOf(row.text('weight')),
    status: row.text('status'),
    score: numberOf(row.text('score')),
    weighted: row.text('weighted'),
    average: row.text('average'),
    remark: row.text('remark'),
  }));
}

export interface CourseGrade {
  code: string;
  title: string;
  grade?: string;
  credits?: number;
}

export interface TermResult {
  courses: (CourseGrade & { total?: number; grading?: string })[];
  gpa?: string;
}

const GRADE_COLUMNS = { code: CODE, title: TITLE, grade: /^grade$/ };

export const termResultPage: Page<TermResult> = {
  name: 'grades page',
  path: '/examinations/examGradeView/doStudentGradeView',
  menu: '/examinations/examGradeView/StudentGradeView',
  parse(page) {
    // Before the results are out, the answer is the semester picker alone.
    if (has(page, 'select#semesterSubId') && !COURSE_CODE.test(textOf(page.find('table'))))
      return { courses: [] };
    const may = { credits: /^(c|credits)$/, total: /^grandtotal$/, grading: /^gradingtype$/ };
    const rows = filled(rowsOf(page, { needs: GRADE_COLUMNS, may })) ?? emptyIfMarked(page, /no records/i);
    return {
      courses: rows.map((row) => ({
        code: expected(row.text('code')),
        title: expected(row.text('title')),
        grade: row.text('grade'),
        credits: numberOf(row.text('credits')),
        total: numberOf(row.text('total')),
        grading: row.text('grading'),
      })),
      gpa: /\bGPA ?: ?(\d+(\.\d+)?)/.exec(textOf(page))?.[1],
    };
  },
};

export interface GradeHistory {
  courses: (CourseGrade & { examMonth?: string })[];
  cgpa?: string;
  creditsRegistered?: string;
  creditsEarned?: string;
}

const HISTORY = '/examinations/examGradeView/StudentGradeHistory';

export const gradeHistoryPage: Page<GradeHistory> = {
  name: 'grade history',
  path: HISTORY,
  menu: HISTORY,
  parse(page) {
    // Hidden rows repeat a course by its components.
    page.find('tr[id^=detailsView]').remove();
    const rows = rowsOf(page, { needs: { ...GRADE_COLUMNS, month: /^exammonth$/, credits: /^credits$/ } });
    const may = { registered: /^creditsregistered$/, earned: /^creditsearned$/ };
    const totals = rowsOf(page, { needs: { cgpa: /^cgpa$/ }, may });
    const [total] = totals ?? [];
    const hasCredits = Number(total?.text('registered') ?? 0) > 0;
    if (!filled(rows) && hasCredits) throw new UnknownLayout();
    return {
      courses: (rows ?? (totals ? [] : emptyIfMarked(page))).map((row) => ({
        code: expected(row.text('code')),
        title: expected(row.text('title')),
        grade: row.text('grade'),
        credits: numberOf(row.text('credits')),
        examMonth: row.text('month'),
      })),
      cgpa: total?.text('cgpa'),
      creditsRegistered: total?.text('registered'),
      creditsEarned: total?.text('earned'),
    };
  },
};

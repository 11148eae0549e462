import { emptyIfMarked, expected, has, textOf, UnknownLayout, type Markup, type Page } from './markup.ts';
import { CLASS_ID, CODE, filled, rowsOf, TITLE, TYPE } from './table.ts';
import { numberOf, typeName } from './values.ts';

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

export interface ClassMarks {
  id: string;
  code: string;
  type: string;
  assessments: Assessment[];
}

export const MARKS_MENU = '/examinations/StudentMarkView';

export const marksPage: Page<ClassMarks[]> = {
  name: 'marks page',
  path: '/examinations/doStudentMarkView',
  menu: MARKS_MENU,
  parse(page) {
    const rows = rowsOf(page, { needs: { id: CLASS_ID, code: CODE, type: TYPE } });
    return (filled(rows) ?? emptyIfMarked(page)).map((row) => ({
      id: expected(row.text('id')),
      code: expected(row.text('code')),
      type: typeName(expected(row.text('type'))),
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
    if (has(page, 'select#semesterSubId') && !has(page, 'table')) return { courses: [] };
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
      gpa: /\bGPA ?: ?(\d+(\.\d+)?)/.exec(textOf(page.find('table')))?.[1],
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

import type { Observation } from '../../../../model/item.ts';
import { listingOf, type Listing, type Problem, type Scope } from '../../../../model/listing.ts';
import { labelled } from '../../../item-fields.ts';
import { attempt } from '../../../source-error.ts';
import type { ScopeReader } from '../../../source.ts';
import { creditsWidget } from '../pages/dashboard.ts';
import { gradeHistoryPage } from '../pages/grades.ts';
import type { ClassMarks, CourseGrade, GradeHistory, TermResult } from '../pages/grades.ts';
import { asMarkdown, failWith, withDistinctKeys, type Reading } from '../reading.ts';
import { titleIn, type Course, type Term, type Terms } from '../terms.ts';
import { assignmentKey } from './coursework.ts';

export interface GradeScopes {
  marks: (course: Course) => ScopeReader;
  finalGrade: (course: Course) => ScopeReader;
  cgpa: ScopeReader;
  termResults: ScopeReader;
}

const TERM_RESULTS: Scope = { resource: 'grades', part: 'semester results' };
const CGPA: Scope = { resource: 'grades', part: 'CGPA and grade history' };
const GRADING: Record<string, string> = { RG: 'Relative', AG: 'Absolute' };

export function gradeScopes(reading: Reading, terms: Terms): GradeScopes {
  const { session } = reading;

  async function readMarks(course: Course): Promise<Listing<Observation>> {
    const classes = (await terms.pages.marks(course.term)).filter(({ code }) => code === course.code);
    const rows = classes.flatMap((each) => markRows(course, each));
    return listingOf(withDistinctKeys(rows).map((row, position) => ({ ...row, position })));
  }

  async function readFinalGrade(course: Course, scope: Scope): Promise<Listing<Observation>> {
    const result = await terms.pages.result(course.term);
    const total = courseTotal(course, result);
    const earlier = (await reading.known(scope)).get(total.key);
    // A page without results looks the same before they are out and when VTOP falters, so it withdraws none.
    return listingOf([result.courses.length === 0 && earlier?.mark?.state === 'graded' ? earlier : total]);
  }

  async function readTermResults(): Promise<Listing<Observation>> {
    const known = await reading.known(TERM_RESULTS);
    const items = new Map(known);
    const problems: (Problem | undefined)[] = [];
    for (const term of terms.taken()) {
      if (terms.isLongFinished(term) && known.has(resultKey(term)) && reading.depth !== 'deep') continue;
      const { value, problem } = await attempt(() => terms.pages.result(term));
      if (value?.courses.length) items.set(resultKey(term), termResult(term, value));
      problems.push(problem);
    }
    return listingOf([...items.values()], problems);
  }

  async function readCgpa(): Promise<Listing<Observation>> {
    const widget = await attempt(() => session.read(creditsWidget));
    const history = await attempt(() => session.read(gradeHistoryPage));
    if (widget.problem && history.problem) failWith(history.problem);
    const before = (await reading.known(CGPA)).get('cgpa');
    const { 'Current CGPA': stated, ...credits } = widget.value ?? {};
    const { cgpa = stated, creditsEarned, creditsRegistered } = history.value ?? {};
    const facts = labelled({
      ...before?.facts,
      ...labelled({ 'Earned Credits': creditsEarned, 'Registered Credits': creditsRegistered }),
      ...credits,
    });
    const display = stated ?? cgpa;
    const total: Observation = {
      key: 'cgpa',
      kind: 'grade-total',
      title: 'CGPA',
      mark: display ? { state: 'graded', display } : { state: 'ungraded' },
      facts,
    };
    // The history has the CGPA too, so a campus without the widget lacks nothing that matters.
    return listingOf([total, ...historyRows(history.value?.courses ?? [])], [history.problem]);
  }

  return {
    marks: (course) => ({
      resource: 'grades',
      course: course.key,
      part: 'marks',
      read: () => readMarks(course),
    }),
    finalGrade(course) {
      const scope: Scope = { resource: 'grades', course: course.key, part: 'final grade' };
      return { ...scope, read: () => readFinalGrade(course, scope) };
    },
    cgpa: { ...CGPA, read: readCgpa },
    termResults: { ...TERM_RESULTS, read: readTermResults },
  };
}

/** Each class of a course is marked out of 100 by itself. VTOP does not say how they are added up. */
function markRows(course: Course, { id, type, assessments }: ClassMarks): Observation[] {
  const group = course.classes.length > 1 ? `grade-group:${id}` : undefined;
  const rows = assessments.map(({ title, score, outOf, weight, status, ...more }): Observation => {
    const isAbsent = /^absent$/i.test(status ?? '');
    return {
      key: `grade:${id}:${title}`,
      kind: 'grade',
      title: titleIn(course, title, type),
      body: more.remark && asMarkdown(more.remark),
      facts: labelled({ 'Class average': more.average }),
      mark: {
        state: score === undefined && !isAbsent ? 'ungraded' : 'graded',
        display: isAbsent ? 'Absent' : undefined,
        work: assignmentKey(id, title),
        score,
        outOf,
        weight,
        group,
      },
    };
  });
  if (!group || rows.length === 0) return rows;
  return [{ key: group, kind: 'grade-group', title: type, mark: { state: 'ungraded' } }, ...rows];
}

function courseTotal({ key, code, classes }: Course, result: TermResult): Observation {
  const row = result.courses.find((each) => each.code === code);
  const registered = classes.reduce((sum, { credits = 0 }) => sum + credits, 0);
  return {
    key: `grade-total:${key}`,
    kind: 'grade-total',
    title: 'Final grade',
    mark: row?.grade
      ? { state: 'graded', method: 'weighted', display: row.grade, score: row.total, outOf: 100 }
      : { state: 'ungraded', method: 'weighted' },
    facts: labelled({
      Credits: row?.credits ?? (registered || undefined),
      Grading: row?.grading && (GRADING[row.grading] ?? row.grading),
    }),
  };
}

const resultKey = ({ id }: Term): string => `result:${id}`;

function termResult(term: Term, { courses, gpa }: TermResult): Observation {
  return {
    key: resultKey(term),
    kind: 'grade-total',
    title: gpa ? `GPA, ${term.label}` : `Results, ${term.label}`,
    mark: gpa ? { state: 'graded', display: gpa } : undefined,
    facts: { Grades: courses.map(({ code, grade = 'none' }) => `${code} ${grade}`).join(', ') },
  };
}

/** The history names no semester, only the month of each exam. */
function historyRows(courses: GradeHistory['courses']): Observation[] {
  const describe = ({ grade = 'none', credits }: CourseGrade): string =>
    credits === undefined ? grade : `${grade} (${credits} credits)`;
  return [...new Set(courses.map(({ examMonth }) => examMonth))].map((month) => ({
    key: `history:${month ?? ''}`,
    kind: 'grade-total',
    title: month ? `Grade history, ${month}` : 'Grade history',
    facts: Object.fromEntries(
      courses
        .filter((each) => each.examMonth === month)
        .map((each) => [`${each.code} ${each.title}`, describe(each)]),
    ),
  }));
}

import { once } from '../../once.ts';
import { assignmentClassesPage } from './pages/assignments.ts';
import { attendancePage, type ClassAttendance } from './pages/attendance.ts';
import { examsPage, type Exam } from './pages/exams.ts';
import { marksPage, termResultPage, type ClassMarks, type TermResult } from './pages/grades.ts';
import type { Page } from './pages/markup.ts';
import type { ClassName } from './pages/table.ts';
import { failWith } from './reading.ts';
import type { Session } from './session.ts';
import type { Term } from './terms.ts';

/** The pages that cover every course of a semester. Each is read once a run. */
export interface TermPages {
  exams(term: Term): Promise<Exam[]>;
  attendance(term: Term): Promise<ClassAttendance[]>;
  marks(term: Term): Promise<ClassMarks[]>;
  assignmentClasses(term: Term): Promise<ClassName[]>;
  result(term: Term): Promise<TermResult>;
}

export function termPages(session: Session): TermPages {
  function shared<T>(page: Page<T>): (term: Term) => Promise<T> {
    const read = once((semesterSubId: string) => session.read(page, { semesterSubId }));
    return async (term) => read(semesterOf(term));
  }
  return {
    exams: shared(examsPage),
    attendance: shared(attendancePage),
    marks: shared(marksPage),
    assignmentClasses: shared(assignmentClassesPage),
    result: shared(termResultPage),
  };
}

/** The id to ask by. VTOP would answer "no data" to the dashboard's name for a term, so that is never sent. */
export function semesterOf({ id, isFromDashboard, problem }: Term): string {
  return isFromDashboard && problem ? failWith(problem) : id;
}

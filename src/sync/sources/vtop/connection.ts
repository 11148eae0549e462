import { SourceError } from '../../source-error.ts';
import type { Connection, ScopeReader, SourceContext } from '../../source.ts';
import { academicCalendar } from './academic-calendar.ts';
import { campusAt, ZONE } from './campuses.ts';
import { keyFrom, type Reading } from './reading.ts';
import { attendanceScope } from './scopes/attendance.ts';
import { courseworkScope } from './scopes/coursework.ts';
import { gradeScopes } from './scopes/grades.ts';
import { materialsScope } from './scopes/materials.ts';
import { newsScopes } from './scopes/news.ts';
import { recordScopes } from './scopes/records.ts';
import { scheduleScopes } from './scopes/schedule.ts';
import { openSession } from './session.ts';
import { termsOf, type Course } from './terms.ts';
import { takeTurns } from './turns.ts';

export async function connect(context: SourceContext): Promise<Connection> {
  const session = await openSession(context.http, context.root);
  const campus = campusAt(new URL(context.root).hostname)?.name;
  const reading: Reading = { ...context, session, campus };
  const turns = takeTurns(context.memory);
  const calendar = academicCalendar(session);
  const terms = termsOf(reading, calendar);

  /** Module by module, so that each menu is opened once. */
  function scopesOf(courses: Course[]): ScopeReader[] {
    const coursework = courseworkScope(reading, terms);
    const attendance = attendanceScope(reading, terms);
    const materials = materialsScope(reading);
    const { marks, finalGrade, cgpa, termResults } = gradeScopes(reading, terms);
    const { exams, classes, specialDays, events } = scheduleScopes(reading, terms, calendar);
    const running = courses.filter(({ term }) => !terms.isOver(term));
    const past = courses.filter(({ term }) => terms.isOver(term));
    return [
      ...[coursework, exams, attendance, marks, classes].flatMap((scope) => running.map(scope)),
      specialDays,
      ...newsScopes(reading, terms),
      cgpa,
      ...courses.map(finalGrade),
      termResults,
      events,
      ...running.map(materials),
      ...recordScopes(reading, terms),
      ...[marks, coursework, exams, attendance, classes, materials].flatMap((scope) => past.map(scope)),
    ];
  }

  return {
    // Enough to tell two students apart, without the registration number itself.
    identity: { userId: keyFrom('student', session.student), school: campus ?? 'VIT', zone: ZONE },
    confirm: () => turns.first(() => session.confirm()),
    courses: () => turns.first(() => terms.list()),
    scopes: (courses) => turns.inOrder(scopesOf(courses.map((info) => terms.courseFor(info)))),
    download({ file: { handle } }, consume) {
      const { path } = handle;
      if (!path) throw new SourceError('internal', 'A VTOP file was stored without its address.');
      return turns.last(() => session.download({ ...handle, path }, consume));
    },
  };
}

import { expect } from 'vitest';
import { dayAt, dayOf } from '../../src/model/when.ts';

const UNDATED = 'undated';

/** Work with its due day, released marks and announcements, each by title: what a student must not get wrong. */
export function factsAt({ courses, zone }) {
  const work = courses.flatMap((course) => course.work);
  const by = (list, value) => Object.fromEntries(list.map((each) => [each.title, value(each)]));
  return {
    work: by(work, ({ dueAt }) => (dueAt ? dayAt(dueAt, zone) : UNDATED)),
    marks: by(
      work.filter(({ grade }) => grade?.released),
      ({ grade }) => grade.score,
    ),
    notices: by(
      courses.flatMap((course) => course.announcements),
      () => true,
    ),
  };
}

const dayIn = (when, zone) => (when ? dayOf(when, zone) : UNDATED);
const rowsIn = ({ rows }) => rows.flatMap((row) => [row, ...rowsIn(row)]);
const isNotice = (title) => !title.startsWith('Advising');

/** The same facts as the tools give them, each with the coverage of its answer. */
export async function answersOf(student, zone) {
  const coursework = await student.data('list_coursework');
  const grades = await student.data('get_grades');
  const news = await student.data('list_announcements');
  const answer = ({ coverage }, entries) => ({ coverage, facts: Object.fromEntries(entries) });
  return {
    work: answer(
      coursework,
      coursework.work.map(({ title, deadline }) => [title, dayIn(deadline?.when, zone)]),
    ),
    marks: answer(
      grades,
      grades.courses
        .flatMap(rowsIn)
        .filter(({ kind, mark }) => kind === 'grade' && mark.state === 'graded')
        .map(({ title, mark }) => [title, mark.score]),
    ),
    notices: answer(
      news,
      news.announcements
        .filter(({ title, gone }) => !gone && isNotice(title))
        .map(({ title }) => [title, true]),
    ),
  };
}

/**
 * Updates what a student believes who reads every report and nothing else. News that they already had fails
 * here, and news that never comes leaves them at odds with the school.
 */
export function hear(beliefs, changes, zone) {
  for (const change of changes) {
    const { kind, type, title, fields, deadline, mark } = change;
    const learn = (facts, value) => {
      expect(facts[title], `told twice: ${JSON.stringify(change)}`).not.toBe(value);
      if (value === undefined) delete facts[title];
      else facts[title] = value;
    };
    if (kind === 'assignment' || kind === 'quiz') {
      expect(title in beliefs.work, JSON.stringify(change)).toBe(type === 'changed' || type === 'gone');
      const moved = fields.find(({ field }) => field === 'due');
      if (type === 'changed' && moved) expect(dayIn(moved.before, zone)).toBe(beliefs.work[title]);
      if (type === 'gone') learn(beliefs.work, undefined);
      else if (type !== 'changed' || moved) learn(beliefs.work, dayIn(deadline?.when, zone));
    } else if (kind === 'grade' && (type !== 'changed' || fields.some(({ field }) => field === 'mark'))) {
      learn(beliefs.marks, type === 'gone' || mark.state !== 'graded' ? undefined : mark.score);
    } else if ((kind === 'announcement' || kind === 'message') && type !== 'changed') {
      learn(beliefs.notices, type === 'gone' ? undefined : true);
    }
  }
}

/** Moodle tells when work was handed in only until it is graded, so an older store rightly knows more. */
const withoutReceipts = (key, value) => (key === 'submittedAt' ? undefined : value);

/** Every visible item in full, apart from when and in which order it was met. */
export function itemsOf(student) {
  return student.workspace(async ({ db }) => {
    const rows = await db.selectFrom('items').selectAll().where('gone_at', 'is', null).execute();
    return Object.fromEntries(
      rows.map(({ key, kind, title, data, body, sections, sha256 }) => [
        key,
        { ...JSON.parse(data, withoutReceipts), kind, title, body, sections, sha256 },
      ]),
    );
  });
}

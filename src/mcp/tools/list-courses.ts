import { courseRef } from '../../model/ref.ts';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import { titleOf } from '../course-match.ts';
import { gradeText } from '../grades.ts';
import { leftOutLines } from '../left-out.ts';
import { archivedParam } from '../parameters.ts';
import { plainOrQuoted, safeLink } from '../text/quoting.ts';
import { joined, some } from '../text/words.ts';
import { defineTool } from '../tool.ts';

export const listCourses = defineTool({
  name: 'list_courses',
  title: 'Courses',
  description: 'The current courses at every school, with ref, term, teachers and current grade.',
  input: { archived: archivedParam },
  reads: ['courses', 'grades'],

  async query(_input, { db, selection, courses, accounts }) {
    const totals = await entriesOfKinds(db, selection, ['grade-total']);
    return {
      courses: courses.map(({ id, account_id, status, followed, info: { key, memo, url, ...info } }) => ({
        ref: courseRef(id),
        account: accounts.find((account) => account.id === account_id)?.name,
        ...info,
        url: safeLink(url),
        status,
        excluded: followed === 0,
        grade: totals.find(({ course_id }) => course_id === id)?.item.mark,
      })),
    };
  },

  render({ courses }, context) {
    const lines = courses.map(
      (course) =>
        `- ${joined([
          titleOf(course),
          context.accounts.length > 1 && course.account,
          some((course.teachers ?? []).map(plainOrQuoted), 3),
          course.grade && `grade ${gradeText(course.grade, { isTotal: true })}`,
          course.status !== 'current' && course.status,
          course.excluded && 'excluded by the settings',
          course.url,
        ])}`,
    );
    return {
      lines: [...(lines.length > 0 ? ['', ...lines] : []), ...leftOutLines(context)],
      none: courses.length === 0 ? 'current courses' : undefined,
    };
  },
});

import type { Mark, Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import type { Assignments } from './assignments.ts';
import { isGraded } from './coursework.ts';
import { commentsOf, rubricMarksOf } from './feedback.ts';
import { joined, titleOf } from './fields.ts';
import { withLinks } from './links.ts';
import { webUrl } from './rich-text.ts';
import { observeEach, withItsFiles, type Run } from './run.ts';
import type * as wire from './wire.ts';

export async function readGrades(
  run: Run,
  course: wire.Course,
  { items, problem, groups, submissionProblem }: Assignments,
): Promise<Listing<Observation>> {
  const known = await run.known({ resource: 'grades', course: course.id });
  const groupIds = new Set(groups.items.map(({ id }) => id));
  const columns = items.filter(({ grading_type }) => grading_type !== 'not_graded');

  const grades = await observeEach({ items: columns, problem }, (assignment, index) => {
    const { submission, assignment_group_id: group = '' } = assignment;
    // Without the submission there is no telling a grade from none.
    if (!submission) return [];
    const key = `grade:${assignment.id}`;
    const before = known.get(key);
    const grade: Observation = {
      key,
      kind: 'grade',
      title: titleOf(assignment.name),
      url: webUrl(assignment.html_url, run.root),
      position: index + 1,
      mark: {
        ...markOf(assignment, submission),
        work: `assignment:${assignment.id}`,
        group: groupIds.has(group) ? `grade-group:${group}` : groups.problem && before?.mark?.group,
        omitted: assignment.omit_from_final_grade ? true : undefined,
      },
      facts: factsOf(assignment, submission),
    };
    const comments = submission.submission_comments;
    if (!comments && submissionProblem && before) {
      return withItsFiles({ ...grade, body: before.body, children: before.children }, known);
    }
    const body = joined('\n\n', [commentsOf(run, submission), rubricMarksOf(assignment)]);
    const attachments = comments?.flatMap((comment) => comment.attachments);
    return withLinks(run, course.id, { ...grade, body: body === '' ? undefined : body }, [], attachments);
  });

  const total = totalOf(course, run.root);
  return listingOf(
    [
      ...(total ? [total] : []),
      ...groups.items.map((group, index) => groupOf(course, group, index)),
      ...grades.items,
    ],
    [grades.problem, submissionProblem, groups.problem],
  );
}

function markOf(assignment: wire.Assignment, submission: wire.Submission): Mark {
  const { score, grade } = submission;
  const showsNumbers = !assignment.restrict_quantitative_data;
  const outOf = showsNumbers ? assignment.points_possible : undefined;
  if (submission.excused) return { state: 'excused', outOf };
  if (!isGraded(submission)) {
    const isWithheld = score === undefined && submission.workflow_state === 'graded';
    return { state: isWithheld ? 'hidden' : 'ungraded', outOf };
  }
  const repeatsScore = grade !== undefined && Number(grade) === score;
  return {
    state: 'graded',
    score: showsNumbers ? (score ?? undefined) : undefined,
    outOf,
    display:
      repeatsScore || (showsNumbers && assignment.grading_type === 'points' && score != null)
        ? undefined
        : grade,
    gradedAt: submission.graded_at,
  };
}

function factsOf(assignment: wire.Assignment, submission: wire.Submission): Observation['facts'] {
  if (!isGraded(submission)) return undefined;
  const { points_deducted: deducted = 0 } = submission;
  const { mean, median, min, max } = assignment.score_statistics ?? {};
  const statistics = Object.entries({ mean, median, lowest: min, highest: max }).map(
    ([name, value]) => value !== undefined && `${name} ${Number(value.toFixed(2))}`,
  );
  const showsNumbers = !assignment.restrict_quantitative_data;
  return labelled({
    'Late penalty': showsNumbers && deducted > 0 && `${deducted} points`,
    'Class scores': showsNumbers && joined(', ', statistics),
    'Applies to': submission.grade_matches_current_submission === false && 'An earlier attempt',
  });
}

function groupOf(course: wire.Course, group: wire.AssignmentGroup, index: number): Observation {
  const { drop_lowest: lowest, drop_highest: highest, never_drop } = group.rules ?? {};
  const never = never_drop?.map((id) => `grade:${id}`);
  return {
    key: `grade-group:${group.id}`,
    kind: 'grade-group',
    title: titleOf(group.name),
    position: index + 1,
    mark: {
      state: 'ungraded',
      // Canvas keeps a weight on every group, whether or not the course uses it.
      weight: course.apply_assignment_group_weights ? group.group_weight : undefined,
      drop: (lowest ?? 0) + (highest ?? 0) > 0 ? { lowest, highest, never } : undefined,
    },
  };
}

/** The "current" score, over graded work only. Canvas's "final" score counts what is ungraded as zero. */
function totalOf(course: wire.Course, root: string): Observation | undefined {
  const enrollment = course.enrollments.find(({ type }) => type === 'student');
  if (!enrollment) return undefined;
  const { computed_current_score: score, computed_current_grade: display } = enrollment;
  const { current_grading_period_title: period, current_period_computed_current_score: periodScore } =
    enrollment;
  const { apply_assignment_group_weights: weighted } = course;
  // A total that is merely empty comes as null. One that the student may not see is left out.
  const hidden = course.hide_final_grades === true || (score === undefined && display === undefined);

  const result: Mark =
    typeof score === 'number' || display !== undefined
      ? { state: 'graded', score: score ?? undefined, outOf: score === null ? undefined : 100, display }
      : { state: 'ungraded' };
  const cutoffs = course.grading_scheme
    ?.map(([letter, share]) => ({ letter, percent: Number((share * 100).toFixed(4)) }))
    .sort((a, b) => b.percent - a.percent);
  return {
    key: `grade-total:${course.id}`,
    kind: 'grade-total',
    title: 'Course total',
    url: `${root}/courses/${course.id}/grades`,
    mark: {
      ...(hidden ? { state: 'hidden' } : result),
      method: weighted === undefined ? undefined : weighted ? 'weighted' : 'points',
      cutoffs: cutoffs?.length ? cutoffs : undefined,
    },
    facts: labelled({
      'Grading period': !hidden && period && periodScore !== undefined && `${period}: ${periodScore}%`,
    }),
  };
}

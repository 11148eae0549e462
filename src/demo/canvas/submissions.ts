import type { CampusCourse, CampusWork } from '../campus.ts';
import { includes, leaveMark, person, stamp, wireId, type Call } from './call.ts';
import { attachmentsJson } from './files.ts';
import type { Remark } from './quirks.ts';
import { dueAt, releasedScore, standing, submissionTypes, workQuirks } from './work.ts';

export const criterionId = (index: number): string => `_${7100 + index}`;

function comments(call: Call, course: CampusCourse, work: CampusWork): object[] {
  const { grade } = work;
  const feedback: Remark[] =
    grade?.released && grade.comment
      ? [{ id: work.id, author: course.teacher, text: grade.comment, at: grade.gradedAt }]
      : [];
  return [...feedback, ...(workQuirks(call, work).comments ?? [])].map(
    ({ id, author, text, at, attachments }) => ({
      id: wireId(call, id),
      author_id: author ? person(call, author).id : null,
      author_name: author || 'Anonymous User',
      author: author ? person(call, author) : {},
      comment: text,
      created_at: stamp(at),
      edited_at: null,
      attempt: null,
      ...(attachments && { attachments: attachmentsJson(call, course, attachments) }),
    }),
  );
}

function rubricAssessment(call: Call, work: CampusWork): object | undefined {
  const { rubric } = workQuirks(call, work);
  if (!rubric || !work.grade?.released) return undefined;
  const marks = rubric.map(({ earned, comment = '' }, index): [string, object] => [
    criterionId(index),
    { rating_id: null, points: earned, comments: comment },
  ]);
  return Object.fromEntries(marks);
}

/** While a grade is held back its keys are removed, which is not the same as null. */
function scoreFields(call: Call, work: CampusWork): object {
  if (work.grade && !work.grade.released) return {};
  const { pointsDeducted } = workQuirks(call, work);
  const score = releasedScore(call, work) ?? null;
  const entered = score === null ? null : score + (pointsDeducted ?? 0);
  return {
    score,
    grade: score?.toString() ?? null,
    entered_score: entered,
    entered_grade: entered?.toString() ?? null,
    points_deducted: pointsDeducted ?? null,
  };
}

function checkpointSubmissions(call: Call, work: CampusWork): object[] {
  return (workQuirks(call, work).checkpoints ?? []).map(({ tag, dueAt: due, submittedAt }) => ({
    sub_assignment_tag: tag,
    user_id: wireId(call, call.campus.student.id),
    workflow_state: submittedAt ? 'submitted' : 'unsubmitted',
    submitted_at: stamp(submittedAt),
    late: (submittedAt ?? 0) > due,
    missing: !submittedAt && due < call.campus.now,
    excused: null,
    score: null,
    grade: null,
  }));
}

/** `detailed` is whether this route honours the includes for comments, rubric marks and checkpoints. */
export function submissionJson(
  call: Call,
  course: CampusCourse,
  work: CampusWork,
  detailed: boolean,
): object {
  if (includes(call, 'read_state') || includes(call, 'read_status')) {
    leaveMark(call, work.id, 'cleared the mark on a new grade');
  }
  const { grade, submittedAt } = work;
  const { excused, redoRequested = false, submittedFiles, checkpoints } = workQuirks(call, work);
  const wants = (part: string): boolean => detailed && includes(call, part);
  const { seconds_late: secondsLate, ...flags } = standing(call, work);
  const resubmitted = grade !== undefined && (submittedAt ?? 0) > grade.gradedAt;
  const ungradedState = submittedAt ? 'submitted' : 'unsubmitted';
  return {
    id: wireId(call, work.id),
    assignment_id: wireId(call, work.id),
    user_id: wireId(call, call.campus.student.id),
    workflow_state: (grade && !resubmitted) || excused ? 'graded' : ungradedState,
    attempt: submittedAt ? 1 + Number(resubmitted) : null,
    submitted_at: stamp(submittedAt),
    submission_type: submittedAt ? submissionTypes(call, work)[0] : null,
    body: null,
    url: null,
    graded_at: stamp(grade?.gradedAt),
    posted_at: stamp(grade?.released ? grade.gradedAt : undefined),
    ...scoreFields(call, work),
    excused: excused ?? (grade ? false : null),
    ...flags,
    seconds_late: secondsLate + (flags.missing ? call.serial : 0),
    late_policy_status: null,
    redo_request: redoRequested,
    cached_due_date: stamp(dueAt(call, work)),
    grade_matches_current_submission: !resubmitted,
    ...(submittedFiles && { attachments: attachmentsJson(call, course, submittedFiles) }),
    ...(wants('submission_comments') && { submission_comments: comments(call, course, work) }),
    ...(wants('rubric_assessment') && { rubric_assessment: rubricAssessment(call, work) }),
    ...(wants('sub_assignment_submissions') && {
      has_sub_assignment_submissions: checkpoints !== undefined,
      sub_assignment_submissions: checkpointSubmissions(call, work),
    }),
  };
}

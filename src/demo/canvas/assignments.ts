import type { CampusCourse, CampusWork } from '../campus.ts';
import {
  byId,
  campusId,
  courseApi,
  includes,
  leaveMark,
  ok,
  param,
  restless,
  signature,
  stamp,
  urlId,
  webUrl,
  wireId,
  type Call,
  type Route,
} from './call.ts';
import { isTabHidden } from './courses.ts';
import { refuse } from './faults.ts';
import { paged } from './paging.ts';
import { richText, withFileLinks } from './rich-text.ts';
import { criterionId, submissionJson } from './submissions.ts';
import { discussionJson } from './topics.ts';
import {
  assignmentsOf,
  isClassicQuiz,
  isUnopened,
  quizId,
  submissionTypes,
  workDates,
  workLock,
  workQuirks,
} from './work.ts';

function instructions(call: Call, course: CampusCourse, work: CampusWork): string | null {
  return isUnopened(call, work) ? null : richText(call, withFileLinks(work.html, course, work.attachments));
}

function rubricFields(call: Call, work: CampusWork): object | undefined {
  const { rubric } = workQuirks(call, work);
  return (
    rubric && {
      use_rubric_for_grading: true,
      rubric_settings: {
        title: `${work.title} rubric`,
        points_possible: work.points,
        hide_points: false,
        hide_score_total: false,
      },
      rubric: rubric.map(({ description, points }, index) => ({
        id: criterionId(index),
        description,
        long_description: '',
        points,
        criterion_use_range: true,
        ratings: [
          { id: `full${index}`, description: 'Full Marks', long_description: '', points },
          { id: `none${index}`, description: 'No Marks', long_description: '', points: 0 },
        ],
      })),
    }
  );
}

function assignmentJson(call: Call, course: CampusCourse, work: CampusWork): object {
  const { override, newQuiz, checkpoints, statistics, ...quirks } = workQuirks(call, work);
  const wantsTopic = includes(call, 'discussion_topic') || !call.url.pathname.endsWith('/assignment_groups');
  return {
    id: wireId(call, work.id),
    course_id: wireId(call, course.id),
    assignment_group_id: wireId(call, work.groupId),
    name: work.title,
    description: instructions(call, course, work),
    ...workDates(call, work),
    ...(override &&
      param(call, 'override_assignment_dates') === 'false' && { due_at: stamp(override.classDueAt) }),
    points_possible: work.points,
    grading_type: 'points',
    submission_types: submissionTypes(call, work),
    allowed_attempts: -1,
    omit_from_final_grade: quirks.omitFromFinalGrade ?? false,
    group_category_id: null,
    peer_reviews: quirks.peerReview !== undefined,
    has_submitted_submissions: true,
    restrict_quantitative_data: false,
    published: true,
    secure_params: signature(call),
    html_url: webUrl(call, course, `assignments/${urlId(call, work.id)}`),
    updated_at: restless(call),
    ...workLock(call, work),
    ...rubricFields(call, work),
    is_quiz_assignment: isClassicQuiz(call, work),
    ...(isClassicQuiz(call, work) && { quiz_id: wireId(call, quizId(work)) }),
    ...(newQuiz && { is_quiz_lti_assignment: true }),
    ...(work.kind === 'discussion' && wantsTopic && { discussion_topic: discussionJson(call, course, work) }),
    ...(includes(call, 'score_statistics') && work.grade?.released && { score_statistics: statistics }),
    ...(includes(call, 'checkpoints') && {
      has_sub_assignments: checkpoints !== undefined,
      checkpoints: (checkpoints ?? []).map(({ tag, dueAt, points }) => ({
        name: work.title,
        tag,
        ...workDates(call, work),
        due_at: stamp(dueAt),
        points_possible: points,
      })),
    }),
    ...(includes(call, 'submission') &&
      call.auth !== 'none' && {
        submission: submissionJson(call, course, work, !call.quirks.noSubmissionShortcut),
      }),
  };
}

function groupJson(
  call: Call,
  course: CampusCourse,
  group: CampusCourse['groups'][number],
  index: number,
): object {
  const members = assignmentsOf(call, course).filter((work) => work.groupId === group.id);
  const neverDrop = members
    .filter((work) => workQuirks(call, work).neverDrop)
    .map(({ id }) => wireId(call, id));
  const visible = call.auth === 'none' ? members.slice(0, 1) : members;
  return {
    id: wireId(call, group.id),
    name: group.name,
    position: index + 1,
    group_weight: group.weight,
    rules: { drop_lowest: group.dropLowest, ...(neverDrop.length > 0 && { never_drop: neverDrop }) },
    ...(includes(call, 'assignments') && {
      assignments: visible.map((work) => assignmentJson(call, course, work)),
    }),
  };
}

function quizJson(call: Call, course: CampusCourse, work: CampusWork): object {
  const { ungraded, timeLimit = null } = workQuirks(call, work);
  return {
    id: wireId(call, quizId(work)),
    title: work.title,
    description: instructions(call, course, work) ?? '',
    quiz_type: ungraded ? 'practice_quiz' : 'assignment',
    assignment_id: ungraded ? null : wireId(call, work.id),
    ...workDates(call, work),
    time_limit: timeLimit,
    allowed_attempts: 1,
    question_count: 10,
    points_possible: work.points,
    html_url: webUrl(call, course, `quizzes/${urlId(call, quizId(work))}`),
    ...workLock(call, work),
  };
}

const quizzesOf = (call: Call, course: CampusCourse): CampusWork[] =>
  course.work.filter((work) => isClassicQuiz(call, work));

export const assignmentRoutes: Route[] = [
  courseApi('/assignment_groups', (call, course) =>
    paged(call, course.groups, (group, index) => groupJson(call, course, group, index)),
  ),
  courseApi('/assignments', (call, course) =>
    paged(call, assignmentsOf(call, course), (work) => assignmentJson(call, course, work)),
  ),
  courseApi('/assignments/:id', (call, course, id) => {
    const work = byId(assignmentsOf(call, course), id);
    leaveMark(call, work.id, 'counted as a view of the assignment');
    return ok(call, assignmentJson(call, course, work));
  }),
  courseApi('/assignments/:id/submissions/self', (call, course, id) => {
    const work = byId(assignmentsOf(call, course), id);
    call.violations.push(`${call.url.pathname} may have created a submission`);
    return ok(call, submissionJson(call, course, work, true));
  }),
  courseApi('/students/submissions', (call, course) =>
    paged(call, assignmentsOf(call, course), (work) => submissionJson(call, course, work, true)),
  ),
  courseApi('/quizzes', (call, course) => {
    if (isTabHidden(call, course, 'quizzes')) refuse('tab-hidden');
    return paged(call, quizzesOf(call, course), (work) => quizJson(call, course, work));
  }),
  courseApi('/quizzes/:id', (call, course, id) => {
    const work = quizzesOf(call, course).find((each) => quizId(each) === campusId(id));
    return ok(call, quizJson(call, course, work ?? refuse('not-found')));
  }),
  courseApi('/quizzes/:id/.+', (call) => {
    call.violations.push(`${call.url.pathname} asked for a quiz's questions or attempts`);
    return refuse('unauthorized');
  }),
];

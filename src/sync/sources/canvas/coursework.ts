import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKind, Observation, Submission } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import type { Assignments } from './assignments.ts';
import { commentsOf, rubricOf } from './feedback.ts';
import { attemptsOf, datesOf, isLocked, joined, titleOf, words } from './fields.ts';
import { withLinks } from './links.ts';
import { richText, webUrl } from './rich-text.ts';
import { observeEach, withItsFiles, type Run } from './run.ts';
import type * as wire from './wire.ts';

const NOTHING_TO_HAND_IN = ['none', 'on_paper', 'not_graded', 'wiki_page'];

const CHECKPOINTS = new Map([
  ['reply_to_topic', 'reply to the topic'],
  ['reply_to_entry', 'replies to classmates'],
]);

export async function readCoursework(
  run: Run,
  course: CourseInfo,
  assignments: Assignments,
): Promise<Listing<Observation>> {
  const lacking = assignments.items.some(({ submission }) => !submission);
  const problem = lacking ? assignments.submissionProblem : undefined;
  const known = problem && (await run.known({ resource: 'coursework', course: course.key }));

  /** The dates are still news when the submission cannot be read, so only what hangs on it stays as it was. */
  function withKnownSubmission(item: Observation): Observation[] {
    const before = known?.get(item.key);
    if (!known || !before?.submission) return [item];
    const { submission, sections, facts, children } = before;
    return withItsFiles({ ...item, submission, sections, facts, children }, known);
  }

  return observeEach(
    assignments,
    async (assignment) => {
      const items = await observeAssignment(run, course, assignment);
      return assignment.submission ? items : items.flatMap(withKnownSubmission);
    },
    problem,
  );
}

async function observeAssignment(
  run: Run,
  course: CourseInfo,
  assignment: wire.Assignment,
): Promise<Observation[]> {
  const { submission, checkpoints, discussion_topic: topic, quiz_id } = assignment;
  const role = course.memo?.role;
  const instructions = richText(assignment.description, run.root);
  const answer = richText(
    submission?.submission_type === 'online_text_entry' ? submission.body : '',
    run.root,
  );
  const locked = isLocked(assignment) && !assignment.description;
  const alias = quiz_id ? `quiz:${quiz_id}` : topic && `discussion:${topic.id}`;
  const stateOf = (attempt: wire.Attempt | undefined): Submission =>
    role && !(attempt && (isGraded(attempt) || attempt.submitted_at))
      ? { state: 'offline' }
      : submissionOf(assignment, attempt);

  const work: Observation = {
    key: `assignment:${assignment.id}`,
    kind: kindOf(assignment),
    title: titleOf(assignment.name),
    url: webUrl(assignment.html_url, run.root),
    body: locked ? undefined : instructions.markdown,
    locked,
    // Each checkpoint is a deadline of its own, and the whole has none beside them.
    dates: checkpoints.some(({ due_at }) => due_at)
      ? datesOf({ unlock_at: assignment.unlock_at })
      : datesOf(assignment),
    points: assignment.restrict_quantitative_data ? undefined : assignment.points_possible,
    submission: stateOf(submission),
    facts: factsOf(assignment, role),
    sections: labelled({
      Rubric: rubricOf(assignment, run.root),
      'Your submission': submission && receiptOf(submission, answer.markdown, run.root),
      // Work that takes no grade has no row in the gradebook to hold its comments.
      Comments: assignment.grading_type === 'not_graded' && commentsOf(run, submission),
    }),
    memo: alias ? { alias } : undefined,
  };

  const parts = checkpoints.map((checkpoint): Observation => ({
    key: `${work.key}:${checkpoint.tag}`,
    kind: work.kind,
    title: `${work.title} (${CHECKPOINTS.get(checkpoint.tag) ?? words(checkpoint.tag)})`,
    url: work.url,
    body: work.body,
    locked,
    dates: datesOf(checkpoint),
    points: assignment.restrict_quantitative_data ? undefined : checkpoint.points_possible,
    submission: stateOf(
      submission?.sub_assignment_submissions.find((each) => each.sub_assignment_tag === checkpoint.tag),
    ),
  }));
  const attachments = [...(locked ? [] : (topic?.attachments ?? [])), ...(submission?.attachments ?? [])];
  return [...(await withLinks(run, course.key, work, [instructions, answer], attachments)), ...parts];
}

function kindOf({ submission_types: types, quiz_id, is_quiz_lti_assignment }: wire.Assignment): ItemKind {
  if (quiz_id || is_quiz_lti_assignment || types.includes('online_quiz')) return 'quiz';
  return types.includes('discussion_topic') ? 'discussion' : 'assignment';
}

export function isGraded({ score, grade }: wire.Attempt): boolean {
  return typeof score === 'number' || grade !== undefined;
}

function submissionOf(
  { submission_types: types }: wire.Assignment,
  attempt: wire.Attempt | undefined,
): Submission {
  if (!attempt) return { state: 'unknown' };
  return {
    state: stateOf(types, attempt),
    submittedAt: attempt.submitted_at,
    late: attempt.late ? true : undefined,
    missing: attempt.missing && !attempt.excused ? true : undefined,
  };
}

function stateOf(types: string[], attempt: wire.Attempt): Submission['state'] {
  const { workflow_state: state } = attempt;
  if (attempt.excused) return 'excused';
  if (attempt.redo_request) return 'unsubmitted';
  // Work that was handed in again keeps its old score while it waits.
  if (state === 'submitted' || state === 'pending_review') return 'submitted';
  if (isGraded(attempt)) return 'graded';
  if (attempt.submitted_at !== undefined) return 'submitted';
  if (types.length > 0 && types.every((type) => NOTHING_TO_HAND_IN.includes(type))) return 'offline';
  // An outside tool may tell Canvas nothing until it sends a grade.
  if (types.includes('external_tool')) return 'unknown';
  return state === 'unsubmitted' || attempt.missing || attempt.score === null ? 'unsubmitted' : 'unknown';
}

function factsOf(assignment: wire.Assignment, role: string | undefined): Observation['facts'] {
  const { submission_types: types, allowed_attempts: attempts } = assignment;
  return labelled({
    'Hand in': types
      .filter((type) => type !== 'none' && type !== 'not_graded')
      .map(words)
      .join(' or '),
    'File types': assignment.allowed_extensions.join(', '),
    // A classic quiz counts its own attempts, and its assignment always says unlimited.
    Attempts: !assignment.quiz_id && attempts !== -1 && attemptsOf(attempts),
    'Group work': assignment.group_category_id !== undefined && 'Yes',
    'Peer review': assignment.peer_reviews && 'Yes',
    Reassigned: assignment.submission?.redo_request && 'Your teacher asks for another attempt',
    'Your role': role && `${role}, so this work is not yours to hand in`,
  });
}

function receiptOf(submission: wire.Submission, answer: string, root: string): string {
  const { attempt, submission_type: type, attachments, url } = submission;
  if (submission.submitted_at === undefined) return '';
  return joined('\n\n', [
    joined(', ', [attempt !== undefined && `Attempt ${attempt}`, type && words(type)]),
    attachments.map((file) => `- ${titleOf(file.display_name, file.filename)}`).join('\n'),
    type === 'online_url' && webUrl(url, root),
    answer,
  ]);
}

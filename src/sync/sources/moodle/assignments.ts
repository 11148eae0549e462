import type { CourseInfo } from '../../../model/course.ts';
import type { Dates, Observation, Submission } from '../../../model/item.ts';
import type { Listing, Problem, Scope } from '../../../model/listing.ts';
import type { Instant } from '../../../model/when.ts';
import { filesOf, labelled, when } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import { parseOne } from '../../wire.ts';
import { activityItem, activityKey } from './activity.ts';
import type { Run } from './catalogue.ts';
import { attachments, withContent } from './files.ts';
import { listingFrom, type Reading } from './reading.ts';
import { handedIn, standingIn, type Standing } from './standing.ts';
import { markdown, plain } from './text.ts';
import { statusSchema, type Assignment, type Plugins, type Status } from './wire/activities.ts';

/** What only the submission status tells. It is kept in the item's memo for when the call is not made. */
interface Progress {
  state: Submission['state'];
  submittedAt?: Instant;
  extension?: Instant;
  /** The gradebook's stamp when feedback was last fetched. */
  feedbackSeen?: string;
  sections?: Record<string, string>;
  files: Observation[];
}

const STATES = new Map<string, Submission['state']>([
  ['submitted', 'submitted'],
  ['draft', 'draft'],
  ['unsubmitted', 'unsubmitted'],
  ['graded', 'graded'],
  ['new', 'unsubmitted'],
  ['reopened', 'unsubmitted'],
]);

export async function readAssignments(
  run: Run,
  course: CourseInfo,
  scope: Scope,
): Promise<Listing<Observation>> {
  const [{ items, problem }, standing] = await Promise.all([
    run.catalogue.assignments(course),
    standingIn(run, course, scope),
  ]);
  return listingFrom(
    items.map((assignment) => readAssignment(run, assignment, standing)),
    problem,
  );
}

async function readAssignment(run: Run, assignment: Assignment, standing: Standing): Promise<Reading> {
  const { cmid, name, intro, grade = 0, allowsubmissionsfromdate: opens = 0 } = assignment;
  const { progress, problem } = await progressOf(run, assignment, standing);
  const { state, submittedAt, extension, feedbackSeen } = progress;
  const submission = { ...handedIn(submittedAt, extension ?? assignment.duedate), state };
  if (assignment.nosubmissions && state !== 'graded') submission.state = 'offline';
  if (standing.isGraded(cmid)) submission.state = 'graded';

  const item: Observation = {
    ...activityItem(run.root, 'assign', cmid, name),
    dates: datesOf(assignment, extension),
    points: grade > 0 ? grade : undefined,
    facts: labelled({ 'Handed in by': assignment.teamsubmission && 'Your team' }),
    sections: progress.sections,
    submission,
    memo: labelled({ state, extension: extension?.toString(), feedbackSeen }),
  };
  const files = [
    ...attachments(run.root, item.key, 'intro', assignment.introfiles),
    ...attachments(run.root, item.key, 'attachment', assignment.introattachments),
    ...progress.files,
  ];
  if (intro === undefined && opens > run.now) return { items: [{ ...item, locked: true }], problem };
  return { items: withContent(run.root, item, intro ?? '', files), problem };
}

/** Moodle applies overrides everywhere, but an extension nowhere. It also lifts an earlier cut-off. */
function datesOf({ allowsubmissionsfromdate, duedate, cutoffdate }: Assignment, extension?: Instant): Dates {
  return {
    opens: when(allowsubmissionsfromdate),
    due: when(extension ?? duedate),
    closes: when(cutoffdate && Math.max(cutoffdate, extension ?? 0)),
    extendedFrom: extension && extension !== duedate ? when(duedate) : undefined,
  };
}

/** On work with visible feedback, each status call is logged as the student viewing it, so it is held back. */
async function progressOf(
  run: Run,
  { id, cmid }: Assignment,
  standing: Standing,
): Promise<{ progress: Progress; problem?: Problem }> {
  const progress = knownProgress(standing, cmid);
  const rows = standing.rowsOf(cmid);
  const stamp = JSON.stringify(rows?.map((row) => [row.graderaw, row.gradedategraded]) ?? []);
  const hasFeedback = progress.feedbackSeen !== undefined || rows?.some(({ feedback }) => feedback !== '');
  if (standing.isGraded(cmid) || (hasFeedback && progress.state === 'submitted')) {
    const isStale = run.depth === 'deep' || (rows !== undefined && progress.feedbackSeen !== stamp);
    if (!(run.settings.moodle.feedbackFiles && isStale)) return { progress };
  } else if (standing.problem && progress.state === 'unknown') {
    // For all we know it is graded.
    return { progress, problem: standing.problem };
  }

  const { value: status, problem } = await attempt(async () =>
    parseOne(
      statusSchema,
      await run.service.call('mod_assign_get_submission_status', { assignid: id }),
      'a submission',
    ),
  );
  if (!status) return { progress, problem };
  const fresh = progressIn(run.root, cmid, status, rows === undefined);
  return {
    progress: { ...fresh, feedbackSeen: status.feedback || standing.isGraded(cmid) ? stamp : undefined },
  };
}

function knownProgress({ known }: Standing, cmid: number): Progress {
  const key = activityKey(cmid);
  const { memo = {}, submission, sections } = known.get(key) ?? {};
  return {
    state: STATES.get(memo.state ?? '') ?? 'unknown',
    submittedAt: submission?.submittedAt,
    extension: memo.extension ? Number(memo.extension) : undefined,
    feedbackSeen: memo.feedbackSeen,
    sections,
    files: filesOf(known.get(key), known).filter((file) =>
      /^:(submission|feedback):/.test(file.key.slice(key.length)),
    ),
  };
}

function progressIn(
  root: string,
  cmid: number,
  { lastattempt, feedback }: Status,
  withoutGradebook: boolean,
): Progress {
  const submission = lastattempt?.teamsubmission ?? lastattempt?.submission;
  const state = (lastattempt && STATES.get(submission?.status ?? 'new')) ?? 'unknown';
  const textIn = (plugins: Plugins = []): string =>
    markdown(
      plugins.flatMap(({ editorfields }) => editorfields.map(({ text }) => text)).join(''),
      `${root}/`,
    );
  const filesIn = (area: string, plugins: Plugins = []): Observation[] =>
    attachments(
      root,
      activityKey(cmid),
      area,
      plugins.flatMap(({ fileareas }) => fileareas.flatMap(({ files }) => files)),
    );
  // Where a course hides its gradebook, this is the only place that shows the mark and the comment.
  const mark = withoutGradebook ? plain(feedback?.gradefordisplay ?? '').replace(/^-$/, '') : '';
  return {
    state: mark ? 'graded' : state,
    submittedAt: state === 'submitted' ? submission?.timemodified : undefined,
    extension: lastattempt?.extensionduedate,
    sections: labelled({
      'Your submission': textIn(submission?.plugins),
      Grade: mark,
      Feedback: withoutGradebook && textIn(feedback?.plugins),
    }),
    files: [...filesIn('submission', submission?.plugins), ...filesIn('feedback', feedback?.plugins)],
  };
}

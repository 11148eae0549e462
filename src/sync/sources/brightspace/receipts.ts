import type { ItemKey, Observation, Submission } from '../../../model/item.ts';
import { inZone, type Instant } from '../../../model/when.ts';
import { labelled } from '../../item-fields.ts';
import { SourceError } from '../../source-error.ts';
import type { Course } from './course.ts';
import { attached, filesOf, type Files } from './files.ts';
import type { ReleasedGrade } from './grades.ts';
import { linkList, markdownOf, paragraphs } from './prose.ts';
import { assessmentText, rubricText, visibleRubrics } from './rubrics.ts';
import { entriesOf } from './side-reads.ts';
import { rubric, submitter, type Folder, type Rubric, type Submitter } from './wire/coursework.ts';

/** What the student handed in to a folder, and what came back. */
export interface Receipt extends Files {
  submission: Submission;
  sections?: Record<string, string>;
}

const GROUP_FOLDER = 1;
const ON_PAPER_OR_OBSERVED = [2, 3];
const STATUS = { submitted: 1, feedbackInDraft: 2 };

export const isGroupWork = ({ DropboxType }: Folder): boolean => DropboxType === GROUP_FOLDER;
export const isOffline = ({ SubmissionType = 0 }: Folder): boolean =>
  ON_PAPER_OR_OBSERVED.includes(SubmissionType);

export async function readReceipt(course: Course, folder: Folder, grade?: ReleasedGrade): Promise<Receipt> {
  const base = `dropbox/folders/${folder.Id}`;
  const route = course.route(`${base}/submissions/mysubmissions/`, 'your submissions');
  const [submitters, rubrics] = await Promise.all([
    course.api.one(route, submitter.array()),
    readRubrics(course, folder),
  ]);

  const attempts = submitters
    .flatMap(({ Submissions }) => Submissions)
    .sort((a, b) => (b.SubmissionDate ?? 0) - (a.SubmissionDate ?? 0));
  const marked = submitters.find(
    ({ Status, Feedback }) => Feedback?.IsGraded && Status !== STATUS.feedbackInDraft,
  );
  const shown = visibleRubrics(rubrics, marked !== undefined);
  const entity =
    marked && `${marked.Entity.EntityType === 'Group' ? 'group' : 'user'}/${marked.Entity.EntityId}`;
  const files = [
    ...attempts.map(({ Id, Files }) => attached(course, `${base}/submissions/${Id}/files`, Files)),
    attached(course, `${base}/feedback/${entity ?? ''}/attachments`, marked?.Feedback?.Files ?? []),
  ];

  const submittedAt = attempts[0]?.SubmissionDate;
  const firstAt = attempts.at(-1)?.SubmissionDate ?? -Infinity;
  const isDone =
    attempts.length > 0 ||
    submitters.some(
      ({ Status, CompletionDate }) => Status === STATUS.submitted || CompletionDate !== undefined,
    );
  return {
    submission: {
      state: marked ? 'graded' : isDone ? 'submitted' : stateWithNothingFound(folder),
      submittedAt,
      late: firstAt > (folder.DueDate ?? Infinity) || undefined,
    },
    sections: labelled({
      Rubric: rubricsText(course, shown),
      'Your submission': paragraphs(...attempts.map((attempt) => attemptText(course, folder, attempt))),
      'Feedback on your submission':
        marked?.Feedback && feedbackText(course, folder, marked.Feedback, shown, grade),
    }),
    ...filesOf(files.flatMap((each) => each.files)),
  };
}

/** The receipt as it was last read, or what can be said without one. */
export function knownReceipt(course: Course, folder: Folder, known: Map<ItemKey, Observation>): Receipt {
  const { submission, sections, children = [] } = known.get(course.key('assignment', folder.Id)) ?? {};
  const { Links, ...own } = sections ?? {};
  const rubrics = folder.Assessment?.Rubrics ?? [];
  const isFromFolder = isWhole(rubrics) && submission?.state !== 'graded';
  const Rubric = isFromFolder ? rubricsText(course, visibleRubrics(rubrics, false)) : own.Rubric;
  const files = children.filter((key) => /^attachment:.*\/(submissions|feedback)\//.test(key));
  return {
    submission: submission ?? { state: isOffline(folder) ? 'offline' : 'unknown' },
    sections: labelled({ ...own, Rubric }),
    ...filesOf(files.flatMap((key) => known.get(key) ?? [])),
  };
}

/** An empty list proves nothing about a group's work, which another member may have handed in. */
function stateWithNothingFound(folder: Folder): Submission['state'] {
  if (isOffline(folder)) return 'offline';
  return isGroupWork(folder) ? 'unknown' : 'unsubmitted';
}

const isWhole = (rubrics: Rubric[]): boolean => rubrics.every(({ CriteriaGroups }) => CriteriaGroups);

/** Rubrics come with the folder, but some schools only name them there. */
async function readRubrics(course: Course, { Id, Assessment }: Folder): Promise<Rubric[]> {
  const rubrics = Assessment?.Rubrics ?? [];
  if (isWhole(rubrics) || visibleRubrics(rubrics, true).length === 0) return rubrics;
  const route = course.route('rubrics/', 'a rubric', { objectType: 'Dropbox', objectId: Id });
  const { items, problem } = await entriesOf(() => course.api.array(route, rubric));
  if (problem && problem.code !== 'not-found') throw new SourceError(problem.code, problem.cause);
  return items;
}

function rubricsText(course: Course, rubrics: Rubric[]): string | undefined {
  return paragraphs(...rubrics.map((each) => rubricText(course, each)));
}

function attemptText(
  course: Course,
  folder: Folder,
  attempt: Submitter['Submissions'][number],
): string | undefined {
  const { SubmissionDate, SubmittedBy, Files, Comment } = attempt;
  const receipt = [
    'Handed in',
    SubmissionDate !== undefined && schoolTime(course, SubmissionDate),
    isGroupWork(folder) && SubmittedBy?.DisplayName && `by ${SubmittedBy.DisplayName}`,
  ];
  const names = Files.map(({ FileName }) => FileName).join(', ');
  return paragraphs(receipt.filter(Boolean).join(' ') + (names && `: ${names}`), markdownOf(course, Comment));
}

/** Publishing feedback copies its score and comment to the gradebook, and they are told once. */
function feedbackText(
  course: Course,
  folder: Folder,
  feedback: NonNullable<Submitter['Feedback']>,
  rubrics: Rubric[],
  grade?: ReleasedGrade,
): string | undefined {
  const { Score, GradedSymbol, Feedback, Links, RubricAssessments } = feedback;
  const score =
    Score === undefined ? undefined : [Score, folder.Assessment?.ScoreDenominator ?? []].flat().join(' / ');
  const mark = Score !== undefined && Score === grade?.score ? undefined : (GradedSymbol ?? score);
  const comment = markdownOf(course, Feedback);
  return paragraphs(
    mark && `Score: ${mark}`,
    comment === grade?.comment ? undefined : comment,
    markdownOf(course, linkList(Links)),
    ...RubricAssessments.flatMap((assessment) =>
      rubrics
        .filter(({ RubricId }) => RubricId === assessment.RubricId)
        .map((each) => assessmentText(course, each, assessment)),
    ),
  );
}

/** A time inside stored text. It names its offset, since the student may be in another zone than the school. */
export function schoolTime({ identity }: Course, at: Instant): string {
  return inZone(at, identity.zone ?? 'UTC').toFormat("ccc d LLL yyyy HH:mm 'UTC'ZZ");
}

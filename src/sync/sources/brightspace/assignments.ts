import type { ItemKey, Observation, Submission } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { attempt } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import type { Course } from './course.ts';
import { attached, withFiles } from './files.ts';
import { showsWork } from './gradebook.ts';
import { labelled, linkList, proseOf } from './prose.ts';
import { isGroupWork, isOffline, knownReceipt, readReceipt, type Receipt } from './receipts.ts';
import { DAILY, digestOf, roundOf } from './revisit.ts';
import { entriesOf, faultIn, joined } from './side-reads.ts';
import { datesOf, headingOf } from './tools.ts';
import type { Folder } from './wire/coursework.ts';
import type { GradeValue } from './wire/grades.ts';

const AVAILABILITY = { noAccess: 0, noSubmissions: 1, hidden: 2 };

export async function readAssignments(course: Course, scope: Scope): Promise<Listing<Observation>> {
  const [folders, values, known] = await Promise.all([
    course.folders(),
    entriesOf(() => course.gradeValues()),
    course.known(scope),
  ]);
  const round = roundOf(course, 'receipts', DAILY);

  async function observe(folder: Folder): Promise<Entries<Observation>> {
    const grade = values.items.find(
      ({ GradeObjectIdentifier }) => GradeObjectIdentifier === folder.GradeItemId,
    );
    const earlier = known.get(course.key('assignment', folder.Id));
    const signs = digestOf([folder, grade]);
    const isAsked =
      round.isDue || earlier?.memo?.signs !== signs || mayHaveMoved(course, folder, earlier.submission);
    const { value, problem } = isAsked ? await attempt(() => readReceipt(course, folder)) : {};
    const receipt = value ?? knownReceipt(course, folder, known);
    // "Nothing handed in" was true only when it was read.
    const isOutdated = problem && receipt.submission.state === 'unsubmitted';
    const submission = await withOtherEvidence(
      course,
      folder,
      isOutdated ? { state: 'unknown' } : receipt.submission,
      grade,
    );
    const fault = faultIn(problem);
    return {
      items: await assignment(course, folder, { ...receipt, submission }, fault ? undefined : { signs }),
      problem: fault,
    };
  }

  const { items, problem } = joined(await Promise.all(folders.items.map(observe)));
  // A receipt that failed has no signs noted, so it alone is asked for again.
  if (round.isDue) round.done();
  return listingOf(items, [folders.problem, problem]);
}

/** Handing in changes nothing in the folder list, so only asking tells. */
function mayHaveMoved({ now }: Course, folder: Folder, submission: Submission | undefined): boolean {
  const { StartDate = -Infinity, EndDate = Infinity } = folder.Availability ?? {};
  if (submission?.state === 'submitted') return true;
  if (submission?.state === 'graded') return now < (folder.DueDate ?? -Infinity);
  // For a day after the close, a last-minute submission may not have been seen yet.
  return !isOffline(folder) && StartDate <= now && now < EndDate + DAILY;
}

/** Work that was handed in elsewhere, or excused, leaves its folder empty. */
async function withOtherEvidence(
  course: Course,
  folder: Folder,
  submission: Submission,
  grade?: GradeValue,
): Promise<Submission> {
  if (grade && showsWork(grade)) return { ...submission, state: 'graded' };
  if (submission.state === 'graded' || submission.state === 'submitted') return submission;
  const key: ItemKey = course.key('assignment', folder.Id);
  const { value: contents } = await attempt(() => course.contents());
  const isExempt = [...(contents?.topics.values() ?? [])].some(
    ({ heading, wire }) => heading.key === key && wire.IsExempt,
  );
  return isExempt ? { state: 'excused' } : submission;
}

async function assignment(
  course: Course,
  folder: Folder,
  receipt: Receipt,
  memo: Observation['memo'],
): Promise<Observation[]> {
  const { StartDate, EndDate, StartDateAvailabilityType, EndDateAvailabilityType } =
    folder.Availability ?? {};
  const heading = headingOf(course, 'assignment', folder.Id, folder.Name);
  const item: Observation = {
    ...heading,
    // A group folder's own page needs the group's id, which is not given.
    url: isGroupWork(folder) ? `${course.root}/d2l/home/${course.id}` : heading.url,
    dates: datesOf(StartDate, folder.DueDate, EndDate),
    points: folder.Assessment?.ScoreDenominator,
    submission: receipt.submission,
    facts: labelled({ 'Group work': isGroupWork(folder) ? 'yes' : undefined }),
    memo,
  };
  if (course.now < (StartDate ?? -Infinity) && StartDateAvailabilityType !== AVAILABILITY.noSubmissions) {
    return [{ ...item, locked: true }];
  }

  const instructions = await proseOf(course, folder.CustomInstructions);
  const links = await proseOf(course, linkList(folder.LinkAttachments));
  const { children, files } = attached(
    course,
    `dropbox/folders/${folder.Id}/attachments`,
    folder.Attachments,
  );
  const isShut =
    course.now >= (EndDate ?? Infinity) &&
    (EndDateAvailabilityType === AVAILABILITY.noAccess || EndDateAvailabilityType === AVAILABILITY.hidden);
  return withFiles(
    { ...item, body: instructions.body, sections: labelled({ Links: links.body, ...receipt.sections }) },
    { children, files: isShut ? files.map((file) => ({ ...file, locked: true })) : files },
    instructions,
    links,
    receipt,
  );
}

import { digestOf } from '../../../model/digest.ts';
import type { ItemKey, Observation, Submission } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { labelled, unlessClosed } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import type { Course } from './course.ts';
import { attached, withFiles } from './files.ts';
import { showsWork } from './gradebook.ts';
import { releasedGrades } from './grades.ts';
import { linkList, proseOf } from './prose.ts';
import { isGroupWork, isOffline, knownReceipt, readReceipt, type Receipt } from './receipts.ts';
import { DAILY, roundOf } from './revisit.ts';
import { joined } from './side-reads.ts';
import { datesOf, headingOf } from './tools.ts';
import type { Folder } from './wire/coursework.ts';

const AVAILABILITY = { noAccess: 0, noSubmissions: 1, hidden: 2 };

export async function readAssignments(course: Course, scope: Scope): Promise<Listing<Observation>> {
  const [folders, grades, known] = await Promise.all([
    course.folders(),
    releasedGrades(course),
    course.known(scope),
  ]);
  const round = roundOf(course, 'receipts', DAILY);

  async function observe(folder: Folder): Promise<Entries<Observation>> {
    const grade = grades.get(course.key('grade', folder.GradeItemId ?? ''));
    const key = course.key('assignment', folder.Id);
    const earlier = known.get(key);
    const signs = digestOf([folder, grade]);
    const isAsked =
      round.isDue || earlier?.memo?.signs !== signs || mayHaveMoved(course, folder, earlier.submission);
    const { value, problem } = isAsked ? await attempt(() => readReceipt(course, folder, grade)) : {};
    const receipt = value ?? knownReceipt(course, folder, known);
    // "Nothing handed in" was true only when it was read.
    const isOutdated = problem && receipt.submission.state === 'unsubmitted';
    const inFolder: Submission = isOutdated ? { state: 'unknown' } : receipt.submission;
    const submission: Submission = showsWork(grade?.score)
      ? { ...inFolder, state: 'graded' }
      : await unlessExempt(course, key, inFolder, earlier);
    // A folder that is refused or absent says "state unknown" on its own row.
    const fault = problem?.code === 'not-found' ? undefined : unlessClosed(problem);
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

/** An exemption shows only in the content tree. While that is down, the last word on it stands. */
async function unlessExempt(
  course: Course,
  key: ItemKey,
  submission: Submission,
  earlier?: Observation,
): Promise<Submission> {
  if (submission.state === 'graded' || submission.state === 'submitted') return submission;
  const { value: contents } = await attempt(() => course.contents());
  const isExempt = contents
    ? [...contents.topics.values()].some(({ heading, wire }) => heading.key === key && wire.IsExempt)
    : earlier?.submission?.state === 'excused';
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

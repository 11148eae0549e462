import { MB, revisionOf } from '../../model/file.ts';
import { DAY, type Instant } from '../../model/when.ts';
import type { Course } from '../../store/courses.ts';
import { hasBytes } from '../../store/files/bytes.ts';
import type { ListedFile } from '../../store/files/downloads.ts';
import type { Served } from '../../store/files/tables.ts';
import type { Run } from '../run.ts';
import { exclusionOf } from './rules.ts';

export interface FilePlan {
  /** The store lacks their bytes, or has those of another revision. Current courses come first. */
  wanted: ListedFile[];
  /** The school says that these are as stored, and is not taken at its word. */
  rechecked: ListedFile[];
  excluded: { file: ListedFile; cause: string }[];
}

export interface Circumstances {
  courses: Course[];
  /** The courses whose lists this run has read. */
  asked: Set<number>;
  signedInAt?: Instant;
}

/** A file takes up to two requests, and a sync may spend five on these. */
const RECHECKS = 2;
/** Where a check means fetching all of a file this large, it happens once a week at most. */
const [LARGE, LARGE_EVERY] = [5 * MB, 7 * DAY];

export function planFiles(files: ListedFile[], run: Run, circumstances: Circumstances): FilePlan {
  const courses = new Map<number | null, Course>(circumstances.courses.map((each) => [each.id, each]));
  const isPast = ({ course_id }: ListedFile): boolean =>
    (courses.get(course_id)?.status ?? 'current') !== 'current';
  const plan: FilePlan = { wanted: [], rechecked: [], excluded: [] };

  for (const file of files.toSorted((a, b) => Number(isPast(a)) - Number(isPast(b)))) {
    const course = courses.get(file.course_id);
    if (course && (!course.followed || course.info.closed)) continue;
    const cause = exclusionOf(knownOf(file), run.settings);
    if (isUpToDate(file, run.home)) {
      if (!cause && (!course || circumstances.asked.has(course.id))) plan.rechecked.push(file);
    } else if (cause) plan.excluded.push({ file, cause });
    else if (run.depth === 'deep' || !isSettled(file, circumstances)) plan.wanted.push(file);
  }
  if (run.depth === 'deep') return plan;
  const rechecked = plan.rechecked
    .filter((file) => !isPast(file) && isCheapToCheck(file, run.now))
    .sort((a, b) => (a.last?.checked_run ?? 0) - (b.last?.checked_run ?? 0));
  return { ...plan, rechecked: rechecked.slice(0, RECHECKS) };
}

/** What the list says of the file, and what a download of this revision has added. */
export function knownOf(listed: ListedFile): Served {
  const { name, mediaType, size } = listed.file;
  return { name, mediaType, size, ...(isSameRevision(listed) && listed.last?.served) };
}

const isSameRevision = ({ file, last }: ListedFile): boolean => last?.revision === revisionOf(file);

function isUpToDate(listed: ListedFile, home: string): boolean {
  const { held, last } = listed;
  return isSameRevision(listed) && last?.problem_code === null && held !== undefined && hasBytes(home, held);
}

/** The school has refused this revision, and would again. */
function isSettled(listed: ListedFile, { signedInAt = 0 }: Circumstances): boolean {
  const { last } = listed;
  if (!last || !isSameRevision(listed)) return false;
  return (
    last.problem_code === 'not-found' || (last.problem_code === 'closed' && signedInAt <= last.checked_at)
  );
}

function isCheapToCheck({ held, last }: ListedFile, now: Instant): boolean {
  const hasValidator = (last?.served.etag ?? last?.served.lastModified) !== undefined;
  return hasValidator || (held?.size ?? 0) < LARGE || Math.abs(now - (last?.checked_at ?? 0)) >= LARGE_EVERY;
}

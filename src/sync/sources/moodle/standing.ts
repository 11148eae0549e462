import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation, Submission } from '../../../model/item.ts';
import type { Problem, Scope } from '../../../model/listing.ts';
import type { Instant } from '../../../model/when.ts';
import { unlessClosed } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import { activityKey } from './activity.ts';
import type { Run } from './catalogue.ts';
import type { GradeRow } from './wire/grades.ts';

/** What is known of a course's work before Moodle is asked about each piece. */
export interface Standing {
  known: Map<ItemKey, Observation>;
  /** The gradebook's rows for an activity, or nothing where the gradebook could not be read. */
  rowsOf(cmid: number): GradeRow[] | undefined;
  /** Whether the student can see a mark. Without a gradebook, whether they could when last we saw. */
  isGraded(cmid: number): boolean;
  /** Why a gradebook that is open to the student could not be read this time. */
  problem?: Problem;
}

export async function standingIn(run: Run, course: CourseInfo, scope: Scope): Promise<Standing> {
  const [known, { value, problem }] = await Promise.all([
    run.known(scope),
    attempt(() => run.catalogue.gradeRows(course)),
  ]);
  const rows = value?.problem ? undefined : value?.items;
  const rowsOf = (cmid: number): GradeRow[] | undefined => rows?.filter((row) => row.cmid === cmid);
  return {
    known,
    rowsOf,
    isGraded: (cmid) =>
      rowsOf(cmid)?.some(({ graderaw }) => graderaw !== undefined) ??
      known.get(activityKey(cmid))?.submission?.state === 'graded',
    problem: unlessClosed(problem ?? value.problem),
  };
}

export function handedIn(submittedAt: Instant | undefined, due: Instant | undefined): Submission {
  const late = submittedAt !== undefined && due !== undefined && submittedAt > due;
  return { state: 'submitted', submittedAt, late: late || undefined };
}

import type { CourseInfo } from '../../../model/course.ts';
import type { Problem } from '../../../model/listing.ts';
import { attempt, hasCode } from '../../source-error.ts';
import { parseEach, type Entries } from '../../wire.ts';
import { ASSIGNMENT_INCLUDES, GROUP_INCLUDES, SUBMISSION_INCLUDES } from './allowlist.ts';
import type { Run } from './run.ts';
import * as wire from './wire.ts';

/** What a course's coursework and grades are both made from. One request usually brings all of it. */
export interface Assignments extends Entries<wire.Assignment> {
  groups: Entries<wire.AssignmentGroup>;
  /** Why some assignments lack the student's submission, or its comments. */
  submissionProblem?: Problem;
}

export async function readAssignments(run: Run, { key: course, memo }: CourseInfo): Promise<Assignments> {
  const { api } = run;
  const found = await readGroups(run, course);
  const assignments = found.items;
  // Canvas does not document that an embedded submission brings its comments along.
  if (assignments.every(({ submission }) => submission?.submission_comments)) return found;

  const own = await attempt(() =>
    api.all(wire.submission, 'your submissions', `/courses/${course}/students/submissions`, {
      'include[]': SUBMISSION_INCLUDES,
    }),
  );
  const rows = new Map(own.value?.items.map((row) => [row.assignment_id, row]));
  const items = assignments.map((each) => ({ ...each, submission: rows.get(each.id) ?? each.submission }));
  // A public course answers a dead cookie too, with the class's dates in place of the student's own.
  if (rows.size === 0 && assignments.some(({ submission }) => !submission)) await api.confirm();
  // Someone who is not a student of the course has no submissions to miss.
  if (memo?.role) return { ...found, items };
  return {
    ...found,
    items,
    submissionProblem: shortfall(items, rows.size, own.problem ?? own.value.problem),
  };
}

/** Work that a whole list of submissions leaves out is of unknown state, but no later read would tell more. */
function shortfall(
  assignments: wire.Assignment[],
  rows: number,
  failure: Problem | undefined,
): Problem | undefined {
  // A refusal is a gap all the same: no school switches off a student's own submissions.
  if (failure && failure.code !== 'closed' && failure.code !== 'not-found') return failure;
  if (rows === 0 && assignments.some(({ submission }) => !submission)) {
    return { code: 'incomplete', cause: 'Canvas did not say what you have handed in.' };
  }
  return failure && { code: 'incomplete', cause: "Canvas did not give your teachers' comments." };
}

async function readGroups({ api }: Run, course: string): Promise<Assignments> {
  const what = 'the assignments';
  const groups = await api
    .all(wire.assignmentGroup, what, `/courses/${course}/assignment_groups`, { 'include[]': GROUP_INCLUDES })
    .catch((error: unknown): Entries<wire.AssignmentGroup> => {
      if (!hasCode(error, 'not-found', 'unrecognised')) throw error;
      return {
        items: [],
        problem: { code: error.code, cause: 'Canvas did not give the assignment groups.' },
      };
    });

  // Every course has a group, so an answer with none, or with a group but no contents, proves nothing.
  if (groups.items.length === 0 || groups.items.some(({ assignments }) => !assignments)) {
    const query = { 'include[]': ASSIGNMENT_INCLUDES };
    return { ...(await api.all(wire.assignment, what, `/courses/${course}/assignments`, query)), groups };
  }
  const parsed = groups.items.map((group) => {
    const { items, problem } = parseEach(wire.assignment, group.assignments, what);
    return { items: items.map((each) => ({ ...each, assignment_group_id: group.id })), problem };
  });
  const problem = groups.problem ?? parsed.find((each) => each.problem)?.problem;
  return { items: parsed.flatMap(({ items }) => items), problem, groups };
}

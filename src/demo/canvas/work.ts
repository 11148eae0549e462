import type { Instant } from '../../model/when.ts';
import type { CampusCourse, CampusWork } from '../campus.ts';
import { lockFields, stamp, wireId, type Site } from './call.ts';
import type { WorkQuirks } from './quirks.ts';

export const workQuirks = (site: Site, work: CampusWork): WorkQuirks => site.quirks.work?.[work.id] ?? {};

/** The work that has an assignment, and so a column in the gradebook. */
export const assignmentsOf = (site: Site, course: CampusCourse): CampusWork[] =>
  course.work.filter((work) => !workQuirks(site, work).ungraded);

export const isClassicQuiz = (site: Site, work: CampusWork): boolean =>
  work.kind === 'quiz' && !workQuirks(site, work).newQuiz;

/** Ids are unique only within a type, so a quiz is given the id of a neighbouring assignment. */
export const quizId = (work: CampusWork): number => work.id - 1;

/** Discussions share their type with announcements, so they keep clear of the campus's ids. */
export const topicId = (work: CampusWork): number => work.id + 500_000_000;

/** Which kind of object the student opens to do the work, and its id. */
export function faceOf(
  site: Site,
  work: CampusWork,
): { type: 'assignment' | 'quiz' | 'discussion_topic'; id: number; path: string } {
  if (isClassicQuiz(site, work)) return { type: 'quiz', id: quizId(work), path: 'quizzes' };
  if (work.kind === 'discussion')
    return { type: 'discussion_topic', id: topicId(work), path: 'discussion_topics' };
  return { type: 'assignment', id: work.id, path: 'assignments' };
}

export const dueAt = (site: Site, work: CampusWork): Instant | undefined =>
  workQuirks(site, work).checkpoints ? undefined : work.dueAt;

export const isUnopened = (site: Site, work: CampusWork): boolean => (work.opensAt ?? 0) > site.campus.now;

export function submissionTypes(site: Site, work: CampusWork): string[] {
  const { submissionTypes: given, newQuiz } = workQuirks(site, work);
  const usual = { assignment: 'online_upload', quiz: 'online_quiz', discussion: 'discussion_topic' };
  return given ?? [newQuiz ? 'external_tool' : usual[work.kind]];
}

export function workDates(site: Site, work: CampusWork): Record<string, string | null> {
  return { due_at: stamp(dueAt(site, work)), unlock_at: stamp(work.opensAt), lock_at: stamp(work.closesAt) };
}

export function workLock(site: Site, work: CampusWork): object {
  const asset = `assignment_${wireId(site, work.id)}`;
  if (isUnopened(site, work)) return lockFields(true, asset, { unlock_at: stamp(work.opensAt) });
  const closed = (work.closesAt ?? Infinity) < site.campus.now;
  return lockFields(closed, asset, { lock_at: stamp(work.closesAt), can_view: true });
}

export function releasedScore(site: Site, work: CampusWork): number | undefined {
  return work.grade?.released && !workQuirks(site, work).excused ? work.grade.score : undefined;
}

export interface Standing {
  late: boolean;
  missing: boolean;
  seconds_late: number;
}

export function standing(site: Site, work: CampusWork): Standing {
  const due = dueAt(site, work) ?? Infinity;
  const handedIn = work.submittedAt !== undefined;
  const behind = workQuirks(site, work).excused
    ? 0
    : Math.max(0, (work.submittedAt ?? site.campus.now) - due);
  const online = submissionTypes(site, work).some((type) => /^(online|discussion)_/.test(type));
  return {
    late: handedIn && behind > 0,
    missing: !handedIn && behind > 0 && online && !work.grade,
    seconds_late: Math.floor(behind / 1000),
  };
}

import type { Problem, Resource } from '../model/listing.ts';
import type { Outcome } from '../model/run.ts';
import type { Course } from '../store/courses.ts';

export interface SyncReport {
  outcome: Outcome;
  accounts: AccountReport[];
  /** The journal position before the run: every later change is its own. */
  since: number;
}

export interface AccountReport {
  name: string;
  outcome: Outcome;
  /** What stopped the whole account. */
  problem?: Problem;
  gaps: Gap[];
}

export interface Gap {
  resource: Resource;
  part?: string;
  course?: Course;
  problem: Problem;
}

/** A tool that the school switched off is no failure, and nor is a course that it has taken away. */
export function isFailure({ problem, course }: Gap): boolean {
  return problem.code !== 'closed' && !(problem.code === 'not-found' && course?.left_at);
}

export function outcomeOf(problem: Problem | undefined, gaps: Gap[], scopesRead: number): Outcome {
  if (problem?.code === 'signed-out' || problem?.code === 'wrong-person') return 'sign-in-needed';
  if (!problem && !gaps.some(isFailure)) return 'complete';
  return scopesRead > 0 ? 'partial' : 'failed';
}

export function overallOutcome(accounts: AccountReport[]): Outcome {
  const [only = 'complete', ...others] = new Set(accounts.map(({ outcome }) => outcome));
  if (others.length === 0) return only;
  return [only, ...others].includes('sign-in-needed') ? 'sign-in-needed' : 'partial';
}

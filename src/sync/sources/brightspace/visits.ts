import { listingOf, type Listing, type Problem } from '../../../model/listing.ts';
import { attempt, SourceError } from '../../source-error.ts';
import { readContents } from './contents.ts';
import type { Course } from './course.ts';
import type { Session } from './session.ts';

/** The two routes that serve a topic's bytes. Either might count as opening it. */
export type TopicRoute = 'api' | 'web';

export type VisitGuard = <T>(
  course: Course,
  topicId: string,
  route: TopicRoute,
  download: () => Promise<T>,
) => Promise<T>;

const HELD_BACK: Problem = {
  code: 'closed',
  cause:
    'At this school a download marks a topic as visited, so topics are fetched only after you open them in Brightspace.',
};

const noteOn = (route: TopicRoute): string => `download-visits:${route}`;

export function downloadsLeaveMarks({ memory }: Session): boolean {
  return memory.get(noteOn('api')) === 'yes' || memory.get(noteOn('web')) === 'yes';
}

/** A scope with no items, which keeps the held-back topics in sight as a gap. */
export async function readHeldBack(course: Course): Promise<Listing<never>> {
  const { topics } = await course.contents();
  const isHeldBack = [...topics.values()].some(
    ({ heading, wire, locked }) => heading.kind === 'file' && wire.Unread && !locked,
  );
  return isHeldBack ? { state: 'unavailable', problem: HELD_BACK } : listingOf([]);
}

/**
 * Teachers see which topics a student has visited, and nobody has documented whether a download counts.
 * So the first unopened topic is downloaded alone, and the table of contents read again. If the topic has
 * turned to visited, no unopened topic is ever downloaded from this school again.
 */
export function createVisitGuard({ memory }: Session): VisitGuard {
  let turn: Promise<unknown> = Promise.resolve();
  let doubt: SourceError | undefined;

  async function check(
    course: Course,
    topicId: string,
    route: TopicRoute,
    succeeded: boolean,
  ): Promise<void> {
    doubt = new SourceError(
      'incomplete',
      'It could not be checked whether a download marks a topic as visited. The next sync tries again.',
    );
    const unread = (await readContents(course)).topics.get(topicId)?.wire.Unread;
    if (unread === undefined) return;
    doubt = undefined;
    if (!unread) memory.set(noteOn(route), 'yes');
    else if (succeeded) memory.set(noteOn(route), 'no');
  }

  return async (course, topicId, route, download) => {
    const verdict = (): string | undefined => memory.get(noteOn(route));
    if (!(await course.contents()).topics.get(topicId)?.wire.Unread) return download();

    const trial = turn.then(async () => {
      if (verdict() !== undefined) return undefined;
      if (doubt) throw doubt;
      const result = download();
      // A download that broke off may have left its mark all the same.
      const [{ status }] = await Promise.allSettled([result]);
      await attempt(() => check(course, topicId, route, status === 'fulfilled'));
      return { value: await result };
    });
    turn = trial.catch(() => undefined);
    const tried = await trial;
    if (tried) return tried.value;
    if (verdict() === 'no') return download();
    throw new SourceError(HELD_BACK.code, HELD_BACK.cause);
  };
}

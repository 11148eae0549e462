import type { ItemKey } from '../../../model/item.ts';
import { attempt } from '../../source-error.ts';
import type { Course } from './course.ts';

// A quick link can launch an external tool as the student, so it is only ever resolved from lists already read.

export function quickLinkParameter(url: URL | null, name: string): string | undefined {
  if (!url?.pathname.toLowerCase().endsWith('/quicklink.d2l')) return undefined;
  return [...url.searchParams].find(([key]) => key.toLowerCase() === name)?.[1];
}

export function activityCodeIn(url: URL | null): string | undefined {
  return quickLinkParameter(url, 'rcode')?.toLowerCase();
}

const named =
  (code: string) =>
  ({ ActivityId }: { ActivityId?: string }): boolean =>
    ActivityId?.toLowerCase().endsWith(`/${code}`) ?? false;

export function workByCode(course: Course, code: string): Promise<ItemKey | undefined> {
  return lookUp(
    course,
    `work:${code}`,
    async () =>
      (await course.folders()).items.filter(named(code)).map(({ Id }) => course.key('assignment', Id))[0],
    async () =>
      (await course.quizzes()).items.filter(named(code)).map(({ QuizId }) => course.key('quiz', QuizId))[0],
  );
}

export async function itemByCode(course: Course, code: string): Promise<ItemKey | undefined> {
  const inContents = async (): Promise<ItemKey | undefined> =>
    [...(await course.contents()).topics.values()].find(({ wire }) => named(code)(wire))?.heading.key;
  return (await workByCode(course, code)) ?? lookUp(course, `topic:${code}`, inContents);
}

/** The first answer that a list gives. While a list is down its last answer stands, or the text around a link would change. */
export async function lookUp(
  course: Course,
  name: string,
  ...lists: (() => Promise<string | undefined>)[]
): Promise<string | undefined> {
  const note = `link:${course.id}:${name}`;
  const answers = await Promise.all(lists.map(attempt));
  const found = answers.find(({ value }) => value)?.value;
  if (found) course.memory.set(note, found);
  else if (answers.every(({ problem }) => !problem)) course.memory.delete(note);
  return course.memory.get(note);
}

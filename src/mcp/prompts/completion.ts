import { UserError } from '../../model/user-error.ts';
import type { Desk } from '../desk.ts';
import { oneLine } from '../text/quoting.ts';
import { listCourses } from '../tools/list-courses.ts';

/** The protocol allows no more. */
const MOST_COMPLETIONS = 100;

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** The current courses whose code or name holds what has been typed, each in words that tools take as `course`. */
export async function completeCourse(desk: Desk, typed: string): Promise<string[]> {
  try {
    const { courses } = (await desk.ask(listCourses, {})).result;
    const names = courses.map(({ code, name }) =>
      oneLine(!code || name.includes(code) ? name : `${code} ${name}`),
    );
    return [...new Set(names)]
      .filter((name) => plain(name).includes(plain(typed)))
      .slice(0, MOST_COMPLETIONS);
  } catch (error) {
    // Before the first sync there is nothing to offer, and a list of suggestions is no place for advice.
    if (error instanceof UserError) return [];
    throw error;
  }
}

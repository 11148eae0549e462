import type { Context } from './context.ts';
import { count } from './text/words.ts';

/** Says which courses a day-to-day list passed over, so that their silence is not taken for nothing. */
export function leftOutLines({ chosen, courses, courseById }: Context): string[] {
  const others = courseById.size - courses.length;
  if (chosen || others === 0) return [];
  return [
    '',
    `Left out: ${count(others, 'past or excluded course')}. Name one with course, or set archived.`,
  ];
}

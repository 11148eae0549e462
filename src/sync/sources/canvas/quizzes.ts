import type { Observation } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import { attemptsOf, datesOf, isLocked, titleOf, words } from './fields.ts';
import { withLinks } from './links.ts';
import { richText, webUrl } from './rich-text.ts';
import { observeEach, type Run } from './run.ts';
import * as wire from './wire.ts';

/** Classic quizzes. New Quizzes are assignments and nothing else. */
export async function readQuizzes(run: Run, course: string): Promise<Listing<Observation>> {
  const list = await run.api.all(wire.quiz, 'the quizzes', `/courses/${course}/quizzes`);
  return observeEach(list, (quiz) => {
    const details = {
      kind: 'quiz',
      title: titleOf(quiz.title),
      facts: labelled({
        'Quiz type': quiz.quiz_type !== 'assignment' && quiz.quiz_type && words(quiz.quiz_type),
        'Time limit': quiz.time_limit !== undefined && `${quiz.time_limit} minutes`,
        Attempts: attemptsOf(quiz.allowed_attempts),
        Questions: quiz.question_count !== 0 && quiz.question_count,
      }),
    } as const;
    // Canvas caches this list, so for a graded quiz it only adds to what the assignment says.
    if (quiz.assignment_id)
      return [{ ...details, key: `assignment:${quiz.assignment_id}`, origin: 'module' }];

    const locked = isLocked(quiz) && !quiz.description;
    const text = richText(quiz.description, run.root);
    const item: Observation = {
      ...details,
      key: `quiz:${quiz.id}`,
      url: webUrl(quiz.html_url, run.root),
      body: locked ? undefined : text.markdown,
      locked,
      dates: datesOf(quiz),
      points: quiz.points_possible,
      submission: { state: 'unknown' },
    };
    return withLinks(run, course, item, [text]);
  });
}

import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { labelled } from '../../item-fields.ts';
import type { Course } from './course.ts';
import { withFiles } from './files.ts';
import { paragraphs, proseOf } from './prose.ts';
import { datesOf, headingOf } from './tools.ts';
import type { Quiz } from './wire/coursework.ts';

/** Attempts are closed to students, so only a grade or a completed topic can say that a quiz was taken. */
export async function readQuizzes(course: Course): Promise<Listing<Observation>> {
  const { items, problem } = await course.quizzes();
  return listingOf((await Promise.all(items.map((quiz) => observe(course, quiz)))).flat(), [problem]);
}

async function observe(course: Course, quiz: Quiz): Promise<Observation[]> {
  const { SubmissionTimeLimit: limit, AttemptsAllowed: attempts } = quiz;
  const texts = await Promise.all(
    [quiz.Description, quiz.Instructions]
      .filter((text) => text?.IsDisplayed)
      .map((text) => proseOf(course, text?.Text)),
  );
  const item: Observation = {
    ...headingOf(course, 'quiz', quiz.QuizId, quiz.Name),
    body: paragraphs(...texts.map(({ body }) => body)) ?? '',
    dates: datesOf(quiz.StartDate, quiz.DueDate, quiz.EndDate),
    submission: { state: 'unknown' },
    facts: labelled({
      'Time limit': limit?.IsEnforced && limit.TimeLimitValue ? `${limit.TimeLimitValue} minutes` : undefined,
      Attempts: attempts?.IsUnlimited ? 'unlimited' : attempts?.NumberOfAttemptsAllowed?.toString(),
    }),
  };
  return withFiles(item, ...texts);
}

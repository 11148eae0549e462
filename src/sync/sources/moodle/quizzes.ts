import type { CourseInfo } from '../../../model/course.ts';
import type { Observation, Submission } from '../../../model/item.ts';
import type { Listing, Scope } from '../../../model/listing.ts';
import { labelled, when } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import { parseOne } from '../../wire.ts';
import { activityItem, datesFor } from './activity.ts';
import type { Run } from './catalogue.ts';
import { attachments, withContent } from './files.ts';
import { listingFrom, type Reading } from './reading.ts';
import { standingIn, type Standing } from './standing.ts';
import { attemptsSchema, type Quiz } from './wire/activities.ts';

export async function readQuizzes(run: Run, course: CourseInfo, scope: Scope): Promise<Listing<Observation>> {
  const [{ items, problem }, standing] = await Promise.all([
    run.catalogue.quizzes(course),
    standingIn(run, course, scope),
  ]);
  return listingFrom(
    items.map((quiz) => readQuiz(run, quiz, standing)),
    problem,
  );
}

async function readQuiz(run: Run, quiz: Quiz, standing: Standing): Promise<Reading> {
  const { coursemodule: cmid, timelimit, attempts } = quiz;
  const base = activityItem(run.root, 'quiz', cmid, quiz.name);
  const { value, problem } = await attempt(() => submissionOf(run, quiz));
  const submission = value ?? standing.known.get(base.key)?.submission ?? { state: 'unknown' };
  const item: Observation = {
    ...base,
    dates: { opens: when(quiz.timeopen), ...datesFor('ends', when(quiz.timeclose)) },
    points: quiz.grade || undefined,
    facts: labelled({
      'Time limit': timelimit ? `${Number((timelimit / 60).toFixed(1))} minutes` : undefined,
      'Attempts allowed': attempts === 0 ? 'Unlimited' : attempts?.toString(),
    }),
    submission: standing.isGraded(cmid) ? { ...submission, state: 'graded' } : submission,
  };
  return {
    items: withContent(run.root, item, quiz.intro, attachments(run.root, item.key, 'intro', quiz.introfiles)),
    problem,
  };
}

async function submissionOf({ service }: Run, quiz: Quiz): Promise<Submission> {
  const successor = 'mod_quiz_get_user_quiz_attempts';
  const name = service.offers(successor) ? successor : 'mod_quiz_get_user_attempts';
  const { attempts } = parseOne(
    attemptsSchema,
    await service.call(name, { quizid: quiz.id, status: 'all' }),
    'quiz attempts',
  );
  // From Moodle 5.0, an attempt is `submitted` until it has been marked.
  const done = attempts.findLast(({ state }) => state === 'finished' || state === 'submitted');
  if (done) return { state: 'submitted', submittedAt: done.timefinish };
  return {
    state: attempts.some(({ state }) => state === 'inprogress' || state === 'overdue')
      ? 'draft'
      : 'unsubmitted',
  };
}

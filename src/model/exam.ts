import { assessmentsIn, isSitting } from './assessment.ts';

const ABOUT_AN_EXAM =
  /\b(?:review|revision|prep|preparation|practice|mock|sample|study|office hours|q ?& ?a|for)\b/i;
/** A further word makes the name a description, as in "Midterm survey". */
const ENDS_NAME = /^\s*(?:$|[^\p{L}\s]|(?:in|on|at|part|section)\b)/iu;

/** Many schools list an exam as a plain event or as an assignment, and only its title tells. */
export function namesExam(title: string, { orQuiz = false } = {}): boolean {
  const name = assessmentsIn(title).findLast((each) => isSitting(each) && (orQuiz || each.family !== 'quiz'));
  return (
    name !== undefined && ENDS_NAME.test(title.slice(name.at + name.length)) && !ABOUT_AN_EXAM.test(title)
  );
}

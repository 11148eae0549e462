import type { ItemKey, Observation } from '../../../../model/item.ts';
import { listingOf, type Listing, type Problem, type Scope } from '../../../../model/listing.ts';
import { onDay } from '../../../../model/when.ts';
import { labelled } from '../../../item-fields.ts';
import { once } from '../../../once.ts';
import { attempt } from '../../../source-error.ts';
import type { ScopeReader } from '../../../source.ts';
import { assignmentsPage, type Assignment } from '../pages/assignments.ts';
import { upcomingWidget } from '../pages/dashboard.ts';
import { failWith, withDistinctKeys, type Reading } from '../reading.ts';
import { titleIn, type Course, type Terms } from '../terms.ts';

/** VTOP's own code for an assignment vanishes when uploads close, so its title is its identity. */
export const assignmentKey = (classId: string, title: string): ItemKey => `assignment:${classId}:${title}`;

export function courseworkScope(reading: Reading, terms: Terms): (course: Course) => ScopeReader {
  const { session } = reading;
  const upcoming = once(() => attempt(() => session.read(upcomingWidget)));

  async function read(course: Course, scope: Scope): Promise<Listing<Observation>> {
    const marked = await markedWork(course, scope);
    const classes = await attempt(() => terms.pages.assignmentClasses(course.term));
    if (classes.problem) return fromDashboard(course, scope, classes.problem);
    const items: Observation[] = [];
    const problems: (Problem | undefined)[] = [];
    for (const { id, type } of classes.value.filter(({ code }) => code === course.code)) {
      const { value = [], problem } = await attempt(() => session.read(assignmentsPage, { classId: id }));
      items.push(...value.flatMap((assignment) => observe(course, { id, type }, assignment)));
      problems.push(problem);
    }
    const withMarks = withDistinctKeys(items).map((item): Observation =>
      marked.has(item.key) ? { ...item, submission: { ...item.submission, state: 'graded' } } : item,
    );
    return listingOf(withMarks, problems);
  }

  /** A quiz or viva done in class is listed here with no upload. Its mark shows that it is not overdue; a zero does not. */
  async function markedWork({ term }: Course, scope: Scope): Promise<Set<ItemKey>> {
    const { value: classes = [] } = await attempt(() => terms.pages.marks(term));
    if (classes.length === 0) {
      const known = [...(await reading.known(scope)).values()];
      return new Set(known.filter(({ submission }) => submission?.state === 'graded').map(({ key }) => key));
    }
    return new Set(
      classes.flatMap(({ id, assessments }) =>
        assessments.filter(({ score = 0 }) => score > 0).map(({ title }) => assignmentKey(id, title)),
      ),
    );
  }

  /** The dashboard names no class and no upload, but it keeps a new or moved date from going unseen. */
  async function fromDashboard(
    course: Course,
    scope: Scope,
    problem: Problem,
  ): Promise<Listing<Observation>> {
    const rows = terms.isOver(course.term) ? [] : ((await upcoming()).value ?? []);
    const known = [...(await reading.known(scope)).values()];
    const [first] = course.classes;
    const items = rows.flatMap(({ course: name, title, due }): Observation[] => {
      if (name !== course.name || !first) return [];
      const dates = { due: onDay(due) };
      const [same, ambiguous] = known.filter(({ memo }) => memo?.title === title);
      if (same) return ambiguous ? [] : [{ ...same, dates }];
      const key = assignmentKey(first.id, title);
      return [{ key, kind: 'assignment', title, dates, submission: { state: 'unknown' }, memo: { title } }];
    });
    return items.length > 0 ? listingOf(withDistinctKeys(items), [problem]) : failWith(problem);
  }

  return (course) => {
    const scope: Scope = { resource: 'coursework', course: course.key };
    return { ...scope, read: () => read(course, scope) };
  };
}

function observe(course: Course, part: { id: string; type: string }, assignment: Assignment): Observation[] {
  const { title, due, weight, uploaded, uploadedAt, questionPaper } = assignment;
  const name = `${title} question paper`;
  const papers: Observation[] = questionPaper
    ? [
        {
          key: `file:paper:${part.id}:${title}`,
          kind: 'file',
          origin: 'link',
          title: name,
          file: { name, folder: 'Question papers', handle: questionPaper },
        },
      ]
    : [];
  const work: Observation = {
    key: assignmentKey(part.id, title),
    kind: 'assignment',
    title: titleIn(course, title, part.type),
    dates: due ? { due: onDay(due) } : {},
    points: assignment.outOf,
    submission: uploaded ? { state: 'submitted', submittedAt: uploadedAt } : { state: 'unsubmitted' },
    facts: labelled({ Weightage: weight === undefined ? undefined : `${weight}%` }),
    children: papers.map(({ key }) => key),
    memo: { title },
  };
  return [work, ...papers];
}

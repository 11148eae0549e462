import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { DAY, HOUR } from '../../../model/when.ts';
import { unlessClosed } from '../../item-fields.ts';
import { attempt, SourceError } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import type { Course } from './course.ts';
import type { CrossCourse } from './cross-course.ts';
import { gradebookRows, type Gradebook } from './gradebook.ts';
import { markdownOf } from './prose.ts';
import { BETWEEN_SIGNS, unlessUnchanged } from './revisit.ts';
import { entriesOf, joined, noneIfAbsent } from './side-reads.ts';
import { headingFrom, headingOf, type Heading } from './tools.ts';
import { category, column, type GradeValue } from './wire/grades.ts';

/** From this long before a course ends, its final grade may come at any hour. */
const FINALS_SEASON = 14 * DAY;

/** Work that may have a column. A discussion does not name its own. */
interface GradedWork {
  heading: Heading;
  column?: string;
}

/** Released values and final grades are read on every run. Columns and weights follow when there is a sign of change. */
export async function readGrades(
  course: Course,
  scope: Scope,
  info: CourseInfo,
  cross: CrossCourse,
): Promise<Listing<Observation>> {
  const [values, work, listedFinal, known] = await Promise.all([
    course.gradeValues(),
    gradedWork(course),
    attempt(() => cross.listedFinal(course)),
    course.known(scope),
  ]);
  doubtEmptiness(course, values.items, known);
  // Where no list gives every final grade at once, each costs a request, and is asked for by the clock.
  const awaitsFinal = !listedFinal.value && course.now > (info.endsAt ?? Infinity) - FINALS_SEASON;
  const every = awaitsFinal ? HOUR : BETWEEN_SIGNS;

  return unlessUnchanged(course, scope, { signs: [values, work, listedFinal], every }, async () => {
    const list = <T>(read: Promise<Entries<T>>): Promise<Entries<T>> =>
      entriesOf(async () => (await noneIfAbsent(read)) ?? { items: [] });
    const [columns, categories, final] = await Promise.all([
      list(course.api.array(course.route('grades/', 'the gradebook'), column)),
      list(course.api.array(course.route('grades/categories/', 'the grade categories'), category)),
      attempt(() => cross.finalGrade(course)),
    ]);
    const workFor = workFinder(course, work, known);
    const rows = gradebookRows(course, {
      values: values.items,
      columns: columns.items,
      categories: categories.items,
      final: final.value,
      workFor,
    });
    const finalFault = unlessClosed(final.problem);
    const fault = values.problem ?? columns.problem ?? categories.problem;
    const sound = rows
      .filter(({ kind }) => kind !== 'grade-total' || !finalFault)
      .flatMap((row) => (fault ? neverThinner(row, known.get(row.key)) : row));
    return listingOf(sound, [fault, finalFault]);
  });
}

export interface ReleasedGrade {
  score?: number;
  comment?: string;
}

/** By the key of its row. Where the school gives none now, the stored ones are what the student is shown. */
export async function releasedGrades(course: Course): Promise<Map<ItemKey, ReleasedGrade>> {
  const { items } = await entriesOf(() => course.gradeValues());
  if (items.length > 0) {
    return new Map(
      items.map(({ GradeObjectIdentifier, PointsNumerator, Comments }) => [
        course.key('grade', GradeObjectIdentifier),
        { score: PointsNumerator, comment: markdownOf(course, Comments) },
      ]),
    );
  }
  const rows = [...(await course.known({ resource: 'grades', course: course.id })).values()];
  return new Map(
    rows
      .filter(({ mark }) => mark?.state === 'graded')
      .map(({ key, mark, body }) => [key, { score: mark?.score, comment: body }]),
  );
}

/** After a failed read, a new mark is stored inside what was known of its row, and the rest is left as it was. */
function neverThinner(row: Observation, earlier?: Observation): Observation[] {
  if (!row.mark) return [row];
  if (row.mark.state !== 'graded') return [];
  const { state, score, outOf, display, gradedAt } = row.mark;
  return [
    earlier
      ? { ...earlier, body: row.body, mark: { ...earlier.mark, state, score, outOf, display, gradedAt } }
      : row,
  ];
}

/** The columns keep the listing full, so the engine would not notice every grade vanishing at once. */
function doubtEmptiness(
  { id, memory }: Course,
  values: GradeValue[],
  known: Map<ItemKey, Observation>,
): void {
  const note = `no-grades:${id}`;
  const hadGrades = [...known.values()].some(
    ({ kind, mark }) => kind === 'grade' && mark?.state === 'graded',
  );
  if (values.length > 0 || !hadGrades) memory.delete(note);
  else if (!memory.has(note)) {
    memory.set(note, 'once');
    throw new SourceError(
      'suddenly-empty',
      'Brightspace suddenly lists no grades. The stored ones stay until it says so again.',
    );
  }
}

async function gradedWork(course: Course): Promise<Entries<GradedWork>> {
  const from = async <T>(
    read: () => Promise<Entries<T>>,
    describe: (entry: T) => GradedWork,
  ): Promise<Entries<GradedWork>> => {
    const { items, problem } = await entriesOf(read);
    return { items: items.map(describe), problem };
  };
  const { skip } = course.settings.sync;
  const none = Promise.resolve({ items: [] });
  const gradedTopics = async (): Promise<Entries<GradedWork>> => {
    const { topics, problem } = await course.contents();
    return {
      items: [...topics.values()].flatMap(({ heading, wire }) =>
        wire.GradeItemId ? [{ heading, column: wire.GradeItemId }] : [],
      ),
      problem,
    };
  };
  return joined(
    await Promise.all([
      from(
        () => course.folders(),
        ({ Id, Name, GradeItemId }) => ({
          heading: headingOf(course, 'assignment', Id, Name),
          column: GradeItemId,
        }),
      ),
      skip.includes('quizzes')
        ? none
        : from(
            () => course.quizzes(),
            ({ QuizId, Name, GradeItemId }) => ({
              heading: headingOf(course, 'quiz', QuizId, Name),
              column: GradeItemId,
            }),
          ),
      skip.includes('discussions')
        ? none
        : from(
            () => course.discussions(),
            ({ TopicId, Name }) => ({ heading: headingOf(course, 'discussion', TopicId, Name) }),
          ),
      entriesOf(gradedTopics),
    ]),
  );
}

function workFinder(
  course: Course,
  work: Entries<GradedWork>,
  known: Map<ItemKey, Observation>,
): Gradebook['workFor'] {
  return (id, own) => {
    // A column's `ToolId` differs from school to school, so its item's id counts only together with the name.
    const discussion = course.key('discussion', own?.AssociatedTool?.ToolItemId ?? '');
    const found =
      work.items.find(({ column }) => column === id) ??
      work.items.find(({ heading }) => heading.key === discussion && heading.title === own?.Name);
    if (found || !work.problem) return found?.heading;
    const earlier = known.get(course.key('grade', id));
    return earlier?.mark?.work ? headingFrom(course, earlier.mark.work, earlier.title) : undefined;
  };
}

import * as z from 'zod';
import type { CourseInfo } from '../../../model/course.ts';
import { unlessClosed } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import { parseOne, type Entries } from '../../wire.ts';
import type { Run } from './catalogue.ts';
import { sumOf } from './marks.ts';
import { plain } from './text.ts';
import { gradesTableSchema, type GradeRow } from './wire/grades.ts';

const categoriesSchema = z.array(
  z.object({
    id: z.number(),
    name: z.string(),
    parent: z.number().optional(),
    rule: z.enum(['points', 'mean', 'other']).optional(),
  }),
);

/** A grade category. The course's own has no parent. */
export type Category = z.infer<typeof categoriesSchema>[number];

/** How a category adds up shows only as an icon's title, which is known here in English alone. */
const RULES: [RegExp, Category['rule']][] = [
  [/title="(?:Natural|Simple weighted mean of grades)"/, 'points'],
  [/title="Mean of grades"/, 'mean'],
  [/title="[^"]*(?:of grades|est grade)[^"]*"/, 'other'],
];

/** Names and nesting are only in the HTML of the grades table, so it is read only for a new category. */
export async function categoriesOf(
  run: Run,
  course: CourseInfo,
  rows: GradeRow[],
): Promise<Entries<Category>> {
  const root = rows.find(({ itemtype }) => itemtype === 'course')?.iteminstance;
  const ids = new Set(
    rows.flatMap((row) => (row.itemtype === 'category' ? row.iteminstance : row.categoryid) ?? []),
  );
  if ([...ids].every((id) => id === root)) return { items: [] };

  const note = `categories:${course.key}`;
  const remembered = categoriesSchema.parse(JSON.parse(run.memory.get(note) ?? '[]'));
  const missingFrom = (categories: Category[]): number[] =>
    [...ids].filter((id) => !categories.some((each) => each.id === id));
  const isStale = run.depth === 'deep' || missingFrom(remembered).length > 0;
  const { value: categories = remembered, problem } = isStale
    ? await attempt(() => readTable(run, course, rows))
    : {};
  run.memory.set(note, JSON.stringify(categories));

  const unnamed = missingFrom(categories).map((id) => ({
    id,
    name: `Category ${id}`,
    parent: id === root ? undefined : root,
  }));
  return {
    items: [...categories, ...unnamed].filter(({ parent }) => parent !== undefined),
    problem: unlessClosed(problem),
  };
}

async function readTable({ service }: Run, course: CourseInfo, rows: GradeRow[]): Promise<Category[]> {
  const answer = await service.call('gradereport_user_get_grades_table', {
    courseid: Number(course.key),
    userid: service.info.userid,
  });
  const lastAtLevel = new Map<number, number>();
  const cells = parseOne(gradesTableSchema, answer, 'the grades table');
  return cells.flatMap((cell) => {
    const id = Number(/^cat_(\d+)_/.exec(cell.id)?.[1]);
    const level = Number(/\blevel(\d+)/.exec(cell.class)?.[1]);
    if (!id || !level) return [];
    lastAtLevel.set(level, id);
    const sum = cells.find((each) => each.id.startsWith(`row_${sumOf(rows, id)?.id ?? ''}_`));
    const rule = RULES.find(([title]) => title.test(sum?.content ?? ''))?.[1];
    return [{ id, name: plain(cell.content, service.info.lang), parent: lastAtLevel.get(level - 1), rule }];
  });
}

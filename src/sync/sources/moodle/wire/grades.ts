import * as z from 'zod';
import { flag, id, number, text, time } from './values.ts';

/** A column that the site turns off loses its key. */
export const gradeRowSchema = z.object({
  id,
  /** `mod`, `manual`, `category` or `course`. */
  itemtype: z.string(),
  itemname: text,
  /** On a category's row, the `categoryid` of its children. */
  iteminstance: number,
  itemnumber: number,
  cmid: number,
  categoryid: number,
  scaleid: number,
  graderaw: number,
  gradeformatted: z.string().nullish(),
  /** Set on a row that is listed although it is hidden, as is one that is hidden until a date. */
  gradeishidden: flag,
  grademin: number,
  grademax: number,
  rangeformatted: text,
  weightraw: number,
  feedback: text,
  gradedategraded: time,
});
export type GradeRow = z.infer<typeof gradeRowSchema>;

export const gradeItemsSchema = z
  .object({ usergrades: z.tuple([z.object({ gradeitems: z.array(z.unknown()) })]) })
  .transform(({ usergrades: [{ gradeitems }] }) => gradeitems);

const nameCell = z.object({ itemname: z.object({ id: text, class: text, content: text }) });

/** The cell that names each row. Spacer rows have none. */
export const gradesTableSchema = z
  .object({ tables: z.tuple([z.object({ tabledata: z.array(z.unknown()) })]) })
  .transform(({ tables: [{ tabledata }] }) =>
    tabledata.flatMap((row) => nameCell.safeParse(row).data?.itemname ?? []),
  );

export const overviewSchema = z.object({
  grades: z.array(z.object({ courseid: id, grade: text, rawgrade: text })),
});

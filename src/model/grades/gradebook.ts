import type { Item, ItemKey, Mark } from '../item.ts';

/** One of a course's `grade`, `grade-group` and `grade-total` items. */
export interface GradeRow extends Pick<Item, 'kind' | 'title' | 'mark' | 'points'> {
  key: ItemKey;
}

export type Method = NonNullable<Mark['method']>;

interface Entry {
  key: ItemKey;
  title: string;
  /** Percent of its group. Present wherever the group is weighted. */
  weight?: number;
  bonus: boolean;
  droppable: boolean;
}

/** A piece of work that counts. */
export interface Piece extends Entry {
  work?: ItemKey;
  outOf: number;
  /** Absent while there is no mark that the student can see. */
  score?: number;
  hidden?: boolean;
  /** Stands for work that has a weight but no row yet. It is marked in percent. */
  unlisted?: boolean;
}

export interface Group extends Entry {
  method: Method;
  drop: { lowest: number; highest: number };
  parts: Part[];
}

export type Part = Piece | Group;

export const isGroup = (part: Part): part is Group => 'parts' in part;

export function piecesOf(part: Part): Piece[] {
  return isGroup(part) ? part.parts.flatMap(piecesOf) : [part];
}

export const listedWeight = (parts: Part[]): number =>
  parts.reduce((sum, part) => sum + (part.bonus ? 0 : (part.weight ?? 0)), 0);

/** Weights such as three times 33.3 mean 100. */
export const WEIGHT_SLACK = 0.5;

export interface Gradebook {
  course: Group;
  /** Rows that play no part, each with the reason. */
  leftOut: { key: ItemKey; title: string; why: 'excused' | 'does not count' | 'not a numeric mark' }[];
}

/** The rows that are in no group. */
export function topRows(rows: GradeRow[]): GradeRow[] {
  const groups = new Set(rows.filter(({ kind }) => kind === 'grade-group').map(({ key }) => key));
  return rows.filter(({ kind, mark }) => kind !== 'grade-total' && !groups.has(mark?.group ?? ''));
}

/** The rows as a tree that adds up by `method`, or nothing where that needs a weight which is not known. */
export function gradebookOf(rows: GradeRow[], method: Method): Gradebook | undefined {
  const leftOut: Gradebook['leftOut'] = [];
  const rowsIn = (parent?: GradeRow): GradeRow[] =>
    parent ? rows.filter(({ mark }) => mark?.group === parent.key) : topRows(rows);

  function partsOf(parent?: GradeRow): Part[] {
    const never = parent?.mark?.drop?.never ?? [];
    return rowsIn(parent).flatMap((row) => {
      const { key, title, mark } = row;
      const entry = {
        key,
        title,
        weight: method === 'weighted' ? mark?.weight : undefined,
        bonus: mark?.bonus ?? false,
        droppable: !never.some((kept) => kept === key || kept === mark?.work),
      };
      const why = reasonToLeaveOut(row, entry.weight);
      if (why) leftOut.push({ key, title, why });
      if (why) return [];
      return row.kind === 'grade' ? [pieceFrom(row, entry)] : groupFrom(row, entry);
    });
  }

  function groupFrom(row: GradeRow, entry: Entry): Part[] {
    if (rowsIn(row).length === 0) {
      return entry.weight ? [{ ...pieceFrom(row, entry), ...unlistedUnlessMarked(row) }] : [];
    }
    const parts = partsOf(row);
    const { lowest = 0, highest = 0 } = row.mark?.drop ?? {};
    const isWeighted = parts.every(hasWeight) && listedWeight(parts) > 0;
    return parts.length === 0
      ? []
      : [{ ...entry, method: isWeighted ? 'weighted' : 'points', drop: { lowest, highest }, parts }];
  }

  const parts = partsOf();
  if (method === 'weighted') {
    if (!parts.every(hasWeight) || listedWeight(parts) === 0) return undefined;
    // A flat list of weighted marks grows as they are posted, so what it lacks of 100 is still to come.
    const listed = rows.reduce(
      (sum, { kind, mark }) => sum + (kind === 'grade' && countsWeight(mark) ? mark.weight : 0),
      0,
    );
    if (!rows.some(({ kind }) => kind === 'grade-group') && listed < 100 - WEIGHT_SLACK) {
      parts.push({ ...REST, weight: 100 - listed, outOf: 100, unlisted: true });
    }
  }
  return { course: { ...COURSE, method, drop: { lowest: 0, highest: 0 }, parts }, leftOut };
}

const COURSE: Entry = { key: 'course', title: 'Total', bonus: false, droppable: false };
const REST: Entry = { key: 'unlisted', title: 'Remaining assessments', bonus: false, droppable: false };

const hasWeight = (part: Part): boolean => part.weight !== undefined;

const countsWeight = (mark?: Mark): mark is Mark & { weight: number } =>
  mark?.weight !== undefined && !mark.bonus && !mark.omitted;

function unlistedUnlessMarked({ mark }: GradeRow): Partial<Piece> {
  return mark?.score !== undefined && mark.outOf ? {} : { outOf: 100, score: undefined, unlisted: true };
}

function pieceFrom({ mark, points }: GradeRow, entry: Entry): Piece {
  const outOf = mark?.outOf ?? points ?? 100;
  return {
    work: mark?.work,
    outOf,
    score: mark?.state === 'graded' ? mark.score : undefined,
    hidden: mark?.state === 'hidden',
    ...entry,
    // Points on work that is out of zero are extra credit.
    bonus: entry.bonus || outOf === 0,
  };
}

function reasonToLeaveOut(
  { kind, mark, points }: GradeRow,
  weight: number | undefined,
): Gradebook['leftOut'][number]['why'] | undefined {
  if (mark?.state === 'excused') return 'excused';
  if (mark?.omitted) return 'does not count';
  if (kind === 'grade-group') return undefined;
  const hasScale = (mark?.outOf ?? points) !== undefined;
  const isNumeric =
    mark?.state === 'graded' ? hasScale && mark.score !== undefined : hasScale || weight !== undefined;
  return isNumeric ? undefined : 'not a numeric mark';
}

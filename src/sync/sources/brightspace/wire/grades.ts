import * as z from 'zod';
import {
  choice,
  flag,
  id,
  instant,
  many,
  maybe,
  number,
  reference,
  richText,
  text,
  title,
} from './fields.ts';

/** It also arrives with the teacher's private comments, which go no further than this schema. */
export const gradeValue = z.object({
  GradeObjectIdentifier: id,
  GradeObjectName: title,
  GradeObjectType: choice,
  DisplayedGrade: text,
  PointsNumerator: number,
  PointsDenominator: number,
  WeightedNumerator: number,
  WeightedDenominator: number,
  Comments: richText,
  LastModified: instant,
  ReleasedDate: instant,
});
export type GradeValue = z.infer<typeof gradeValue>;

export const courseGradeValue = gradeValue.extend({ OrgUnitId: id });

export const column = z.object({
  Id: id,
  Name: title,
  GradeType: text,
  CategoryId: reference,
  MaxPoints: number,
  Weight: number,
  IsBonus: flag,
  ExcludeFromFinalGradeCalculation: flag,
  IsHidden: flag,
  AssociatedTool: maybe(z.object({ ToolItemId: reference })),
});
export type Column = z.infer<typeof column>;

export const category = z.object({
  Id: id,
  Name: title,
  Weight: number,
  ExcludeFromFinalGrade: flag,
  NumberOfLowestToDrop: number,
  NumberOfHighestToDrop: number,
  Grades: many(column),
});
export type Category = z.infer<typeof category>;

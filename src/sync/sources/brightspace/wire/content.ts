import * as z from 'zod';
import {
  attachments,
  choice,
  flag,
  id,
  instant,
  many,
  number,
  reference,
  richText,
  text,
  title,
} from './fields.ts';

export const tableOfContents = z.object({ Modules: z.array(z.unknown()) });

const placed = z.object({
  Title: title,
  SortOrder: number,
  StartDateTime: instant,
  EndDateTime: instant,
  IsHidden: flag,
  IsLocked: flag,
  Description: richText,
});
export type Placed = z.infer<typeof placed>;

/** Its contents are parsed one by one, so that a bad entry spoils only itself. */
export const module = placed.extend({
  ModuleId: id,
  DefaultPath: text,
  Modules: many(z.unknown()),
  Topics: many(z.unknown()),
});
export type Module = z.infer<typeof module>;

export const topic = placed.extend({
  TopicId: id,
  TypeIdentifier: text,
  /** Of a file, a raw path that may hold spaces, `#` and `%`. */
  Url: text,
  IsBroken: flag,
  IsExempt: flag,
  Unread: flag,
  ActivityType: choice,
  ActivityId: text,
  ToolItemId: reference,
  GradeItemId: reference,
  LastModifiedDate: text,
});
export type Topic = z.infer<typeof topic>;

export const overview = z.object({ Description: richText, HasAttachment: flag });

export const newsItem = z.object({
  Id: id,
  Title: title,
  Body: richText,
  StartDate: instant,
  CreatedDate: instant,
  IsPublished: flag,
  Attachments: attachments,
});

import * as z from 'zod';
import { dates, flag, id, instant, lock, maybe, number, text } from './values.ts';

export const file = z.object({
  id,
  folder_id: maybe(id),
  display_name: text,
  filename: text,
  'content-type': text,
  size: number,
  modified_at: instant,
  /** A secret. Empty while the file is locked. */
  url: text,
  ...lock.shape,
});
export type File = z.infer<typeof file>;

export const folder = z.object({ id, full_name: text });

export const publicUrl = z.object({ public_url: z.url() });

export const moduleItem = z.object({
  id,
  type: text,
  title: text,
  content_id: maybe(id),
  page_url: text,
  external_url: text,
  html_url: text,
  completion_requirement: maybe(z.object({ type: text, completed: flag })),
  content_details: maybe(z.object({ ...dates.shape, ...lock.shape })),
});
export type ModuleItem = z.infer<typeof moduleItem>;

export const courseModule = z.object({
  id,
  name: text,
  position: number,
  state: text,
  unlock_at: instant,
  /** Absent where there are too many for one page. */
  items: maybe(z.array(z.unknown())),
});
export type Module = z.infer<typeof courseModule>;

/** A row of the page list, or a whole page. */
export const page = z.object({
  page_id: maybe(id),
  url: z.string(),
  title: text,
  body: text,
  updated_at: instant,
  ...lock.shape,
});
export type Page = z.infer<typeof page>;

export const revision = z.object({ revision_id: maybe(id), updated_at: instant, body: text });
export type Revision = z.infer<typeof revision>;

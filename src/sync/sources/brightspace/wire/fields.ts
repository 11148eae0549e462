import * as z from 'zod';

/** Brightspace leaves a key out or sends null, and means the same. */
export function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export function many<T>(schema: z.ZodType<T>): z.ZodType<T[]> {
  return maybe(z.array(schema)).transform((entries) => entries ?? []);
}

/** A number in most objects and a string in some. It goes into routes, so it may hold digits only. */
export const id = z.union([z.int().nonnegative().transform(String), z.string().regex(/^\d+$/)]);

/** The id of something else. A placeholder such as -1 stands for none. */
export const reference = maybe(id).catch(undefined);

export const title = z.string().transform((text) => text.trim() || 'Untitled');
export const text = maybe(z.string());
export const number = maybe(z.number());
export const flag = maybe(z.boolean());
export const instant = maybe(z.iso.datetime({ offset: true }).transform((date) => Date.parse(date)));

/** A value of an enumeration. Some come as text, and a new one must not spoil its item. */
export const choice = maybe(z.union([z.number(), z.string().transform(Number)]));

export const richText = maybe(z.object({ Text: text, Html: text }));
export type RichText = z.infer<typeof richText>;

export const attachments = many(z.object({ FileId: id, FileName: title, Size: number, FileSize: number }));
export type Attachments = z.infer<typeof attachments>;

export const links = many(z.object({ LinkName: text, Title: text, Href: text }));
export type Links = z.infer<typeof links>;

import * as z from 'zod';

export const id = z.int();

export const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');

export const number = z
  .number()
  .nullish()
  .transform((value) => value ?? undefined);

/** Flags come as booleans or as 0 and 1. */
export const flag = z.union([z.boolean(), z.number()]).nullish().transform(Boolean);

/** True unless Moodle says otherwise. */
export const unlessDenied = z
  .union([z.boolean(), z.number()])
  .nullish()
  .transform((value) => Boolean(value ?? true));

/** Unix seconds, where 0 means none. */
export const time = z
  .number()
  .min(-8e12)
  .max(8e12)
  .nullish()
  .transform((seconds) => (seconds ? seconds * 1000 : undefined));

export function optionalList<T>(entry: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(entry)
    .nullish()
    .transform((list) => list ?? []);
}

/** An empty object arrives as `[]`. */
export function optionalObject<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess(
    (value) => (Array.isArray(value) && value.length === 0 ? undefined : (value ?? undefined)),
    schema.optional(),
  );
}

export const fileSchema = z.object({
  filename: z.string(),
  filepath: text,
  filesize: number,
  fileurl: text,
  mimetype: text,
  timemodified: time,
});
export type WireFile = z.infer<typeof fileSchema>;

export const files = optionalList(fileSchema);

/** A warning's message is never read: it is translated, and may hold a stack trace. */
export const warnings = optionalList(z.object({ item: text, itemid: number }));

/** A list under one key of an answer, left unparsed so that a bad entry spoils only itself. */
export function listAt(key: string): z.ZodType<{ entries: unknown; warnings: z.infer<typeof warnings> }> {
  return z
    .looseObject({ warnings })
    .transform((answer) => ({ entries: answer[key], warnings: answer.warnings }));
}

import * as z from 'zod';
import { fullId, ID } from '../ids.ts';

export const maybe = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
export const listOf = <T>(schema: z.ZodType<T>): z.ZodType<T[]> =>
  maybe(z.array(schema)).transform((all) => all ?? []);

export const id = z
  .union([z.string().regex(new RegExp(`^${ID}$`)), z.int()])
  .transform((raw) => fullId(String(raw)));
export const text = maybe(z.string());
export const number = maybe(z.number());
export const flag = maybe(z.boolean());
export const instant = maybe(z.iso.datetime({ offset: true }).transform((iso) => Date.parse(iso)));
export const label = z.union([z.string(), z.number()]).transform(String);

export const lock = z.object({ locked_for_user: flag, lock_info: maybe(z.object({ can_view: flag })) });
export type Lock = z.infer<typeof lock>;

export const dates = z.object({ unlock_at: instant, due_at: instant, lock_at: instant });
export type Dates = z.infer<typeof dates>;

import * as z from 'zod';
import { Refusal, type View } from './site.ts';

export type ServiceFunction = (view: View, args: unknown) => unknown;

export const int = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
]);

/** The words `true` and `false` are refused. */
export const flag = int.pipe(z.literal([0, 1]));

/** A form gives a list as an object with the keys 0, 1 and so on. */
export function list<T>(entry: z.ZodType<T>): z.ZodType<T[]> {
  return z.union([
    z.array(entry),
    z.record(z.string().regex(/^\d+$/), entry).transform((all) => Object.values(all)),
  ]);
}

export const byCourses = { courseids: list(int) };

/** Declares a function that, like Moodle's, refuses any argument that it does not know. */
export function serviceFunction<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (view: View, args: z.output<z.ZodObject<Shape>>) => unknown,
): ServiceFunction {
  const schema = z.strictObject(shape);
  return (view, args) => {
    const parsed = schema.safeParse(args);
    if (!parsed.success) throw new Refusal('invalidparameter');
    return run(view, parsed.data);
  };
}

interface Nested {
  [key: string]: string | Nested;
}

/** Reads keys such as `events[courseids][0]` as PHP does. */
export function nested(form: URLSearchParams): Nested {
  const top: Nested = {};
  for (const [name, value] of form) {
    const keys = name.replaceAll(']', '').split('[');
    const last = keys.pop() ?? '';
    let level = top;
    for (const key of keys) {
      const next = Object.hasOwn(level, key) ? level[key] : undefined;
      level = typeof next === 'object' ? next : (level[key] = {});
    }
    level[last] = value;
  }
  return top;
}

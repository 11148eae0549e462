import * as z from 'zod';
import type { Resource } from '../model/listing.ts';
import { UsageError } from '../model/user-error.ts';
import type { Window } from '../model/when.ts';
import { onSnapshot } from '../store/queries/snapshot.ts';
import type { StoredScope } from '../store/scopes.ts';
import { type Context, loadContext } from './context.ts';
import { courseTitle } from './course-match.ts';
import { type Coverage, coverageOf, type Gap } from './coverage/gaps.ts';
import { coverageLines } from './coverage/text.ts';

/** An answer's own text. The wrapper puts freshness and coverage before it, and pages it. */
export interface Rendering {
  lines: string[];
  /** Set where nothing was found: what there was none of, such as `deadlines from Mon 1 Feb to Mon 15 Feb`. */
  none?: string;
  /** For a text too long to load whole: where it goes on. It comes back as `context.part`. */
  nextPart?: string;
  image?: { data: Uint8Array; mimeType: string };
}

export interface ToolDefinition<Shape extends z.ZodRawShape, Result extends object> {
  name: string;
  title: string;
  /** When to use it, and what to use instead. */
  description: string;
  /** `course` and `archived` choose the context's courses. `cursor` is added for every tool. */
  input: Shape;
  /** The resources whose freshness and coverage head the answer. */
  reads: readonly Resource[];
  /** Whether this question is about past courses too, though it does not say `archived`. */
  spansArchive?(input: Input<Shape>): boolean;
  /** Runs on one snapshot of the store. Its result is what `--json` prints. */
  query(input: Input<Shape>, context: Context): Result | Promise<Result>;
  /** Refines the coverage by what the query found: the dates it spans, the only scopes it rests on, gaps of its own. */
  covers?(result: Result, context: Context): Covers | Promise<Covers>;
  /** Runs after the snapshot is released, so slow work here holds nothing up. It must not use `context.db`. */
  render(result: Result, context: Context): Rendering | Promise<Rendering>;
}

interface Covers {
  window?: Window;
  scopes?: StoredScope[];
  gaps?: Gap[];
}

type Schema<Shape extends z.ZodRawShape> = z.ZodObject<Shape, z.core.$strict>;
type Input<Shape extends z.ZodRawShape> = z.output<Schema<Shape>>;
type Base = Pick<Context, 'db' | 'home' | 'settings' | 'now' | 'part'>;

export interface Answer<Result extends object = object> extends Pick<
  Rendering,
  'lines' | 'image' | 'nextPart'
> {
  /** Freshness, coverage and subject. They head every page. */
  head: string[];
  coverage: Coverage;
  result: Result;
}

export interface Tool<Result extends object = object> extends Pick<
  ToolDefinition<z.ZodRawShape, object>,
  'name' | 'title' | 'description' | 'input'
> {
  answer(input: unknown, base: Base): Promise<Answer<Result>>;
}

const NOTHING_TO_COVER: Coverage = { gaps: [], notOfferedBy: [], excludedCourses: [] };

const subjectSchema = z.object({ course: z.string().optional(), archived: z.boolean().optional() });

/** The one wrapper that adds freshness and coverage, so that no tool can forget them. */
export function defineTool<Shape extends z.ZodRawShape, Result extends object>(
  definition: ToolDefinition<Shape, Result>,
): Tool<Result> {
  const { name, title, description, reads } = definition;
  let schema: Schema<Shape> | undefined;

  async function look(input: Input<Shape>, base: Base): Promise<[Context, Result, Coverage]> {
    const { course, archived = definition.spansArchive?.(input) } = subjectSchema.parse(input);
    const context = await loadContext(base, { course, archived, reads });
    const result = await definition.query(input, context);
    const { window, scopes: only, gaps = [] } = (await definition.covers?.(result, context)) ?? {};
    const { chosen } = context;
    const accounts = context.accounts.filter(({ id }) =>
      only ? only.some((scope) => scope.account_id === id) : !chosen || chosen.account_id === id,
    );
    const basis = { scopes: only ?? context.scopes, accounts, reads, window };
    const coverage = only?.length === 0 ? NOTHING_TO_COVER : await coverageOf(basis, context);
    return [context, result, { ...coverage, gaps: [...coverage.gaps, ...gaps] }];
  }

  async function answer(given: unknown, base: Base): Promise<Answer<Result>> {
    const input = parseInput(name, (schema ??= z.strictObject(definition.input)), given);
    const [context, result, coverage] = await onSnapshot(base.db, (db) => look(input, { ...base, db }));
    const { lines, none, ...rest } = await definition.render(result, context);
    const { chosen } = context;
    const subject =
      chosen && `Course: ${courseTitle(chosen)}${chosen.status === 'current' ? '' : ` (${chosen.status})`}`;
    const head = [...coverageLines(coverage, context), ...(subject ? [subject] : [])];
    return {
      head,
      lines: none ? ['', noneLine(none, coverage), ...lines] : lines,
      ...rest,
      coverage,
      result,
    };
  }

  return { name, title, description, input: definition.input, answer };
}

export function noneLine(none: string, { gaps }: Coverage): string {
  return gaps.length === 0
    ? `No ${none}.`
    : `Cannot tell: the store has no ${none}, but there may be some in the gaps above.`;
}

function parseInput<Shape extends z.ZodRawShape>(
  tool: string,
  schema: Schema<Shape>,
  given: unknown,
): Input<Shape> {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const inputs = Object.keys(schema.shape).join(', ') || 'none';
  throw new UsageError(`${z.prettifyError(result.error)}\nThe inputs of ${tool} are: ${inputs}.`);
}

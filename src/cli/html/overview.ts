import { type Briefing, gatherBriefing } from '../../mcp/briefing/briefing.ts';
import { findNews, type News } from '../../mcp/changes/news.ts';
import type { Context } from '../../mcp/context.ts';
import { type Coverage, findingIn, type Gap } from '../../mcp/coverage/gaps.ts';
import type { Desk } from '../../mcp/desk.ts';
import { rangeOf } from '../../mcp/parameters.ts';
import type { Viewpoint } from '../../mcp/text/dates.ts';
import { joined } from '../../mcp/text/words.ts';
import { defineTool, type Tool } from '../../mcp/tool.ts';
import { getAttendance } from '../../mcp/tools/get-attendance.ts';
import { getGrades } from '../../mcp/tools/get-grades.ts';
import { accountState } from '../../mcp/tools/get-status.ts';
import { type Resource, RESOURCES } from '../../model/listing.ts';
import { DAY, type Instant } from '../../model/when.ts';
import type { StoredScope } from '../../store/scopes.ts';
import { WEEKS } from './workload.ts';

type ResultOf<T> = T extends Tool<infer Result> ? Result : never;

/** All that the report shows. */
export interface Overview {
  view: Viewpoint;
  coverage: Coverage;
  briefing: Briefing;
  changes: News[];
  grades: ResultOf<typeof getGrades>;
  attendance: ResultOf<typeof getAttendance>;
  freshness: Freshness;
}

interface Freshness {
  resources: Resource[];
  /** A row's readings are in the order of `resources`. */
  accounts: { name: string; state: string; rows: { course?: string; readings: (Reading | undefined)[] }[] }[];
}

export interface Reading {
  readAt?: Instant;
  finding?: Pick<Gap, 'code' | 'cause'>;
}

const NEWS_PERIOD = 7 * DAY;

/** It is in no catalogue: being a tool gives it a snapshot of the store, and its coverage. */
const outlook = defineTool({
  name: 'report',
  title: 'Report',
  description: 'The coming weeks, the last days and the state of the copy.',
  input: {},
  reads: RESOURCES,

  async query(_input, context) {
    const { now, zone } = context;
    const range = rangeOf({}, { start: now, defaultDays: WEEKS * 7 - 1 }, context);
    return {
      view: { now, zone },
      briefing: await gatherBriefing(context, range, now - NEWS_PERIOD),
      changes: await findNews(context, { at: now - NEWS_PERIOD }),
      freshness: freshnessOf(context),
    };
  },

  covers: ({ briefing }) => ({ window: briefing.range }),
  render: () => ({ lines: [] }),
});

export async function gatherOverview(desk: Desk): Promise<Overview> {
  const { result, coverage } = await desk.ask(outlook, {});
  const [grades, attendance] = [await desk.ask(getGrades, {}), await desk.ask(getAttendance, {})];
  return { ...result, coverage, grades: grades.result, attendance: attendance.result };
}

function freshnessOf(context: Context): Freshness {
  const { scopes, courses } = context;
  const resources = RESOURCES.filter(
    (resource) => resource !== 'courses' && scopes.some((scope) => scope.resource === resource),
  );
  const accounts = context.accounts
    .filter(({ removed_at }) => removed_at === null)
    .map((account) => {
      // A list that spans the account speaks for each of its courses.
      const readingsOf = (courseId: number | null): (Reading | undefined)[] =>
        resources.map((resource) =>
          worstOf(
            scopes.filter(
              (scope) =>
                scope.account_id === account.id &&
                scope.resource === resource &&
                (scope.course_id ?? courseId) === courseId,
            ),
            context,
          ),
        );
      const rows = courses
        .filter(({ account_id }) => account_id === account.id)
        .map((course) => ({ course: context.labelOf(course), readings: readingsOf(course.id) }));
      return {
        name: account.school ?? account.name,
        state: joined([account.school && account.name, accountState(account)]),
        rows: rows.length > 0 ? rows : [{ readings: readingsOf(null) }],
      };
    });
  return { resources, accounts };
}

function worstOf(scopes: StoredScope[], context: Context): Reading | undefined {
  if (scopes.length === 0) return undefined;
  const times = scopes.flatMap(({ read_at }) => read_at ?? []);
  return {
    readAt: times.length > 0 ? Math.min(...times) : undefined,
    finding: scopes.map((scope) => findingIn(scope, {}, context)).find((finding) => finding !== undefined),
  };
}

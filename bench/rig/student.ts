import { mkdirSync, writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import * as z from 'zod';
import type { Instant } from '../../src/model/when.ts';
import { settingsPath } from '../../src/store/home.ts';
import { addPastedAccount } from '../../src/sync/enrolment.ts';
import { inWorkspace } from '../../src/sync/workspace.ts';
import { COURSEPACK, environment, runNode, timed, watchMemory } from './process.ts';
import type { School } from './school.ts';

export const syncRunSchema = z.object({
  latency: z.number(),
  requests: z.number(),
  unavoidable: z.number(),
  networkMs: z.number(),
  ms: z.number(),
  peakMb: z.number(),
  /** Any beyond the first were started to read files. */
  processes: z.number(),
  itemsRewritten: z.number(),
});
export type SyncRun = z.infer<typeof syncRunSchema>;

export function settle(home: string, { download }: { download: boolean }): void {
  mkdirSync(home, { recursive: true });
  // VTOP's pause between requests is politeness, and would hide what is being measured.
  writeFileSync(settingsPath(home), JSON.stringify({ sync: { perSecond: 100_000 }, files: { download } }));
}

export async function signIn(home: string, school: School, now: Instant): Promise<void> {
  await school.tell({ do: 'startCounting', latency: 0 });
  const { url, pasted } = await school.tell({ do: 'open', now });
  await inWorkspace({ home, now, create: true }, async (workspace) => {
    const source = await workspace.loadSource(school.source);
    await addPastedAccount(workspace, source, { url, pasted: () => pasted, name: school.source });
  });
}

/** Signs in, and measures one run of the built command, which must be complete. */
export async function runSync(
  home: string,
  school: School,
  { now, latency = 0, flags = [] }: { now: Instant; latency?: number; flags?: string[] },
): Promise<SyncRun> {
  await signIn(home, school, now);
  await school.tell({ do: 'startCounting', latency });
  const memory = watchMemory(environment(home, now));
  const { result: run, rewritten } = await countingRewrites(home, now, () =>
    timed(() => runNode([COURSEPACK, 'sync', school.source, ...flags], memory.env)),
  );
  const traffic = await school.tell({ do: 'traffic' });
  return { latency, ms: run.ms, ...traffic, ...memory.result(), itemsRewritten: rewritten };
}

/** A trigger sees a row that is written again even with the same values. */
async function countingRewrites<T>(
  home: string,
  now: Instant,
  work: () => Promise<T>,
): Promise<{ result: T; rewritten: number }> {
  const execute = (statement: string): Promise<{ rows: unknown[] }> =>
    inWorkspace({ home, now }, ({ db }) => sql.raw(statement).execute(db));
  await execute('create table rewrites (id integer)');
  await execute(
    'create trigger counter after update on items begin insert into rewrites values (new.id); end',
  );
  const result = await work();
  await execute('drop trigger counter');
  const { rows } = await execute('select id from rewrites');
  await execute('drop table rewrites');
  return { result, rewritten: rows.length };
}

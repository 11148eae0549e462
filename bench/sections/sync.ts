import { statSync } from 'node:fs';
import { storePath } from '../../src/store/home.ts';
import { loadSource, SOURCE_NAMES } from '../../src/sync/sources/registry.ts';
import { figure, judge, judgeWorst, printTable } from '../rig/report.ts';
import { SIZES } from '../rig/school.ts';
import { isFull, storeOf } from '../rig/stores.ts';
import type { SyncRun } from '../rig/student.ts';

const COURSES = 6;
const FILE_RECHECKS = 5;

/** The fewest requests that each system's API allows for six unchanged courses with short lists, where that is known. */
const BUDGETS: Record<string, Record<string, number> | undefined> = {
  canvas: { quick: 6 + COURSES, 'no change': 6 + 6 * COURSES + FILE_RECHECKS },
  brightspace: { 'no change': 4 + 7 * COURSES + FILE_RECHECKS },
  moodle: { 'no change': 3 + COURSES + FILE_RECHECKS },
};

interface Row extends SyncRun {
  name: string;
  kind: string;
  floorMs: number;
  budget?: number;
  storeMb: number;
}

export async function sync(): Promise<void> {
  const rows: Row[] = [];
  for (const source of SOURCE_NAMES) {
    // Moodle's calls go one batch at a time; its other places are for downloads.
    const parallel = source === 'moodle' ? 1 : (await loadSource(source)).http.parallel;
    for (const size of SIZES) {
      const { home, syncs } = await storeOf(source, size);
      for (const [kind, run] of Object.entries(syncs)) {
        const budget = BUDGETS[source]?.[kind];
        rows.push({
          ...run,
          name: `${source}${isFull(source) ? ' with files' : ''}, ${size}, ${kind}`,
          kind,
          floorMs: Math.ceil(run.requests / parallel) * run.latency,
          budget: budget && budget + run.unavoidable,
          storeMb: statSync(storePath(home)).size / 2 ** 20,
        });
      }
    }
  }
  printTable('Sync', rows.map(cells));

  const cases = (some: Row[], value: (row: Row) => number): [string, number][] =>
    some.map((row) => [row.name, value(row)]);
  const unchanged = rows.filter(({ kind }) => kind !== 'first');
  const delayed = rows.filter(({ latency }) => latency > 0);
  const budgeted = rows.filter(({ budget }) => budget !== undefined);
  judgeWorst('Sync, network time ÷ floor', cases(delayed, overFloor), '×', 1.3);
  judgeWorst(
    'Sync of nothing new, requests ÷ budget',
    cases(budgeted, ({ requests, budget = 0 }) => requests / budget),
    '×',
    1,
  );
  const needless = unchanged.reduce((sum, run) => sum + run.itemsRewritten + run.processes - 1, 0);
  judge('Sync of nothing new, items rewritten and readers started', needless, '', { atMost: 0 });
  judgeWorst('Memory of any sync', cases(rows, peak), 'MB', 800);
  judgeWorst('Memory of a sync of nothing new', cases(unchanged, peak), 'MB', 150);
}

const overFloor = ({ networkMs, floorMs }: Row): number => networkMs / floorMs;
const peak = ({ peakMb }: Row): number => peakMb;

function cells(row: Row): Record<string, string> {
  const ifDelayed = (text: string): string => (row.latency > 0 ? text : '');
  return {
    Sync: row.name,
    Requests: figure(row.requests),
    Budget: row.budget ? figure(row.budget) : '',
    Floor: ifDelayed(figure(row.floorMs / 1000, 's')),
    'Network ÷ floor': ifDelayed(figure(overFloor(row), '×')),
    'Whole command': figure(row.ms / 1000, 's'),
    'Peak memory': figure(Math.round(row.peakMb), 'MB'),
    Database: row.kind === 'no change' ? figure(row.storeMb, 'MB') : '',
  };
}

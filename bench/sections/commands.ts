import { newFolder } from '../rig/lab.ts';
import { COURSEPACK, environment, runNode, timed } from '../rig/process.ts';
import { searchText, subjectsIn } from '../rig/questions.ts';
import { figure, median, printTable } from '../rig/report.ts';
import { SIZES } from '../rig/school.ts';
import { storeOf } from '../rig/stores.ts';

const RUNS = 7;

export async function commands(): Promise<void> {
  const rows = new Map<string, Record<string, string>>();
  for (const size of SIZES) {
    const { home } = await storeOf('canvas', size);
    const [file = ''] = (await subjectsIn(home)).files;
    const queries = [
      ['today'],
      ['due'],
      ['grades'],
      ['search', searchText(4)],
      ['read', file],
      ['diff'],
      ['status'],
      ['report', '--output', newFolder()],
    ];
    const runs: [string, string[]][] = [
      ['bare Node', ['--eval', '']],
      ...queries.map((args): [string, string[]] => [args[0] ?? '', [COURSEPACK, ...args]]),
    ];
    for (const [name, args] of runs) {
      const times = [];
      for (let run = 0; run < RUNS; run++)
        times.push((await timed(() => runNode(args, environment(home)))).ms);
      rows.set(name, { Command: name, ...rows.get(name), [size]: figure(Math.round(median(times)), 'ms') });
    }
  }
  printTable('Commands, from start to exit', [...rows.values()]);
}

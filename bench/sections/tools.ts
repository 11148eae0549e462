import { copyFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '../../src/model/when.ts';
import { storePath } from '../../src/store/home.ts';
import { Assistant } from '../rig/assistant.ts';
import { newFolder, NOW } from '../rig/lab.ts';
import { COURSEPACK, environment, runNode, timed, watchMemory } from '../rig/process.ts';
import { type Question, QUESTIONS, subjectsIn } from '../rig/questions.ts';
import { figure, judge, judgeWorst, median, percentile, printTable } from '../rig/report.ts';
import { type Size, withSchool } from '../rig/school.ts';
import { ROUND_TRIP_MS, storeOf } from '../rig/stores.ts';
import { settle, signIn } from '../rig/student.ts';

const WARM_UP_TURNS = 20;
const TURNS = 200;
const PAGE_IMAGES = 5;

interface Timing {
  times: number[];
  lengths: number[];
}

/** A server on one store, and the times of its answers. */
interface Session {
  catalogue: { name: string }[];
  ask(question: Question, turn: number): Promise<void>;
  timingOf(question: Question): Timing;
  /** Gives the server's peak memory. */
  close(): Promise<number>;
}

async function openSession(home: string): Promise<Session> {
  const subjects = await subjectsIn(home);
  const memory = watchMemory(environment(home));
  const assistant = new Assistant(memory.env);
  const timings = new Map<Question, Timing>();
  function timingOf(question: Question): Timing {
    const timing = timings.get(question) ?? { times: [], lengths: [] };
    timings.set(question, timing);
    return timing;
  }
  return {
    catalogue: await assistant.greet(),
    timingOf,
    async ask(question, turn) {
      const input = question.input(turn, subjects);
      const { ms, result } = await timed(() => assistant.ask(question.tool, input));
      if (turn < WARM_UP_TURNS) return;
      timingOf(question).times.push(ms);
      timingOf(question).lengths.push(result.length);
    },
    async close() {
      await assistant.close();
      return memory.result().peakMb;
    },
  };
}

const p95 = ({ times }: Timing): number => percentile(times, 95);
const spread = (timing: Timing): string => `${figure(median(timing.times))} / ${figure(p95(timing))}`;
const isSearch = ({ tool }: Question): boolean => tool === 'search';

type Result = Record<Size, Timing> & { question: Question };

export async function tools(): Promise<void> {
  const results: Result[] = [];
  const peaks: [string, number][] = [];
  let catalogue: Session['catalogue'] = [];
  for (const source of new Set(QUESTIONS.map((each) => each.source))) {
    const [small, large] = [await storeOf(source, 'term'), await storeOf(source, 'degree')];
    const [term, degree] = [await openSession(small.home), await openSession(large.home)];
    const questions = QUESTIONS.filter((each) => each.source === source);
    // Tools and sizes take turns, so that none has the caches to itself and noise falls on all alike.
    for (let turn = 0; turn < WARM_UP_TURNS + TURNS; turn++) {
      for (const session of [term, degree]) for (const each of questions) await session.ask(each, turn);
    }
    for (const question of questions) {
      results.push({ question, term: term.timingOf(question), degree: degree.timingOf(question) });
    }
    peaks.push([`${source}, term`, await term.close()], [`${source}, degree`, await degree.close()]);
    catalogue = degree.catalogue;
  }
  const untimed = catalogue.find(
    ({ name }) => name !== 'view_page' && !QUESTIONS.some((q) => q.tool === name),
  );
  if (untimed) throw new Error(`bench/rig/questions.ts has no question for ${untimed.name}.`);

  printTable(
    'Tools over stdio, in ms (median / p95)',
    results.map(({ question, term, degree }) => ({
      Tool: question.name,
      Term: spread(term),
      Degree: spread(degree),
      Characters: figure(median(degree.lengths)),
    })),
  );
  console.log(`\nview_page, a page that is not yet cached: ${figure(await pageImageMs(), 'ms')}.`);
  judgeTools(results);
  judge('Tool catalogue', Buffer.byteLength(JSON.stringify(catalogue)) / 1000, 'KB', { atMost: 14 });
  judgeWorst('Memory of the server', peaks, 'MB', 120);
}

function judgeTools(results: Result[]): void {
  const cases = (wanted: (each: Question) => boolean, value: (each: Result) => number): [string, number][] =>
    results.filter(({ question }) => wanted(question)).map((each) => [each.question.name, value(each)]);
  const atTerm = ({ term }: Result): number => p95(term);
  const atDegree = ({ degree }: Result): number => p95(degree);

  for (const { degree } of results.filter(({ question }) => question.name === 'list_deadlines')) {
    judge('Due in 14 days, p95 at degree size', p95(degree), 'ms', { atMost: 5 });
    judge('Due in 14 days, length', median(degree.lengths), 'characters', { atMost: 3000 });
  }
  judgeWorst('Search, p95 at term size', cases(isSearch, atTerm), 'ms', 5);
  judgeWorst('Search, p95 at degree size', cases(isSearch, atDegree), 'ms', 25);
  const others = cases((each) => !isSearch(each), atDegree);
  judgeWorst('Other text tools, p95 at degree size', others, 'ms', 10);
  const growth = cases(
    ({ spansArchive }) => !spansArchive,
    ({ term, degree }) => median(degree.times) - median(term.times),
  );
  judgeWorst('Day-to-day tools, time added by 54 past courses', growth, 'ms', 1);
}

async function pageImageMs(): Promise<number> {
  const { home } = await storeOf('canvas', 'degree');
  const assistant = new Assistant(environment(home));
  await assistant.greet();
  const times = [];
  for (const ref of (await subjectsIn(home)).pdfs.slice(0, PAGE_IMAGES)) {
    times.push((await timed(() => assistant.ask('view_page', { ref }))).ms);
  }
  await assistant.close();
  return median(times);
}

/** The heaviest kind of sync: a second school's first, with its files. Its term is over, so the answers stay alike. */
export async function toolsDuringSync(): Promise<void> {
  const home = newFolder();
  copyFileSync(storePath((await storeOf('canvas', 'degree')).home), storePath(home));
  settle(home, { download: true });
  const questions = QUESTIONS.filter(({ source }) => source === 'canvas');
  const session = await openSession(home);
  let turn = 0;
  for (; turn < WARM_UP_TURNS; turn++) for (const each of questions) await session.ask(each, turn);

  await withSchool({ source: 'brightspace', size: 'term', now: NOW - 730 * DAY }, async (school) => {
    await signIn(home, school, NOW);
    await school.tell({ do: 'startCounting', latency: ROUND_TRIP_MS });
    const finished = new AbortController();
    const syncing = runNode([COURSEPACK, 'sync', school.source], environment(home));
    void syncing.finally(() => finished.abort()).catch(() => undefined);
    for (; !finished.signal.aborted; turn++) {
      for (const each of questions) {
        await session.ask(each, turn);
        await sleep(5);
      }
    }
    await syncing;
  });
  await session.close();

  const timings = questions.map((question) => ({ question, timing: session.timingOf(question) }));
  printTable(
    `Tools at degree size during a sync, ${turn - WARM_UP_TURNS} calls each, in ms (median / p95)`,
    timings.map(({ question, timing }) => ({ Tool: question.name, 'During a sync': spread(timing) })),
  );
  const others = timings.filter(({ question }) => !isSearch(question));
  const cases = others.map(({ question, timing }): [string, number] => [question.name, p95(timing)]);
  judgeWorst('Other text tools, p95 during a sync', cases, 'ms', 10);
}

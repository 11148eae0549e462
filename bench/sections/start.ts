import { Assistant } from '../rig/assistant.ts';
import { projectFile } from '../rig/lab.ts';
import { type Environment, environment } from '../rig/process.ts';
import { figure, judge, median, printTable } from '../rig/report.ts';
import { storeOf } from '../rig/stores.ts';

const STARTS = 21;

export async function start(): Promise<void> {
  const plain = environment((await storeOf('canvas', 'degree')).home);
  const settings: [string, Environment][] = [['plain', plain]];
  // Node then reads all its certificates at every start, which adds the same time to both sides.
  const { NODE_EXTRA_CA_CERTS } = process.env;
  if (NODE_EXTRA_CA_CERTS) settings.push(['with NODE_EXTRA_CA_CERTS', { ...plain, NODE_EXTRA_CA_CERTS }]);

  const rows = [];
  for (const [name, env] of settings) {
    const [bare, served]: [number[], number[]] = [[], []];
    for (let count = 0; count < STARTS; count++) {
      bare.push(await bareStart(env));
      served.push(await serverStart(env));
    }
    const ratio = median(served) / median(bare);
    judge(`Start to first answer ÷ bare Node, ${name}`, ratio, '×', { atMost: 2.7 });
    rows.push({
      Node: name,
      'Bare Node': figure(median(bare), 'ms'),
      'First answer': figure(median(served), 'ms'),
      Ratio: figure(ratio, '×'),
    });
  }
  printTable('Start', rows);
}

function bareStart(env: Environment): Promise<number> {
  return untilAnswered(env, [projectFile('bench/children/bare-node.cjs')], (node) => node.request('ping'));
}

function serverStart(env: Environment): Promise<number> {
  return untilAnswered(env, undefined, async (assistant) => {
    await assistant.greet();
    await assistant.ask('list_deadlines');
  });
}

async function untilAnswered(
  env: Environment,
  args: string[] | undefined,
  talk: (assistant: Assistant) => Promise<unknown>,
): Promise<number> {
  const startedAt = performance.now();
  const assistant = new Assistant(env, args);
  await talk(assistant);
  const ms = performance.now() - startedAt;
  await assistant.close();
  return ms;
}

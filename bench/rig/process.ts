import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import type { Instant } from '../../src/model/when.ts';
import { newFolder, NOW, projectFile } from './lab.ts';

export type Environment = NodeJS.ProcessEnv;

export const COURSEPACK = projectFile('dist/coursepack.cjs');

/** Without Node's own variables, some of which slow every start and so would flatter a ratio. */
export function environment(home = '', now: Instant = NOW): Environment {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_'));
  return {
    ...Object.fromEntries(inherited),
    COURSEPACK_HOME: home,
    COURSEPACK_NOW: new Date(now).toISOString(),
  };
}

export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; result: T }> {
  const startedAt = performance.now();
  const result = await work();
  return { ms: performance.now() - startedAt, result };
}

/** Gives what it printed, and throws unless it succeeds. */
export async function runNode(args: string[], env: Environment): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { env, maxBuffer: Infinity })).stdout;
}

export interface MemoryWatch {
  env: Environment;
  /** Once all have ended: the highest sum of the peaks of processes that ran at one time, which is an upper bound. */
  result(): { peakMb: number; processes: number };
}

const lifeSchema = z.object({ from: z.number(), to: z.number(), mb: z.number() });

export function watchMemory(env: Environment): MemoryWatch {
  const log = join(newFolder(), 'memory');
  const preload = JSON.stringify(projectFile('bench/children/peak-memory.cjs'));
  return {
    env: { ...env, BENCH_MEMORY_LOG: log, NODE_OPTIONS: `--require ${preload}` },
    result() {
      const lines = readFileSync(log, 'utf8').trim().split('\n');
      const lives = lines.map((line) => lifeSchema.parse(JSON.parse(line)));
      const inUseAt = (at: number): number =>
        lives.reduce((sum, { from, to, mb }) => sum + (from <= at && at <= to ? mb : 0), 0);
      return { peakMb: Math.max(...lives.map(({ from }) => inUseAt(from))), processes: lives.length };
    },
  };
}

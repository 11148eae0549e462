import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../model/package-file.ts';
import { LIMITS, MB } from '../limits.ts';
import { failure, failureOf, type Failure } from '../reading.ts';
import type { Job, Order, Outcome, Sandbox } from './job.ts';

const WATCH_MS = 25;

export const OUT_OF_MEMORY = failure('too-large', 'The file needs more memory than one file is allowed.');
export const STOPPED = failure('unavailable', 'Reading was stopped before it finished.');

interface Thread {
  worker: Worker;
  scratch: string;
  /** The memory in use that is not this thread's. */
  otherBytes: number;
  /** The program that it is waiting for. */
  pid?: number;
}

function start(otherBytes: number): Thread {
  const file = packageFile('dist/reader.worker.js');
  const scratch = mkdtempSync(join(tmpdir(), 'coursepack-'));
  // Parsers print warnings, which must not reach a terminal or the MCP server's stdout.
  const worker = new Worker(file, {
    execArgv: [],
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.memoryMb, maxYoungGenerationSizeMb: 48 },
  });
  worker.stdout.resume();
  worker.stderr.resume();
  return { worker, scratch, otherBytes };
}

function endProgram(pid: number): void {
  try {
    if (process.platform === 'win32')
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}

/**
 * Runs jobs in a worker thread. A heap limit misses buffers and WebAssembly, so this watches the memory of the whole
 * process: all of it if it `ownsProcess`, else its growth since the thread started.
 */
export function threadSandbox({ ownsProcess }: { ownsProcess: boolean }): Sandbox {
  let thread: Thread | undefined;
  let abandon: ((why: Failure) => void) | undefined;
  let stopping = Promise.resolve();

  function stop(why = STOPPED): Promise<void> {
    const [ending, fail] = [thread, abandon];
    if (!ending) return stopping;
    [thread, abandon] = [undefined, undefined];
    if (ending.pid) endProgram(ending.pid);
    ending.worker.removeAllListeners().on('error', () => undefined);
    // Native code cannot be interrupted, so the wait for it is bounded.
    stopping = Promise.race([ending.worker.terminate(), setTimeout(1000, 0, { ref: false })])
      .then(() => rm(ending.scratch, { recursive: true, force: true, maxRetries: 3 }))
      .catch(() => undefined)
      .then(() => fail?.(why));
    return stopping;
  }

  function run<J extends Job>(order: Order<J>): Promise<Outcome<J>> {
    let watch: NodeJS.Timeout | undefined;
    return new Promise<Outcome<J>>((resolve) => {
      const current = (thread ??= start(ownsProcess ? 0 : process.memoryUsage.rss()));
      abandon = resolve;
      // Counted in ticks, so that a laptop's sleep does not use up the time.
      let ticksLeft = (order.seconds * 1000) / WATCH_MS;
      watch = setInterval(() => {
        if (process.memoryUsage.rss() - current.otherBytes > order.memoryMb * MB) void stop(OUT_OF_MEMORY);
        else if (--ticksLeft < 0)
          void stop(failure('timed-out', `The file took more than ${order.seconds} seconds to read.`));
      }, WATCH_MS);
      current.worker
        .removeAllListeners('message')
        .removeAllListeners('error')
        .on(
          'error',
          (error) =>
            void stop(
              'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : failureOf(error),
            ),
        )
        .on('message', ({ outcome, pid }: { outcome?: Outcome<J>; pid?: number }) => {
          current.pid = pid;
          if (outcome) resolve(outcome);
        })
        .postMessage({ ...order, scratch: current.scratch });
    })
      .catch(failureOf)
      .finally(() => clearInterval(watch));
  }

  return { run, stop: () => stop() };
}

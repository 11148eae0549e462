import { fork, type ChildProcess } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import { packageFile } from '../../model/package-file.ts';
import { failure, failureOf, type Failure } from '../reading.ts';
import type { Job, Order, Outcome, Sandbox } from './job.ts';
import { OUT_OF_MEMORY, STOPPED, threadSandbox } from './thread.ts';

/** Native code cannot be interrupted, so a child that does not stop when it should is killed after this long. */
const GRACE_MS = 3000;
/** Freed memory fragments, so a reader grows by about 50 KB with each file. */
const JOBS_PER_PROCESS = 600;
const CRASHED = failure('damaged', 'The file crashed its reader, and is probably damaged.');

/** Inside an app such as Claude Desktop the running program is not Node, so no second Node can be started. */
export const canStartNode = (): boolean =>
  !process.versions.electron &&
  ![...process.execArgv, process.env.NODE_OPTIONS].join(' ').includes('--no-addons');

/** Work in the `background` gives way to the student's other programs, the server among them. */
export const createSandbox = ({ background = false } = {}): Sandbox =>
  canStartNode() ? processSandbox(background) : threadSandbox({ ownsProcess: false });

function causeOf(code: number | null, signal: NodeJS.Signals | null): Failure {
  if (signal === 'SIGABRT' || code === 134) return OUT_OF_MEMORY;
  const wasEnded = signal
    ? ['SIGKILL', 'SIGINT', 'SIGTERM', 'SIGHUP'].includes(signal)
    : code === 0 || code === 1;
  return wasEnded ? STOPPED : CRASHED;
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // Some sandboxes forbid it, which is no reason to leave a file unread.
  }
}

/** Runs jobs in a child process, where even a crash in native code harms nothing else. */
function processSandbox(background: boolean): Sandbox {
  let child: ChildProcess | undefined;
  let jobs = 0;

  async function stop(): Promise<void> {
    const ending = child;
    child = undefined;
    if (!ending?.connected) return;
    const force = setTimeout(() => ending.kill('SIGKILL'), GRACE_MS);
    await new Promise((resolve) => ending.once('exit', resolve).disconnect());
    clearTimeout(force);
  }

  async function run<J extends Job>(order: Order<J>): Promise<Outcome<J>> {
    const outcome = await new Promise<Outcome<J>>((resolve) => {
      if (!child?.connected) {
        child = fork(packageFile('dist/reader-host.worker.js'), {
          // The cores are busy with other files, so helper threads for garbage only add work. There is plenty of it.
          execArgv: ['--single-threaded-gc', '--min-semi-space-size=8'],
          stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
          serialization: 'advanced',
        });
        if (background && child.pid) lowerPriority(child.pid);
      }
      const current = child;
      for (const event of ['message', 'error', 'exit']) current.removeAllListeners(event);
      current
        .on('message', (result: Outcome<J>) => resolve(result))
        .on('error', (error) => resolve(failureOf(error)))
        .on('exit', (code, signal) => resolve(causeOf(code, signal)))
        .send(order);
    }).catch(failureOf);
    // Only a new process gives all the memory back.
    const wasCostly = outcome.state === 'failed' && ['too-large', 'timed-out'].includes(outcome.problem);
    if (wasCostly || ++jobs % JOBS_PER_PROCESS === 0) await stop();
    return outcome;
  }

  return { run, stop };
}

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../model/package-file.ts';
import { messageOf } from '../model/user-error.ts';
import { HOUR, MINUTE } from '../model/when.ts';
import { makePrivateFolder } from '../store/home.ts';
import { tryLock } from '../store/lock.ts';
import type { Form } from './form.ts';
import type { Turn } from './turn.ts';

/** The host starts copies only to probe them, and those are gone before any work begins. */
const SETTLE = 1500;
const BETWEEN_TURNS = 5 * MINUTE;
/** Past this the worker ends, and the server goes on. */
const HEAP_MB = 512;

/** Takes turns until the signal. Of the host's several copies, the one that holds the lock does the work. */
export async function syncInBackground(home: string, form: Form, signal: AbortSignal): Promise<void> {
  let [wait, isFirst] = [SETTLE, true];
  while (await sleep(wait, true, { signal }).catch(() => false)) {
    try {
      makePrivateFolder(home);
      const lock = await tryLock(home, 'extension');
      // A copy that has just started may bring a changed form, so it keeps asking.
      wait = !lock && isFirst ? SETTLE : BETWEEN_TURNS;
      if (!lock) continue;
      await inWorker({ home, form, isFirst }, signal).finally(() => lock.release());
      isFirst = false;
    } catch (error) {
      console.error(`Coursepack could not sync: ${messageOf(error)}`);
      wait = HOUR;
    }
  }
}

/** The worker ends with its turn, which gives its memory back. A sync may be cut off at any point. */
async function inWorker(turn: Turn, signal: AbortSignal): Promise<void> {
  const worker = new Worker(packageFile('dist/turn-thread.js'), {
    // Standard output carries the protocol.
    stdout: true,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  worker.stdout.resume();
  worker.postMessage(turn);
  try {
    await once(worker, 'message', { signal });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await worker.terminate();
  }
}

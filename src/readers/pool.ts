import { availableParallelism } from 'node:os';
import type { OcrRequest, Recognition } from './images/ocr.ts';
import { findLibreOffice } from './libreoffice.ts';
import { LIMITS } from './limits.ts';
import {
  currentReaders,
  missedLibreOffice,
  readerOf,
  type Failure,
  type FileToRead,
  type Reading,
} from './reading.ts';
import type { Job, Outcome, Sandbox } from './sandbox/job.ts';
import { canStartNode, createSandbox } from './sandbox/process.ts';
import { OUT_OF_MEMORY, STOPPED } from './sandbox/thread.ts';

export interface PoolOptions {
  /** The setting `files.libreOfficePath`. */
  libreOfficePath?: string;
  /** For each file or page. */
  seconds?: number;
  /** For all workers together. */
  memoryMb?: number;
}

/** No method rejects: whatever goes wrong with a file is its result. Calls queue, so make as many as you like. */
export interface ReaderPool {
  /** A stored reading whose `reader` is not among these is worth making again. */
  currentReaders: string[];
  read(file: FileToRead): Promise<Reading>;
  /** OCR of one page. It takes seconds and runs alone. */
  recognise(request: OcrRequest): Promise<Recognition | Failure>;
  /** Ends the workers, which otherwise keep the process alive. Unfinished calls fail as 'unavailable'. */
  close(): Promise<void>;
}

interface Terms {
  alone?: boolean;
  /** In a new worker. */
  fresh?: boolean;
  libreOffice?: string;
}

/** Workers start on first use, so a pool that reads nothing costs nothing. */
export function createReaderPool(options: PoolOptions = {}): ReaderPool {
  const { seconds = LIMITS.seconds, memoryMb = LIMITS.memoryMb } = options;
  const libreOffice = findLibreOffice(options.libreOfficePath);
  // Threads share one measure of memory, which could not tell two files apart.
  const size = canStartNode() ? Math.min(2, availableParallelism()) : 1;
  const sandboxes = Array.from({ length: size }, () => createSandbox({ background: true }));
  const idle = [...sandboxes];
  const waiting: { count: number; begin: (taken: Sandbox[]) => void }[] = [];
  let isClosed = false;

  function dispatch(): void {
    while (waiting[0] && waiting[0].count <= idle.length) {
      const taken = idle.splice(0, waiting[0].count);
      waiting.shift()?.begin(taken);
    }
  }

  /** A job that runs alone has all the memory: the other workers are stopped to make room. */
  async function run<J extends Job>(
    job: J,
    { alone = false, fresh = false, libreOffice }: Terms,
  ): Promise<Outcome<J>> {
    const taken = await new Promise<Sandbox[]>((begin) => {
      waiting.push({ count: alone ? size : 1, begin });
      dispatch();
    });
    try {
      await Promise.all(taken.slice(fresh ? 0 : 1).map((sandbox) => sandbox.stop()));
      if (isClosed || !taken[0]) return STOPPED;
      return await taken[0].run({ job, libreOffice, seconds, memoryMb: alone ? memoryMb : memoryMb / size });
    } finally {
      idle.unshift(...taken);
      dispatch();
    }
  }

  /** A job that runs out of memory may have paid for an earlier one, or had only a share, so it gets a second try. */
  async function runFairly<J extends Job>(job: J, terms: Terms): Promise<Outcome<J>> {
    const outcome = await run(job, terms);
    const ranOut = outcome.state === 'failed' && outcome.reason === OUT_OF_MEMORY.reason;
    return ranOut ? run(job, { ...terms, alone: true, fresh: true }) : outcome;
  }

  async function read(file: FileToRead, terms: Terms): Promise<Reading> {
    return {
      format: 'unknown',
      reader: readerOf('unknown'),
      ...(await runFairly({ task: 'read', file }, terms)),
    };
  }

  return {
    currentReaders: currentReaders({ hasLibreOffice: libreOffice !== undefined }),
    read: async (file) => {
      const reading = await read(file, {});
      // LibreOffice takes as much memory as a worker, so a file that turns out to need it is read again, alone.
      return libreOffice && missedLibreOffice(reading) ? read(file, { alone: true, libreOffice }) : reading;
    },
    recognise: (request) => runFairly({ task: 'recognise', ...request }, { alone: true, libreOffice }),
    close: async () => {
      isClosed = true;
      await Promise.all(sandboxes.map((sandbox) => sandbox.stop()));
    },
  };
}

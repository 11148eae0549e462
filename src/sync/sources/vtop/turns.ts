import PQueue from 'p-queue';
import type { Scope } from '../../../model/listing.ts';
import { SourceError, stopsAccount } from '../../source-error.ts';
import type { ScopeReader } from '../../source.ts';

/** Gives the session to one reader at a time, although the engine starts them all together. */
export interface Turns {
  /** In the order given, but first those that the last sign-in did not last for. */
  inOrder(readers: ScopeReader[]): ScopeReader[];
  first<T>(work: () => Promise<T>): Promise<T>;
  last<T>(work: () => Promise<T>): Promise<T>;
}

const WAITING = 'waiting scopes';

const idOf = ({ resource, course = '', part = '' }: Scope): string => `${resource}/${course}/${part}`;

export function takeTurns(memory: Map<string, string>): Turns {
  const queue = new PQueue({ concurrency: 1 });

  function inOrder(readers: ScopeReader[]): ScopeReader[] {
    const declared = readers.map(idOf);
    // The line is kept from run to run, so that even the shortest sign-ins reach every scope in the end.
    const waiting = new Set(
      memory
        .get(WAITING)
        ?.split('\n')
        .filter((id) => declared.includes(id)),
    );
    const order = [...waiting, ...declared];
    const save = (): unknown => memory.set(WAITING, [...waiting].join('\n'));

    async function serve(reader: ScopeReader): ReturnType<ScopeReader['read']> {
      let missed = false;
      try {
        return await reader.read();
      } catch (error) {
        missed =
          error instanceof SourceError && (stopsAccount(error.problem) || error.code === 'interrupted');
        throw error;
      } finally {
        if (!missed) waiting.delete(idOf(reader));
        save();
      }
    }

    return readers.map((reader) => ({
      ...reader,
      read() {
        waiting.add(idOf(reader));
        save();
        // Holds the first turn back until all the scopes started with this one are in line.
        queue.pause();
        setImmediate(() => queue.start());
        return queue.add(() => serve(reader), { priority: -order.indexOf(idOf(reader)) });
      },
    }));
  }

  return {
    inOrder,
    first: (work) => queue.add(work, { priority: 1 }),
    last: (work) => queue.add(work, { priority: -Number.MAX_SAFE_INTEGER }),
  };
}

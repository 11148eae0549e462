import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { UserError } from '../../model/user-error.ts';

/** An absolute path from one as people type it, in a shell that may have left the `~` alone. */
export function typedPath(typed: string, base = '.'): string {
  return resolve(base, typed.replace(/^~(?=$|[/\\])/, homedir()));
}

/** Names the student's own path in a fault of the file system, which would otherwise be blamed on the store. */
export async function writingTo<T>(path: string, write: () => T | Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UserError(
      `${path} could not be written (${error.message.split(',')[0]}). Choose another place.`,
    );
  }
}

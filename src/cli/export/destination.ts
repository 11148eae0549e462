import { UserError } from '../../model/user-error.ts';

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

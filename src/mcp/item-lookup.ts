import { parseRef } from '../model/ref.ts';
import { UsageError } from '../model/user-error.ts';
import { itemById, type StoredItem } from '../store/items.ts';
import type { Context } from './context.ts';
import { quoted } from './text/quoting.ts';

export async function findItem({ db }: Pick<Context, 'db'>, written: string): Promise<StoredItem> {
  const ref = parseRef(written);
  if (ref?.type === 'course') {
    throw new UsageError(
      `${quoted(written)} is a course. get_outline lists what it holds, its syllabus included.`,
    );
  }
  const stored = ref && (await itemById(db, ref.id));
  if (stored) return stored;
  throw new UsageError(
    `There is no item ${quoted(written)}. A ref looks like i42; search and the lists give them.`,
  );
}

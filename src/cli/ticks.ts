import { findItem } from '../mcp/item-lookup.ts';
import { quoted } from '../mcp/text/quoting.ts';
import { deadlineOf, isWork } from '../model/deadline.ts';
import { itemRef } from '../model/ref.ts';
import { UsageError } from '../model/user-error.ts';
import { findHome } from '../store/home.ts';
import { type StoredItem, updateItem } from '../store/items.ts';
import { openForWriting } from '../store/open.ts';
import type { Db } from '../store/tables.ts';
import { printLines } from './output.ts';

type Tick = NonNullable<StoredItem['tick']>;

const WORDS: Record<Tick, string> = { done: 'ticked off', hidden: 'hidden' };

/** Sets or clears the student's own mark on every item, or on none if any ref is wrong. */
export async function tickItems(refs: string[], tick: Tick, { undo = false }): Promise<void> {
  const db = await openForWriting(findHome());
  try {
    const lines = await db.transaction().execute(async (transaction) => {
      const said: string[] = [];
      for (const ref of refs) {
        const stored = await findItem({ db: transaction }, ref);
        said.push(await (undo ? clear : set)(transaction, stored, tick));
      }
      return said;
    });
    printLines(lines);
  } finally {
    await db.destroy();
  }
}

const nameOf = ({ id, title }: StoredItem): string => `${quoted(title)} [${itemRef(id)}]`;

async function set(db: Db, stored: StoredItem, tick: Tick): Promise<string> {
  const { id, item } = stored;
  if (tick === 'done' && !isWork(item) && !deadlineOf(item)) {
    throw new UsageError(
      `${nameOf(stored)} is not work to do (${item.kind}). To stop being reminded of it, run \`coursepack hide ${itemRef(id)}\`.`,
    );
  }
  await updateItem(db, id, { tick });
  const isOwed = tick === 'done' && ['unsubmitted', 'draft'].includes(item.submission?.state ?? '');
  const warning = isOwed ? ' At the last sync the school had no submission, and this hands nothing in.' : '';
  return `${nameOf(stored)} is ${WORDS[tick]}, on this computer only.${warning}`;
}

async function clear(db: Db, stored: StoredItem, tick: Tick): Promise<string> {
  if (stored.tick !== tick) {
    return `${nameOf(stored)} was not ${WORDS[tick]} here${stored.tick ? `, but ${WORDS[stored.tick]}` : ''}.`;
  }
  await updateItem(db, stored.id, { tick: null });
  return `${nameOf(stored)} is no longer ${WORDS[tick]}.`;
}

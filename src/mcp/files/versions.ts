import { itemPassages } from '../../model/item-text.ts';
import type { Item } from '../../model/item.ts';
import type { Passage } from '../../model/passage.ts';
import { UsageError } from '../../model/user-error.ts';
import { dayAt, type Instant } from '../../model/when.ts';
import { type Content, contentOf } from '../../store/files/contents.ts';
import { type StoredItem, type Version, versionsOf } from '../../store/items.ts';
import type { Context } from '../context.ts';
import { dayText, instantText, type Viewpoint } from '../text/dates.ts';

/** One version of an item, with its file if it has one. */
export interface Edition extends Version {
  content?: Content;
  isNewest: boolean;
}

export async function editionOf(
  stored: StoredItem,
  number: number | undefined,
  { db }: Context,
): Promise<Edition> {
  const isNewest = number === undefined || number === stored.version;
  const found = isNewest ? stored : (await versionsOf(db, stored)).find(({ version }) => version === number);
  if (!found) throw new UsageError(`There is no version ${number}. The newest is ${stored.version}.`);
  const { version, version_at, sha256, item } = found;
  return {
    version,
    version_at,
    sha256,
    item,
    isNewest,
    content: sha256 ? await contentOf(db, sha256) : undefined,
  };
}

/** An item's prose, without the facts that head it. */
export const ownPassages = ({ kind, title, body, sections }: Item): Passage[] =>
  itemPassages({ kind, title, body, sections });

/** A note is dated by the student, often with no time. */
export function versionDate({ kind }: Pick<Item, 'kind'>, at: Instant, view: Viewpoint): string {
  return kind === 'note' ? dayText(dayAt(at, view.zone), view) : instantText(at, view);
}

export function snapshotLine(item: Pick<Item, 'kind'>, at: Instant, view: Viewpoint): string | false {
  const date = versionDate(item, at, view);
  return (
    item.kind === 'note' && `Snapshot of the student's own file, as of ${date}. Later edits are not in it.`
  );
}

import { unzipSync, type Unzipped } from 'fflate';
import { LIMITS, MB } from './limits.ts';
import { Unreadable } from './reading.ts';

export interface Entry {
  name: string;
  /** As declared. Unpacking never yields more. */
  size: number;
}

/** The files in a zip, without unpacking any. */
export function entriesOf(zip: Uint8Array): Entry[] {
  const entries: Entry[] = [];
  unzipSync(zip, {
    filter: ({ name, size, originalSize, compression }) => {
      if (entries.push({ name, size: compression === 0 ? size : originalSize }) <= LIMITS.zipEntries)
        return false;
      throw new Unreadable('too-large', `The archive holds more than ${LIMITS.zipEntries} files.`);
    },
  });
  return entries.filter(({ name }) => !name.endsWith('/'));
}

export function unpack(zip: Uint8Array, isWanted: (name: string) => boolean): Unzipped {
  const size = entriesOf(zip).reduce((sum, entry) => sum + (isWanted(entry.name) ? entry.size : 0), 0);
  if (size > LIMITS.unpackedBytes) {
    throw new Unreadable('too-large', `The file unpacks to more than ${LIMITS.unpackedBytes / MB} MB.`);
  }
  return unzipSync(zip, { filter: ({ name }) => !name.endsWith('/') && isWanted(name) });
}

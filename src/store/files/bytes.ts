import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { makePrivateFolder } from '../home.ts';

/** Bytes that have arrived whole, and wait to be kept or dropped. */
export interface Arrival {
  sha256: string;
  size: number;
  path: string;
}

const SHA256 = /^[0-9a-f]{64}$/;

const filesFolder = (home: string): string => join(home, 'files');
const incomingFolder = (home: string): string => join(filesFolder(home), 'incoming');

export const bytesPath = (home: string, sha256: string): string => join(filesFolder(home), sha256);

/** Holds only what can be made again, so it may be deleted at any time. */
export const cacheFolder = (home: string): string => join(home, 'cache');

export function hasBytes(home: string, { sha256, size }: Pick<Arrival, 'sha256' | 'size'>): boolean {
  return statSync(bytesPath(home, sha256), { throwIfNoEntry: false })?.size === size;
}

/** Streams to disk while hashing. A stream that fails leaves nothing behind. */
export async function receiveBytes(home: string, source: AsyncIterable<Uint8Array>): Promise<Arrival> {
  const path = join(incomingFolder(home), randomUUID());
  makePrivateFolder(dirname(path));
  const hash = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const chunk of source) {
      hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  const file = createWriteStream(path, { mode: 0o600 });
  try {
    await pipeline(measured, file);
    return { sha256: hash.digest('hex'), size, path };
  } catch (error) {
    // The file may still be opening, and would then appear after its removal.
    if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
    rmSync(path, { force: true });
    throw error;
  }
}

export function keepBytes(home: string, arrival: Arrival): void {
  // Windows refuses to replace a file that a reader has open.
  if (!hasBytes(home, arrival)) renameSync(arrival.path, bytesPath(home, arrival.sha256));
}

export function dropArrival({ path }: Arrival): void {
  rmSync(path, { force: true });
}

export function deleteBytes(home: string, sha256: string): void {
  rmSync(bytesPath(home, sha256), { force: true });
}

/** Clears away the halves of downloads that a killed sync left. The caller holds the lock. */
export function clearIncoming(home: string): void {
  rmSync(incomingFolder(home), { recursive: true, force: true });
}

/** Deletes all bytes but these, and everything made from any of them. The caller holds the lock. */
export function sweepBytes(home: string, keep: Set<string>): void {
  const names = existsSync(filesFolder(home)) ? readdirSync(filesFolder(home)) : [];
  for (const name of names) if (SHA256.test(name) && !keep.has(name)) deleteBytes(home, name);
  clearIncoming(home);
  rmSync(cacheFolder(home), { recursive: true, force: true });
}

import { createHash } from 'node:crypto';
import { constants, createReadStream, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { copyFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import * as z from 'zod';
import { UserError } from '../../model/user-error.ts';
import { writePrivateFile } from '../../store/home.ts';
import { safeName, withSuffix } from './file-tree.ts';

/** A stored file, and where in the folder it belongs. */
export interface Copy {
  path: string;
  source: string;
  sha256: string;
}

export interface Mirrored {
  written: number;
  unchanged: number;
  /** The student's own edits that were in the way, and where the stored file went instead. */
  edited: { path: string; beside: string }[];
}

const RECORD = '.coursepack-export.json';

/** The hash of what was last written at each path. Only a file that still has it may be replaced. */
const recordSchema = z.record(
  z.string().refine((path) => path.split('/').every((name) => name === safeName(name, 255))),
  z.string(),
);

/** Makes the folder hold these copies, and never loses a byte that the student wrote. */
export async function mirror(folder: string, copies: Copy[]): Promise<Mirrored> {
  mkdirSync(folder, { recursive: true });
  const record = readRecord(folder);
  const result: Mirrored = { written: 0, unchanged: 0, edited: [] };
  const placed = new Set<string>();

  async function place(path: string, { source, sha256 }: Copy): Promise<'written' | 'unchanged' | undefined> {
    const target = join(folder, path);
    const isThere = lstatSync(target, { throwIfNoEntry: false }) !== undefined;
    // A file with nothing new to get is not even opened, so a repeated export is quick.
    const found = !isThere ? undefined : record.get(path) === sha256 ? sha256 : await hashOf(target);
    if (isThere && found !== sha256 && found !== record.get(path)) return undefined;
    if (found !== sha256) await copy(source, target);
    record.set(path, sha256);
    placed.add(path.toLowerCase());
    return found === sha256 ? 'unchanged' : 'written';
  }

  try {
    for (const each of copies) {
      let path = each.path;
      let outcome;
      while (!(outcome = await place(path, each))) path = withSuffix(path, 'new');
      result[outcome]++;
      if (path !== each.path && outcome === 'written') result.edited.push({ path: each.path, beside: path });
    }
    // A file that was renamed or moved at the school now has its copy elsewhere.
    const exported = new Set(copies.map(({ sha256 }) => sha256));
    for (const [path, sha256] of record) {
      if (placed.has(path.toLowerCase()) || !exported.has(sha256)) continue;
      if ((await hashOf(join(folder, path))) === sha256) rmSync(join(folder, path));
      record.delete(path);
    }
  } finally {
    writePrivateFile(join(folder, RECORD), JSON.stringify(Object.fromEntries(record), null, 1));
  }
  return result;
}

function readRecord(folder: string): Map<string, string> {
  const path = join(folder, RECORD);
  try {
    return new Map(
      existsSync(path) ? Object.entries(recordSchema.parse(JSON.parse(readFileSync(path, 'utf8')))) : [],
    );
  } catch {
    throw new UserError(`${path} is damaged. Delete it and export again: no file of yours will be replaced.`);
  }
}

/** Empty for anything but a plain file. */
async function hashOf(path: string): Promise<string> {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return '';
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Never a link, through which an edit would reach the store, and never half a file. */
async function copy(source: string, target: string): Promise<void> {
  const draft = join(dirname(target), `.coursepack-${process.pid}.tmp`);
  mkdirSync(dirname(target), { recursive: true });
  try {
    await copyFile(source, draft, constants.COPYFILE_FICLONE);
    await rename(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

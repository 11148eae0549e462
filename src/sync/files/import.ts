import { accessSync, constants, createReadStream, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { MB } from '../../model/file.ts';
import type { Item } from '../../model/item.ts';
import { pastedPath, readingsOf } from '../../model/typed-path.ts';
import { UsageError } from '../../model/user-error.ts';
import type { Instant } from '../../model/when.ts';
import { NOTES_ACCOUNT } from '../../store/accounts.ts';
import { type Arrival, dropArrival, receiveBytes } from '../../store/files/bytes.ts';
import { contentOf, dropSuperseded, hasRoom, keepContent } from '../../store/files/contents.ts';
import { addVersion, allNotes, openNotesAccount } from '../../store/files/notes.ts';
import { insertItem, itemByKey, updateItem, versionsOf } from '../../store/items.ts';
import { compactIndex } from '../../store/search/passages.ts';
import type { Db } from '../../store/tables.ts';
import type { Workspace } from '../run.ts';
import { Library } from './library.ts';
import { capReached, limitPassed } from './rules.ts';

export interface ImportOptions {
  title?: string;
  asOf?: Instant;
  courseId?: number;
}

/** A file on the student's disk. */
export interface OwnFile {
  path: string;
  /** Its name, after its folders where a whole folder was given. */
  title: string;
}

export type Imported = OwnFile & {
  /** Why it was skipped, or why it has no text. */
  reason?: string;
} & (
    | { state: 'skipped' }
    | { state: 'added' | 'updated' | 'unchanged'; id: number; version: number; sha256: string }
  );

const CLUTTER = /^(?:\.|~\$|node_modules$|__pycache__$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/;
const MOST_FILES = 5000;

/** The files at these paths, taken as people type, paste or drag them. */
export function findOwnFiles(written: string[], home: string): OwnFile[] {
  const store = statSync(home, { throwIfNoEntry: false }) ? realpathSync(home) : home;
  const files: OwnFile[] = [];
  function gather(path: string, title: string): void {
    if (`${path}${sep}`.startsWith(`${store}${sep}`)) return;
    if (statSync(path).isFile()) files.push({ path, title });
    else if (statSync(path).isDirectory()) {
      // Links are left alone, as they may lead out of the folder or round in a circle.
      const entries = readdirSync(path, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
      for (const name of entries.map((entry) => entry.name).sort())
        if (!CLUTTER.test(name)) gather(join(path, name), `${title}/${name}`);
    }
    if (files.length > MOST_FILES)
      throw new UsageError(`That is over ${MOST_FILES} files. Import a smaller folder at a time.`);
  }
  for (const path of written.map(existingPath)) gather(realpathSync(path), basename(path).normalize());
  if (files.length === 0) throw new UsageError('There is no file to import there.');
  return files;
}

function existingPath(written: string): string {
  const path = readingsOf(written).find((each) => statSync(each, { throwIfNoEntry: false }));
  if (path) return resolve(path);
  throw new UsageError(
    `There is no file or folder at ${resolve(pastedPath(written))}. Nothing was imported.`,
  );
}

/** Stores the files as notes and reads them. The caller holds the lock. */
export async function importFiles(
  workspace: Workspace,
  files: OwnFile[],
  options: ImportOptions,
): Promise<Imported[]> {
  const { db, now } = workspace;
  const library = new Library(workspace);
  const results: Imported[] = [];
  try {
    await openNotesAccount(db, now);
    for (const file of files) {
      const result = await importFile(workspace, { ...file, title: options.title ?? file.title }, options);
      if (result.state !== 'skipped') library.read(result.sha256);
      results.push(result);
    }
    await library.readAll();
    await library.recogniseScans();
    await compactIndex(db);
  } finally {
    await library.close();
  }
  for (const result of results) {
    const content = result.state === 'skipped' ? undefined : await contentOf(db, result.sha256);
    if (content)
      result.reason = content.reader ? (content.reason ?? undefined) : 'No reader could be started.';
  }
  return results;
}

async function importFile(workspace: Workspace, file: OwnFile, options: ImportOptions): Promise<Imported> {
  const { db, home, settings, now } = workspace;
  const [name, cap] = [basename(file.path), settings.files.maxTotalMb * MB];
  const reason =
    limitPassed({ name, size: statSync(file.path).size }, settings.files) ?? obstacleTo(file.path);
  if (reason) return { ...file, state: 'skipped', reason };
  const arrival = await receiveBytes(home, createReadStream(file.path));
  try {
    return await db.transaction().execute(async (transaction): Promise<Imported> => {
      const isHeld = (await contentOf(transaction, arrival.sha256))?.kept === 1;
      if (!isHeld && !(await hasRoom(transaction, arrival.size, cap)))
        return { ...file, state: 'skipped', reason: capReached(settings) };
      await keepContent(transaction, home, arrival, { name, now });
      return {
        ...file,
        sha256: arrival.sha256,
        ...(await recordNote(transaction, file, arrival, options, now)),
      };
    });
  } finally {
    dropArrival(arrival);
    await dropSuperseded(db, home, cap);
  }
}

function obstacleTo(path: string): string | undefined {
  try {
    accessSync(path, constants.R_OK);
    return undefined;
  } catch {
    return 'You may not read this file.';
  }
}

/** A note is known by the title that the student gave it, and otherwise by where its file lies. */
async function recordNote(
  db: Db,
  { path, title }: OwnFile,
  { sha256, size }: Arrival,
  options: ImportOptions,
  now: Instant,
): Promise<{ state: 'added' | 'updated' | 'unchanged'; id: number; version: number }> {
  const { asOf = now, courseId: course_id = null } = options;
  const key = options.title === undefined ? `path:${path}` : `title:${course_id}:${title}`;
  const item: Item = { kind: 'note', title, file: { name: basename(path), size } };
  const stored = await itemByKey(db, NOTES_ACCOUNT, key);
  if (!stored) {
    const twin = (await allNotes(db, { sha256 })).find((note) => note.course_id === course_id);
    if (twin && options.title === undefined)
      return { state: 'unchanged', id: twin.id, version: twin.version };
    const fields = {
      account_id: NOTES_ACCOUNT,
      course_id,
      key,
      sha256,
      first_seen_at: now,
      version_at: asOf,
    };
    return { state: 'added', id: await insertItem(db, fields, item), version: 1 };
  }
  const { id } = stored;
  if (course_id !== null) await updateItem(db, id, { course_id });
  const versions = await versionsOf(db, stored);
  const standing = versions.findLast(({ version_at }) => version_at <= asOf) ?? versions[0];
  if (standing?.sha256 === sha256) return { state: 'unchanged', id, version: standing.version };
  return { state: 'updated', id, version: await addVersion(db, stored, { version_at: asOf, sha256, item }) };
}

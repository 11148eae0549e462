import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { count } from '../../mcp/text/words.ts';
import { typedPath } from '../../model/typed-path.ts';
import { allAccounts, NOTES_ACCOUNT } from '../../store/accounts.ts';
import { allCourses } from '../../store/courses.ts';
import { bytesPath } from '../../store/files/bytes.ts';
import { servedNames } from '../../store/files/downloads.ts';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import type { Workspace } from '../../sync/run.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';
import { inOwnWorkspace } from '../workspace.ts';
import { writingTo } from './destination.ts';
import { fileTree, TREE_KINDS } from './file-tree.ts';
import { mirror, type Mirrored } from './mirror.ts';

export interface FilesExport extends Mirrored {
  folder: string;
  /** Listed files whose bytes the store does not have. */
  missing: number;
}

export function defineFilesExport(command: Command): void {
  described(command, 'Copy your course files into a folder tree', 'export files ~/Documents/Courses')
    .argument('<folder>', 'made if it is not there')
    .option('--json', 'print JSON')
    .action(async (folder: string, { json }: { json?: true }) => {
      const result = await inOwnWorkspace((workspace) => exportFiles(workspace, folder));
      if (json) printJson(result);
      else printLines(summaryLines(result));
    });
}

/** Writes the course, module and file tree. It can be repeated, and leaves alone what the student has edited. */
export async function exportFiles(
  { db, home }: Pick<Workspace, 'db' | 'home'>,
  written: string,
): Promise<FilesExport> {
  const folder = typedPath(written);
  const courses = await allCourses(db);
  const selection = {
    courseIds: courses.map(({ id }) => id),
    accountIds: [NOTES_ACCOUNT, ...(await allAccounts(db)).map(({ id }) => id)],
  };
  const entries = await entriesOfKinds(db, selection, TREE_KINDS, { withGone: true });
  const copies = [...fileTree(entries, courses, await servedNames(db))].flatMap(([{ sha256 }, path]) =>
    sha256 && existsSync(bytesPath(home, sha256)) ? { path, sha256, source: bytesPath(home, sha256) } : [],
  );
  const listed = entries.filter(
    ({ item, sha256, gone_at }) => sha256 ?? (item.kind === 'file' && gone_at === null),
  );
  const mirrored = await writingTo(folder, () => mirror(folder, copies));
  return { folder, ...mirrored, missing: listed.length - copies.length };
}

function summaryLines({ folder, written, unchanged, edited, missing }: FilesExport): string[] {
  return [
    `Wrote ${count(written, 'file')} to ${folder}${unchanged > 0 ? `; ${unchanged} had nothing new` : ''}.`,
    ...edited.map(({ path, beside }) => `Kept your ${path}. The stored file is ${beside}.`),
    ...(missing > 0
      ? [`Left out ${count(missing, 'file')} locked or not downloaded. \`coursepack status\` says why.`]
      : []),
  ];
}

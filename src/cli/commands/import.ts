import { type Command, Option } from 'commander';
import { findCourse } from '../../mcp/course-match.ts';
import { versionDate } from '../../mcp/files/versions.ts';
import { parseMoment } from '../../mcp/parameters.ts';
import { oneLine, plainOrQuoted, quoted } from '../../mcp/text/quoting.ts';
import { count, joined } from '../../mcp/text/words.ts';
import { sizeText } from '../../model/file.ts';
import { itemRef, parseRef } from '../../model/ref.ts';
import { UsageError } from '../../model/user-error.ts';
import { allCourses } from '../../store/courses.ts';
import { eraseItems } from '../../store/files/erasure.ts';
import { allNotes } from '../../store/files/notes.ts';
import { findHome } from '../../store/home.ts';
import { exclusively } from '../../sync/engine.ts';
import { findOwnFiles, type Imported, importFiles } from '../../sync/files/import.ts';
import type { Workspace } from '../../sync/run.ts';
import { EXIT } from '../exit-codes.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';
import { inOwnWorkspace } from '../workspace.ts';

interface Options {
  title?: string;
  asOf?: string;
  course?: string;
  list?: true;
  remove?: string[];
  json?: true;
}

export function define(command: Command): void {
  const forImports = ['title', 'asOf', 'course'];
  described(
    command,
    'Add your own notes, to search and read with the rest',
    'import ~/notes/thermo --course PHY2010',
    'import draft.docx --title "Essay draft" --as-of 2027-02-01',
    'import --remove i42',
  )
    .argument('[paths...]', 'files or folders')
    .option('--title <title>', 'for one file; the same title again makes a new version')
    .option('--as-of <date>', 'the date of this snapshot; today by default')
    .option('--course <course>', 'a ref, code or name')
    .addOption(new Option('--list', 'list the imported notes').conflicts([...forImports, 'remove']))
    .addOption(new Option('--remove <refs...>', 'erase notes, with all their versions').conflicts(forImports))
    .option('--json', 'print JSON')
    .action((paths: string[], options: Options) => {
      const { list, remove } = options;
      if (paths.length > 0 === Boolean(list ?? remove))
        throw new UsageError('Give either files to import, --list or --remove.');
      if (remove) return inOwnWorkspace((workspace) => removeNotes(workspace, remove, options));
      return list ? inOwnWorkspace((workspace) => listNotes(workspace, options)) : addNotes(paths, options);
    });
}

async function addNotes(paths: string[], { title, asOf, course, json }: Options): Promise<void> {
  const files = findOwnFiles(paths, findHome());
  if (title !== undefined && (files.length > 1 || !title.trim()))
    throw new UsageError('--title takes a title for one file. Import several files without it.');
  async function add(workspace: Workspace): Promise<Imported[]> {
    const options = {
      title: title?.trim(),
      asOf: asOf === undefined ? undefined : parseMoment(asOf, workspace, '--as-of'),
      courseId:
        course === undefined ? undefined : (await findCourse(await allCourses(workspace.db), course)).id,
    };
    if ((options.asOf ?? 0) > workspace.now)
      throw new UsageError('--as-of lies in the future. Give a past date.');
    return exclusively(workspace.home, () => importFiles(workspace, files, options));
  }
  const results = await inOwnWorkspace(add, { create: true });
  if (json) printJson({ files: results.map((each) => ({ ...each, ref: refOf(each), id: undefined })) });
  else printLines(results.map(resultLine));
  if (results.some(({ reason }) => reason)) process.exitCode = EXIT.partial;
}

const refOf = (result: Imported): string | undefined => ('id' in result ? itemRef(result.id) : undefined);

function resultLine(result: Imported): string {
  const title = quoted(result.title);
  const reason = result.reason && oneLine(result.reason);
  if (result.state === 'skipped') return `Skipped ${title}. ${reason}`;
  const ref = `[${itemRef(result.id)}]`;
  const done = {
    added: `Imported ${title} ${ref}.`,
    updated: `Imported ${title} ${ref} as version ${result.version}.`,
    unchanged: `Already stored: ${title}, as ${ref}.`,
  }[result.state];
  return joined([done, reason && `It cannot be searched. ${reason}`], ' ');
}

async function listNotes(workspace: Workspace, { json }: Options): Promise<void> {
  const courses = await allCourses(workspace.db);
  const notes = (await allNotes(workspace.db)).map(({ id, title, course_id, version, version_at, size }) => {
    const info = courses.find((course) => course.id === course_id)?.info;
    return {
      ref: itemRef(id),
      title,
      course: info?.code ?? info?.name,
      versions: version,
      at: version_at,
      size,
    };
  });
  const lines = notes.map(({ ref, title, course, versions, at, size }) =>
    joined([
      `- ${quoted(title)} [${ref}]`,
      course && plainOrQuoted(course),
      `snapshot as of ${versionDate({ kind: 'note' }, at, workspace)}`,
      versions > 1 && count(versions, 'version'),
      sizeText(size),
    ]),
  );
  if (json) printJson({ notes });
  else printLines(lines.length > 0 ? lines : ['No notes have been imported.']);
}

async function removeNotes({ db, home }: Workspace, refs: string[], { json }: Options): Promise<void> {
  const notes = await allNotes(db);
  const chosen = refs.map((written) => {
    const ref = parseRef(written);
    const note = notes.find(({ id }) => ref?.type === 'item' && id === ref.id);
    if (note) return note;
    throw new UsageError(`${quoted(written)} is no imported note. \`coursepack import --list\` shows them.`);
  });
  const ids = chosen.map(({ id }) => id);
  await exclusively(home, () => eraseItems(db, home, ids));
  if (json) printJson({ removed: ids.map(itemRef) });
  else printLines(chosen.map(({ title }) => `Removed ${quoted(title)}. Your own file was left as it is.`));
}

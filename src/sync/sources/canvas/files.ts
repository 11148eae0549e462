import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Problem } from '../../../model/listing.ts';
import { hasCode } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import { titleOf } from './fields.ts';
import { describeFile } from './file-finder.ts';
import { linksOf } from './links.ts';
import { isOpen, type Modules } from './modules.ts';
import { ownerCourse, type FileLink } from './rich-text.ts';
import { contained, optionalList, recheck, type Run } from './run.ts';
import * as wire from './wire.ts';

interface Lead extends FileLink {
  /** What the file's module says, where it is in one. */
  open?: boolean;
}

/**
 * The Files tab is often hidden, and leaves out link-only files when it is not.
 * So a course's files are its list together with whatever its modules and texts point to.
 */
export async function readFiles(
  run: Run,
  course: string,
  modules: Promise<Modules>,
  linking: Promise<Observation[]>,
): Promise<Listing<Observation>> {
  const { files, root } = run;
  const [list, known, inModules, texts] = await Promise.all([
    readList(run, course),
    run.known({ resource: 'files', course }),
    modules,
    linking,
  ]);
  const titles = new Map(texts.map(({ key, title }) => [key, title]));
  const links = linksOf(texts, root).files.map((link) => ({
    ...link,
    text: titles.get(files.tiedKey(link.id) ?? ''),
  }));
  const listedIds = new Set(list.items.map(({ id }) => id));
  const listedKeys = new Set(list.items.map(({ id }) => files.tiedKey(id)));
  const leads = leadsOf(course, inModules, links).filter(({ id }) => {
    const key = files.tiedKey(id);
    return !listedIds.has(id) && !(key && (listedKeys.has(key) || (list.problem && known.has(key))));
  });

  // Links go first: one may name an older version, whose key the file must then take in its module and in the list.
  const followAll = (inModule: boolean): Promise<Entries<Observation>[]> =>
    Promise.all(
      leads
        .filter(({ open }) => (open !== undefined) === inModule)
        .map((lead) => contained(() => follow(run, course, lead, known))),
    );
  const followed = [...(await followAll(false)), ...(await followAll(true))];
  const listed = await Promise.all(
    list.items.map(async (file) => observe(run, course, await files.keyOfFile(course, file), file)),
  );
  const isCarried = (item: Observation): boolean => known.get(item.key) === item;
  const found = followed.flatMap(({ items }) => items);
  const newestLast = [...found.filter(isCarried), ...found.filter((item) => !isCarried(item)), ...listed];
  return listingOf(
    [...new Map(newestLast.map((item) => [item.key, item])).values()],
    [list.problem, inModules.problem, ...followed.map(({ problem }) => problem)],
  );
}

function observe(run: Run, course: string, key: ItemKey, file: wire.File): Observation {
  const item = describeFile(file, run.root, course, folderName(run, file));
  return { ...item, key, memo: { id: file.id, folder: file.folder_id ?? '' } };
}

/** A file that is not in the list. */
async function follow(
  run: Run,
  course: string,
  lead: Lead,
  known: Map<ItemKey, Observation>,
): Promise<Observation[]> {
  const { files } = run;
  const key = await files.keyOfLink(course, lead);
  const stored = known.get(key);
  const title = titleOf(stored?.title, lead.text, 'Linked file');
  const locked: Observation = { key, kind: 'file', title, locked: true, memo: stored?.memo };
  if (lead.open === false) return [locked];

  // A module tells at once when its file is overwritten, renamed or unlocked.
  const entry = lead.open ? `${lead.id} ${lead.text ?? ''}` : undefined;
  const reusable = stored && (!entry || (stored.memo?.entry === entry && !stored.locked));
  const home = ownerCourse(lead) ?? course;
  // Another course's own list is the better witness of its file.
  const origin = home === course ? 'list' : 'link';
  return recheck(run, `file ${lead.id}`, reusable ? [stored] : undefined, async () => {
    try {
      const file = await files.lookUp(course, lead);
      files.tie(file.id, key);
      const item = observe(run, home, key, file);
      return [{ ...item, origin, memo: { ...item.memo, ...(entry && { entry }) } }];
    } catch (error) {
      if (!hasCode(error, 'closed', 'not-found')) throw error;
      // Another's file opens only with the secret in its link, which an unchanged text does not bring again.
      const lacksSecret = lead.owner !== `/courses/${course}` && !files.seen(lead.id).access;
      if (error.code === 'closed') return [lacksSecret && stored ? stored : { ...locked, origin }];
      // The link would otherwise go on vouching for a deleted file.
      return [
        { key, kind: 'file', origin, title, facts: { Link: 'Broken: Canvas no longer has this file' } },
      ];
    }
  });
}

function leadsOf(course: string, modules: Modules, links: FileLink[]): Lead[] {
  const leads = new Map<string, Lead>(links.map((link) => [link.id, link]));
  for (const entry of modules.entries) {
    const { type, content_id: id, title } = entry.item;
    if (type !== 'File' || !id || leads.get(id)?.open) continue;
    leads.set(id, { id, owner: `/courses/${course}`, text: title, open: isOpen(entry) });
  }
  return [...leads.values()];
}

async function readList(run: Run, course: string): Promise<Entries<wire.File>> {
  const list = await optionalList(() => run.api.all(wire.file, 'the file list', `/courses/${course}/files`));
  const folderProblem = await learnFolders(run, course, list.items);
  return { items: list.items, problem: list.problem ?? folderProblem };
}

/** Folders are asked for only when a file turns up in one that is new. */
async function learnFolders(
  { api, memory, depth }: Run,
  course: string,
  files: wire.File[],
): Promise<Problem | undefined> {
  const ids = files.flatMap((file) => file.folder_id ?? []);
  if (!ids.some((id) => depth === 'deep' || !memory.has(`folder ${id}`))) return undefined;
  const { items, problem } = await optionalList(() =>
    api.all(wire.folder, 'the folders', `/courses/${course}/folders`),
  );
  // Every full name starts with the root folder's, "course files".
  for (const { id, full_name = '' } of items)
    memory.set(`folder ${id}`, full_name.split('/').slice(1).join('/'));
  if (problem && problem.code !== 'not-found') return problem;
  for (const id of ids) if (!memory.has(`folder ${id}`)) memory.set(`folder ${id}`, '');
  return undefined;
}

function folderName({ memory }: Run, { folder_id = '' }: wire.File): string | undefined {
  const name = memory.get(`folder ${folder_id}`);
  return name === '' ? undefined : name;
}

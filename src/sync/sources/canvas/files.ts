import type { Observation } from '../../../model/item.ts';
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
  const observe = (key: string, file: wire.File, home = course): Observation => ({
    ...describeFile(file, root, home, folderName(run, file)),
    key,
    // Another course's own list is the better witness of its file.
    origin: home === course ? 'list' : 'link',
    memo: { id: file.id, folder: file.folder_id ?? '' },
  });

  const listedIds = new Set(list.items.map(({ id }) => id));
  const listedKeys = new Set(list.items.map(({ id }) => files.tiedKey(id)));
  const leads = leadsOf(course, inModules, linksOf(texts, root).files).filter(({ id }) => {
    const key = files.tiedKey(id);
    return !listedIds.has(id) && !(key && (listedKeys.has(key) || (list.problem && known.has(key))));
  });

  async function follow(lead: Lead): Promise<Observation[]> {
    const key = await files.keyOfLink(course, lead);
    const stored = known.get(key);
    const shut: Observation = {
      key,
      kind: 'file',
      title: titleOf(stored?.title, lead.text, 'Linked file'),
      locked: true,
    };
    if (lead.open === false) return [{ ...shut, memo: stored?.memo }];
    const reusable = stored && !(lead.open && stored.locked) && (!lead.open || stored.memo?.id === lead.id);
    return recheck(run, `file ${lead.id}`, reusable ? [stored] : undefined, async () => {
      try {
        const file = await files.lookUp(course, lead);
        files.tie(file.id, key);
        return [observe(key, file, ownerCourse(lead))];
      } catch (error) {
        if (!hasCode(error, 'closed')) throw error;
        // Another's file opens only with the secret in its link, which an unchanged text does not bring again.
        const needsSecret = lead.owner !== `/courses/${course}` && !files.seen(lead.id).access;
        return [needsSecret && stored ? stored : shut];
      }
    });
  }

  // Old links go first, so that a listed file takes the key that they already know it by.
  const followed = await Promise.all(leads.map((lead) => contained(() => follow(lead))));
  const listed = await Promise.all(
    list.items.map(async (file) => observe(await files.keyOfFile(course, file), file)),
  );
  const isCarried = (item: Observation): boolean => known.get(item.key) === item;
  const found = followed.flatMap(({ items }) => items);
  const newestLast = [...found.filter(isCarried), ...found.filter((item) => !isCarried(item)), ...listed];
  return listingOf(
    [...new Map(newestLast.map((item) => [item.key, item])).values()],
    [list.problem, inModules.problem, ...followed.map(({ problem }) => problem)],
  );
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

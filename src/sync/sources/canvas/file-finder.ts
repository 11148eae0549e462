import type { Item, ItemKey, Observation } from '../../../model/item.ts';
import { once } from '../../once.ts';
import { attempt } from '../../source-error.ts';
import type { SourceContext } from '../../source.ts';
import type { Api } from './api.ts';
import { isLocked, titleOf } from './fields.ts';
import { ownerCourse, type FileLink } from './rich-text.ts';
import * as wire from './wire.ts';

/**
 * Knows which file an id stands for. Overwriting a file gives it a new id while old links keep the old one,
 * so each id is tied for good to the key of the file's first version.
 */
export interface FileFinder {
  /** The file behind a link as it is now: its successor, if it was overwritten. */
  lookUp(course: string | undefined, link: FileLink): Promise<wire.File>;
  keyOfLink(course: string | undefined, link: FileLink): Promise<ItemKey>;
  keyOfFile(course: string | undefined, file: wire.File): Promise<ItemKey>;
  /** The key that an id already has, if any. */
  tiedKey(id: string): ItemKey | undefined;
  /** Gives the id this key, unless it has one. Returns the key that it has afterwards. */
  tie(id: string, key: ItemKey): ItemKey;
  /** What this run has learned about a file, secrets included. None of it is stored. */
  seen(id: string): { file?: wire.File; access?: FileLink['access'] };
}

export function fileFinder(api: Api, context: SourceContext): FileFinder {
  const { memory } = context;
  const described = new Map<string, wire.File>();
  const accesses = new Map<string, FileLink['access']>();
  const lookUps = new Map<string, Promise<wire.File>>();

  /** A course's stored files by folder and name, which is what overwriting keeps. */
  const storedFiles = once(async (course: string | undefined) => {
    const known = course === undefined ? [] : (await context.known({ resource: 'files', course })).values();
    return new Map<string, Observation>(
      [...known].map((item) => [`${item.memo?.folder ?? ''}/${item.title}`, item]),
    );
  });

  const tiedKey = (id: string): ItemKey | undefined => memory.get(`file ${id}`);

  function tie(id: string, key: ItemKey): ItemKey {
    const lasting = tiedKey(id) ?? key;
    memory.set(`file ${id}`, lasting);
    return lasting;
  }

  async function fetchFile(course: string | undefined, link: FileLink): Promise<wire.File> {
    const chain = ownerCourse(link) ?? course;
    const file = await api.one(wire.file, 'a file', `${link.owner}/files/${link.id}`, {
      ...accesses.get(link.id),
      replacement_chain_context_type: chain && 'course',
      replacement_chain_context_id: chain,
    });
    described.set(file.id, file);
    return file;
  }

  function lookUp(course: string | undefined, link: FileLink): Promise<wire.File> {
    const file = described.get(link.id);
    const found = lookUps.get(link.id) ?? (file ? Promise.resolve(file) : fetchFile(course, link));
    lookUps.set(link.id, found);
    return found;
  }

  /** The stored file that had this one's name and place, unless it lives on under another name. */
  async function predecessorOf(course: string | undefined, file: wire.File): Promise<ItemKey | undefined> {
    const namesake = (await storedFiles(course)).get(`${file.folder_id ?? ''}/${nameOf(file)}`);
    const id = namesake?.memo?.id;
    if (course === undefined || id === undefined) return undefined;
    if (id === file.id) return namesake?.key;
    const { value } = await attempt(() => lookUp(course, { id, owner: `/courses/${course}` }));
    return value?.id === id ? undefined : namesake?.key;
  }

  async function keyOfFile(course: string | undefined, file: wire.File): Promise<ItemKey> {
    described.set(file.id, file);
    return tiedKey(file.id) ?? tie(file.id, (await predecessorOf(course, file)) ?? `file:${file.id}`);
  }

  async function keyOfLink(course: string | undefined, link: FileLink): Promise<ItemKey> {
    if (link.access) accesses.set(link.id, link.access);
    const tied = tiedKey(link.id);
    if (tied) return tied;
    // With no stored file to succeed, there is nothing to ask.
    const mayBeSuccessor = (await storedFiles(course)).size > 0;
    const file = mayBeSuccessor ? (await attempt(() => lookUp(course, link))).value : undefined;
    return tie(link.id, file ? await keyOfFile(course, file) : `file:${link.id}`);
  }

  const seen: FileFinder['seen'] = (id) => ({ file: described.get(id), access: accesses.get(id) });
  return { lookUp, keyOfLink, keyOfFile, tiedKey, tie, seen };
}

export function describeFile(
  file: wire.File,
  root: string,
  course: string | undefined,
  folder?: string,
): Item {
  const locked = isLocked(file) || file.url === '';
  return {
    kind: 'file',
    title: nameOf(file),
    url: `${root}/files/${file.id}`,
    locked,
    file: {
      name: nameOf(file),
      size: file.size,
      mediaType: file['content-type'],
      folder,
      revision: [file.id, file.size, file.modified_at].join(' '),
      handle: locked ? undefined : { id: file.id, ...(course && { course }) },
    },
  };
}

const nameOf = (file: wire.File): string => titleOf(file.display_name, file.filename);

import { extname } from 'node:path';
import { ITEM_KINDS, type ItemKind } from '../../model/item.ts';
import { courseRef, itemRef } from '../../model/ref.ts';
import type { Course } from '../../store/courses.ts';
import type { Entry } from '../../store/queries/entries.ts';

export const TREE_KINDS = ITEM_KINDS.filter(
  (kind) => !['grade-group', 'grade-total', 'attendance'].includes(kind),
);

/** Where the files of an item go that no module holds. */
const FOLDERS: Partial<Record<ItemKind, string>> = {
  file: 'Files',
  note: 'My notes',
  page: 'Pages',
  announcement: 'Announcements',
  message: 'Messages',
  discussion: 'Discussions',
  grade: 'Feedback',
  event: 'Events',
};

/** In bytes. It keeps a whole path within what Windows takes in the common case. */
const [LONGEST_FOLDER, LONGEST_NAME] = [60, 100];
const DEEPEST = 5;

/** A name that means the same, and nothing more, on Windows, macOS and Linux. */
export function safeName(text: string, longest = LONGEST_FOLDER): string {
  const plain = text
    .normalize()
    .replace(/\s*:\s+/g, ' - ')
    .replace(/[<>:"/\\|?*]/g, '_')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\p{Cs}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu, '');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(longest));
  const name = plain.slice(0, read).replace(/^[. ]+|[. ]+$/g, '');
  return /^(?:(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(?:\.|$)|$)/i.test(name)
    ? `_${name}`
    : name;
}

export function withSuffix(path: string, suffix: string): string {
  const extension = extensionOf(path);
  return `${path.slice(0, path.length - extension.length)} (${suffix})${extension}`;
}

const extensionOf = (name: string): string => /^\.[a-z\d]{1,10}$/i.exec(extname(name))?.[0] ?? '';

function safeFileName(name: string): string {
  const extension = extensionOf(name);
  return safeName(name.slice(0, name.length - extension.length), LONGEST_NAME) + extension;
}

/** A path below the export's folder for each stored file, with `/` between its parts. Older items choose first. */
export function fileTree(
  entries: Entry[],
  courses: Course[],
  servedNames: Map<number, string | undefined>,
): Map<Entry, string> {
  const courseFolders = foldersOfCourses(courses);
  const owners = ownersOf(entries);
  function foldersAbove(entry: Entry, depth = 0): string[] {
    const owner = depth < DEEPEST ? owners.get(entry) : undefined;
    if (owner) return [...foldersAbove(owner, depth + 1), owner.item.title];
    const { kind, file, title } = entry.item;
    if (kind === 'module') return [];
    const own = kind === 'note' ? title.split('/').slice(0, -1) : (file?.folder?.split('/') ?? []);
    return [FOLDERS[kind] ?? 'Coursework', ...own.filter(Boolean).slice(0, DEEPEST)];
  }

  const files = entries
    .filter(({ sha256 }) => sha256 !== null)
    .sort((a, b) => Number(a.gone_at !== null) - Number(b.gone_at !== null) || a.id - b.id)
    .map((entry) => {
      const course = courseFolders.get(entry.course_id) ?? 'No course';
      const folders = [course, ...foldersAbove(entry).map((name) => safeName(name))];
      const listed = entry.item.file?.name ?? entry.item.title;
      const served = servedNames.get(entry.id) ?? listed;
      // Where a school lists only a title, the download tells the extension.
      const extension = extensionOf(served);
      const name = listed.toLowerCase().endsWith(extension.toLowerCase()) ? listed : listed + extension;
      return { entry, folders, name: safeFileName(name) };
    });
  // Windows and macOS take two names that differ in case for one.
  const taken = new Set(
    files.flatMap(({ folders }) =>
      folders.map((_, end) =>
        folders
          .slice(0, end + 1)
          .join('/')
          .toLowerCase(),
      ),
    ),
  );
  return new Map(
    files.map(({ entry, folders, name }) => {
      let path = [...folders, name].join('/');
      while (taken.has(path.toLowerCase())) path = withSuffix(path, itemRef(entry.id));
      taken.add(path.toLowerCase());
      return [entry, path];
    }),
  );
}

function foldersOfCourses(courses: Course[]): Map<number | null, string> {
  const taken = new Set<string>();
  return new Map(
    courses.map(({ id, info: { code, name } }) => {
      const folder = safeName(!code || name.includes(code) ? name : `${code} ${name}`);
      const isTaken = taken.has(folder.toLowerCase());
      taken.add(folder.toLowerCase());
      return [id, isTaken ? `${folder} (${courseRef(id)})` : folder];
    }),
  );
}

/** The module that holds each item, or else the item that it is attached to. */
function ownersOf(entries: Entry[]): Map<Entry, Entry> {
  const byKey = new Map(entries.map((entry) => [`${entry.account_id} ${entry.key}`, entry]));
  const rank = ({ item, gone_at }: Entry): number =>
    (gone_at === null ? 0 : 2) + (item.kind === 'module' ? 0 : 1);
  const owners = new Map<Entry, Entry>();
  for (const owner of entries.toSorted((a, b) => rank(a) - rank(b))) {
    for (const key of owner.item.children ?? []) {
      const child = byKey.get(`${owner.account_id} ${key}`);
      const isHeld =
        child?.course_id === owner.course_id && (owner.item.kind === 'module' || child.item.kind === 'file');
      if (child && isHeld && !owners.has(child)) owners.set(child, owner);
    }
  }
  return owners;
}

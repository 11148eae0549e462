import { unescape } from 'node:querystring';
import type { ItemKey, Observation } from '../../../model/item.ts';
import type { Course } from './course.ts';
import type { Attachments } from './wire/fields.ts';

/** The files of an item. A linked file that is also a topic is among the `children` only. */
export interface Files {
  children: ItemKey[];
  files: Observation[];
}

export function filesOf(files: Observation[]): Files {
  return { children: files.map(({ key }) => key), files };
}

/** An item, followed by its files. */
export function withFiles(item: Observation, ...parts: Files[]): Observation[] {
  const children = [...new Set(parts.flatMap((part) => part.children))];
  return [{ ...item, children }, ...parts.flatMap(({ files }) => files)];
}

/** Files that an API route serves, at `${route}/${FileId}`. */
export function attached(course: Course, route: string, attachments: Attachments): Files {
  return filesOf(
    attachments.map(({ FileId, FileName: name, Size, FileSize }) => {
      const size = Size ?? FileSize;
      const handle = { course: course.id, route: `${route}/${FileId}` };
      const file = { name, size, revision: `${FileId}:${size ?? ''}`, handle };
      return { key: course.key('attachment', handle.route), kind: 'file', origin: 'link', title: name, file };
    }),
  );
}

export const nameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A file that lies in the course's folder and is no topic. */
export function courseFile(course: Course, path: string): Observation {
  const name = nameIn(path);
  return {
    key: course.key('file', path.split('/').slice(4).join('/')),
    kind: 'file',
    origin: 'link',
    title: name,
    url: folderUrl(course, path).href,
    file: { name, handle: { course: course.id, path } },
  };
}

/** Brightspace gives these paths raw, and a `#` or `?` in one would cut its address short. */
export function folderUrl({ root }: Course, path: string): URL {
  return new URL(`${root}/${path.replace(/^\/+/, '').split('/').map(encodeURIComponent).join('/')}`);
}

export function isCourseFolder({ id }: Course, path: string): boolean {
  return /^\/content\/enforced\/(\d+)(?:-[^/]*)?\//.exec(path)?.[1] === id;
}

/** The raw path of a file in this course's folder. A link into another course's is left as a link. */
export function coursePathIn(course: Course, url: URL): string | undefined {
  if (/%(2f|5c)/i.test(url.pathname)) return undefined;
  const path = unescape(url.pathname);
  return isCourseFolder(course, path) && nameIn(path) ? path : undefined;
}

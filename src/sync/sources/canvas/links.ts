import type { Observation } from '../../../model/item.ts';
import { titleOf } from './fields.ts';
import { describeFile } from './file-finder.ts';
import { fileLink, pageLink, type FileLink, type PageLink, type RichText } from './rich-text.ts';
import type { Run } from './run.ts';
import type * as wire from './wire.ts';

/**
 * The item, followed by the files that its texts link to or that are attached to it.
 * Its memo keeps where it links, so that the pages and files behind an unchanged item are still found.
 */
export async function withLinks(
  { files, root }: Run,
  course: string | undefined,
  item: Observation,
  texts: RichText[],
  attachments: wire.File[] = [],
): Promise<Observation[]> {
  const links = texts.flatMap((text) => text.files);
  const attached = attachments.map(async (file): Promise<Observation> => {
    const key = await files.keyOfFile(course, file);
    return { ...describeFile(file, root, course), key, origin: 'link', course: item.course };
  });
  const linked = links.map(async (link): Promise<Observation> => {
    const key = await files.keyOfLink(course, link);
    const url = `${root}${link.owner}/files/${link.id}`;
    return {
      key,
      kind: 'file',
      origin: 'link',
      course: item.course,
      title: titleOf(link.text, 'Linked file'),
      url,
    };
  });
  const children = await Promise.all([...attached, ...linked]);
  const paths = [
    ...links.map(({ owner, id }) => `${owner}/files/${id}`),
    ...texts.flatMap(({ pages }) => pages).map((page) => pagePath(page.course, page.slug)),
  ];
  return [
    {
      ...item,
      children: children.length > 0 ? [...new Set(children.map(({ key }) => key))] : undefined,
      memo: paths.length > 0 ? { ...item.memo, links: [...new Set(paths)].join(' ') } : item.memo,
    },
    ...children,
  ];
}

export function linksOf(items: Observation[], root: string): { files: FileLink[]; pages: PageLink[] } {
  const urls = items.flatMap(({ memo }) => memo?.links?.split(' ') ?? []).map((path) => new URL(path, root));
  return {
    files: urls.flatMap((url) => fileLink(url) ?? []),
    pages: urls.flatMap((url) => pageLink(url) ?? []),
  };
}

export function pagePath(course: string, slug: string): string {
  return `/courses/${course}/pages/${encodeURIComponent(slug)}`;
}

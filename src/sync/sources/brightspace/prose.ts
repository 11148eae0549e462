import type { ItemKey, Observation } from '../../../model/item.ts';
import { htmlToMarkdown, linksIn } from '../../../readers/html.ts';
import { withoutPastedSecrets } from '../../../readers/html/secrets.ts';
import { HtmlTooLargeError } from '../../../readers/html/tree.ts';
import type { Course } from './course.ts';
import { courseFile, coursePathIn, folderUrl, isCourseFolder, type Files } from './files.ts';
import { activityCodeIn, itemByCode, lookUp, quickLinkParameter } from './quick-links.ts';
import { headingFrom } from './tools.ts';
import type { Links, RichText } from './wire/fields.ts';

/** Rich text as Markdown, with the course's own files that it links to. */
export interface Prose extends Files {
  body: string;
}

/** `Text` loses the links, so it serves only where there is no HTML that can be read. */
export function markdownOf(
  { root }: Course,
  rich: RichText,
  pages = new Map<string, URL>(),
  baseUrl = root,
): string {
  const plain = (): string =>
    withoutPastedSecrets(rich?.Text ?? '')
      .replaceAll('\r\n', '\n')
      .replaceAll('\u00a0', ' ')
      .trim();
  if (!rich?.Html?.trim()) return plain();
  return (
    unlessTooLarge(() =>
      htmlToMarkdown(rich.Html ?? '', { baseUrl, rewriteUrl: (url) => pages.get(url.href) ?? url }),
    ) ??
    (plain() || 'This is too long or too deeply nested to read here. Open it in Brightspace.')
  );
}

export async function proseOf(course: Course, rich: RichText, baseUrl = course.root): Promise<Prose> {
  const pages = new Map<string, URL>();
  const children = new Set<ItemKey>();
  const files: Observation[] = [];
  for (const { url } of unlessTooLarge(() => linksIn(rich?.Html ?? '', baseUrl)) ?? []) {
    if (url.origin !== course.root) continue;
    const code = activityCodeIn(url);
    const item = code === undefined ? undefined : await itemByCode(course, code);
    const page = item === undefined ? undefined : headingFrom(course, item, '')?.url;
    if (page) pages.set(url.href, new URL(page));

    const path = await linkedPath(course, url);
    if (path === undefined) continue;
    const topic = await lookUp(course, path, async () => (await course.contents()).byPath.get(path));
    const file = courseFile(course, path);
    if (!topic && !children.has(file.key)) files.push(file);
    children.add(topic ?? file.key);
  }
  return { body: markdownOf(course, rich, pages, baseUrl), children: [...children], files };
}

/** A teacher's attached links, as a list. */
export function linkList(links: Links): RichText {
  const escaped = (text: string): string =>
    text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const items = links.flatMap(({ Href, LinkName, Title }) =>
    Href ? [`<li><a href="${escaped(Href)}">${escaped(LinkName ?? Title ?? Href)}</a></li>`] : [],
  );
  return { Text: undefined, Html: items.length > 0 ? `<ul>${items.join('')}</ul>` : undefined };
}

/** Paragraphs, or nothing where none has any text. */
export function paragraphs(...parts: (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join('\n\n') || undefined;
}

/** Where in this course's folder a link leads, if it does. */
async function linkedPath(course: Course, url: URL): Promise<string | undefined> {
  const isFile = quickLinkParameter(url, 'type')?.toLowerCase() === 'coursefile';
  const name =
    isFile && (quickLinkParameter(url, 'ou') ?? course.id) === course.id
      ? quickLinkParameter(url, 'fileid')
      : undefined;
  if (name === undefined) return coursePathIn(course, url);
  const folder = await lookUp(course, 'folder', async () => {
    const { byPath, modules } = await course.contents();
    const paths = [...byPath.keys(), ...modules.map(({ wire }) => wire.DefaultPath ?? '')];
    return paths
      .find((path) => isCourseFolder(course, path))
      ?.split('/', 4)
      .join('/');
  });
  return folder === undefined
    ? undefined
    : coursePathIn(course, folderUrl(course, `${folder}/${name.replace(/^\//, '')}`));
}

function unlessTooLarge<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof HtmlTooLargeError) return undefined;
    throw error;
  }
}

import { unescape } from 'node:querystring';
import type { FileInfo, ItemKey, Observation } from '../../../model/item.ts';
import { linksIn } from '../../../readers/html.ts';
import { SourceError } from '../../source-error.ts';
import { FILES_PATH } from './rules.ts';
import type { Service } from './service.ts';
import { markdown } from './text.ts';
import type { WireFile } from './wire/values.ts';

/**
 * Where the token can fetch the file at `address`, below the root. Plain `pluginfile.php` leads to the
 * login page, and any other address is not Moodle's to serve.
 */
export function downloadPath(root: string, address: string): string | undefined {
  const url = URL.parse(address);
  const site = new URL(`${root}/`);
  if (url?.host !== site.host || !url.pathname.startsWith(site.pathname)) return undefined;
  const match = /^(?:webservice\/)?pluginfile\.php(\/.+)?$/.exec(url.pathname.slice(site.pathname.length));
  if (match?.[1]) return FILES_PATH + match[1];
  // A server that cannot route by path takes it as a parameter.
  const file = match && url.searchParams.get('file');
  return file ? `${FILES_PATH}?${new URLSearchParams({ file }).toString()}` : undefined;
}

export function fileInfo(root: string, file: WireFile): FileInfo {
  const path = downloadPath(root, file.fileurl);
  return {
    name: file.filename,
    size: file.filesize,
    mediaType: file.mimetype || undefined,
    revision: file.timemodified?.toString(),
    handle: path === undefined ? undefined : { path },
  };
}

/** Files have no ids, and their addresses hold a revision, so a file is known by its place in its owner. */
export function attachments(root: string, owner: ItemKey, area: string, files: WireFile[]): Observation[] {
  return files
    .map((file): Observation => ({
      key: `${owner}:${area}:${file.filepath || '/'}${file.filename}`,
      kind: 'file',
      origin: 'link',
      title: file.filename,
      file: fileInfo(root, file),
    }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** For text that comes with no list of its files, such as a section's summary. */
export function linkedFiles(root: string, html: string): WireFile[] {
  if (!html.includes('pluginfile.php')) return [];
  const files = linksIn(html, `${root}/`).flatMap(({ url }) => {
    const path = downloadPath(root, url.href);
    const filename = path && unescape(path).split('/').at(-1);
    const unknown = { filepath: '/', filesize: undefined, mimetype: '', timemodified: undefined };
    return filename ? [[filename, { ...unknown, filename, fileurl: url.href }] as const] : [];
  });
  return [...new Map(files).values()];
}

/** An item with its text, followed by its files. */
export function withContent(
  root: string,
  item: Observation,
  html: string,
  files: Observation[],
): Observation[] {
  const children = [...(item.children ?? []), ...files.map(({ key }) => key)];
  return [{ ...item, body: markdown(html, item.url ?? `${root}/`), children }, ...files];
}

export function requireDownloads({ info }: Service): void {
  if (!info.downloadfiles) throw new SourceError('closed', 'The school does not let apps download files.');
}

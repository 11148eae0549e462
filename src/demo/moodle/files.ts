import type { CampusFile } from '../campus.ts';
import { html, redirect, type Incoming, type Reply } from '../loopback.ts';
import { escapeHtml } from '../markup.ts';
import { requireActivity, type Activity, type StoredFile } from './activities.ts';
import { digest, idIn, Refusal, seconds, type Site } from './site.ts';

/** Listing a course must not build the bytes of its every file each time. */
const sizes = new WeakMap<CampusFile, { of: unknown; modifiedAt: number; size: number }>();

function sizeOf(file: CampusFile): number {
  const maker: unknown = Reflect.get(file, 'bytes');
  const known = sizes.get(file);
  if (known && known.of === maker && known.modifiedAt === file.modifiedAt) return known.size;
  const size = file.bytes().length;
  sizes.set(file, { of: maker, modifiedAt: file.modifiedAt, size });
  return size;
}

export function fileUrl({ root }: Site, activity: Activity, path: string): string {
  const encoded = path.split('/').map(encodeURIComponent).join('/');
  return `${root}/webservice/pluginfile.php/${idIn('context', activity.id)}/${encoded}`;
}

export function fileEntry(
  site: Site,
  activity: Activity,
  { file, path, folder }: StoredFile,
): Record<string, unknown> {
  return {
    filename: file.name,
    filepath: folder,
    filesize: sizeOf(file),
    fileurl: fileUrl(site, activity, path),
    timemodified: seconds(file.modifiedAt),
    mimetype: file.mediaType,
    isexternalfile: false,
  };
}

export function filesIn(site: Site, activity: Activity, area: string): Record<string, unknown>[] {
  return activity.files
    .filter(({ path }) => path.includes(area))
    .map((file) => fileEntry(site, activity, file));
}

/** An old address serves the new bytes: the revision in it is only there to defeat caches. */
const withoutRevision = (path: string): string => path.replace(/\/content\/\d+\//, '/content/');

/** Serves what follows `pluginfile.php/`, once the token is known to be good. */
export function serveFile(site: Site, address: string, request: Incoming, redirects: boolean): Reply {
  const [context, ...segments] = address.split('/').map(decodeURIComponent);
  const path = withoutRevision(segments.join('/'));
  const activity = requireActivity(site, 'context', Number(context));

  const chapters = activity.extra?.type === 'book' ? activity.extra.chapters : [];
  const chapter = chapters.find((_, index) => path === `mod_book/chapter/${index + 1}/index.html`);
  if (chapter) {
    const page = `<h3>${escapeHtml(chapter.title)}</h3><div class="no-overflow">${chapter.html}</div>`;
    return html(page, 200, { 'content-disposition': 'attachment; filename="index.html"' });
  }

  const file = activity.files.find((each) => withoutRevision(each.path) === path)?.file;
  if (!file) throw new Refusal('filenotfound');
  if (redirects) return redirect(`${site.outside}/${address}`);
  const body = file.bytes();
  const headers = {
    'content-type': file.mediaType,
    // Moodle sends the name as raw UTF-8, which Node cannot. Either way only the listed name is of use.
    'content-disposition': `inline; filename="${file.name.replace(/[^ !#-[\]-~]/g, '_')}"`,
    etag: `"${digest('sha1', body)}"`,
    'last-modified': new Date(file.modifiedAt).toUTCString(),
  };
  const { 'if-none-match': etag, 'if-modified-since': since } = request.headers;
  const unchanged = etag ? etag === headers.etag : since === headers['last-modified'];
  return unchanged ? { status: 304, headers } : { headers, body };
}

import type { Download } from '../../http/types.ts';
import { attempt, SourceError } from '../../source-error.ts';
import type { FileRequest } from '../../source.ts';
import { awaitsView, type Modules } from './modules.ts';
import type { Run } from './run.ts';
import * as wire from './wire.ts';

/** Takes the storage address, which Canvas records nowhere, before the ordinary download, which counts as a view. */
export async function downloadFile<T>(
  { api, http, files }: Run,
  modulesOf: (course: string) => Promise<Modules>,
  { file: { handle, size, mediaType }, conditions }: FileRequest,
  consume: (download: Download) => Promise<T>,
): Promise<T> {
  const { id = '', course } = handle;
  const fetchFrom = (url: string, expected: number | undefined, anonymous: boolean): Promise<T> =>
    http.download({ url, anonymous, headers: { accept: '*/*', ...conditions } }, (download) =>
      consume(checked(download, expected, mediaType)),
    );

  const direct = await attempt(async () => {
    const query = files.seen(id).access;
    const { public_url } = await api.one(
      wire.publicUrl,
      "a file's address",
      `/files/${id}/public_url`,
      query,
    );
    return fetchFrom(public_url, size, true);
  });
  if (!direct.problem) return direct.value;
  const { code, cause } = direct.problem;
  if (['throttled', 'too-large', 'interrupted'].includes(code)) throw new SourceError(code, cause);

  const file = await files.lookUp(course, { id, owner: '' });
  const modules = course === undefined ? undefined : await modulesOf(course);
  const mayAwaitView = ({ entries, problem }: Modules): boolean =>
    problem !== undefined ||
    entries.some(
      ({ item }) => item.type === 'File' && [id, file.id].includes(item.content_id ?? '') && awaitsView(item),
    );
  if (modules && mayAwaitView(modules)) {
    throw new SourceError(
      'incomplete',
      'Downloading this file could mark it as viewed in its module. Open it once in Canvas, and it will be fetched.',
    );
  }
  if (!file.url) throw new SourceError('closed', 'The file is locked.');
  return fetchFrom(file.url, file.size, false);
}

/** A refused download often ends in a sign-in page with status 200, so the bytes must be as Canvas described them. */
function checked(download: Download, size: number | undefined, mediaType: string | undefined): Download {
  if (download.status === 304) return download;
  const isPage = download.headers.get('content-type')?.startsWith('text/html') ?? false;
  if (isPage && size === undefined && !mediaType?.includes('html')) {
    throw new SourceError('unrecognised', 'Canvas sent a web page in place of the file.');
  }
  async function* counted(): AsyncIterable<Uint8Array> {
    let received = 0;
    for await (const chunk of download.body) {
      received += chunk.length;
      if (size !== undefined && received > size) break;
      yield chunk;
    }
    if (size !== undefined && received !== size) {
      throw new SourceError(
        'unrecognised',
        `What Canvas sent is not the file of ${size} bytes that it listed.`,
      );
    }
  }
  return { ...download, body: counted() };
}

import contentDisposition from 'content-disposition';
import type { FileInfo } from '../../model/item.ts';
import { type Arrival, receiveBytes } from '../../store/files/bytes.ts';
import type { Served } from '../../store/files/tables.ts';
import type { Download } from '../http/types.ts';
import type { Workspace } from '../run.ts';
import { SourceError } from '../source-error.ts';
import { exclusionOf } from './rules.ts';

export type Transfer =
  | { state: 'unchanged' }
  | { state: 'excluded'; served: Served; cause: string }
  | { state: 'arrived'; served: Served; arrival: Arrival };

const PAGE_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body|script)\b/i;
/** Names of files that are never web pages. Word and Excel do save pages as .doc and .xls. */
const BINARY_NAME = /\.(?:pdf|docx|pptx?|xlsx|od[pst]|zip|png|jpe?g|gif)$/i;
const START_LENGTH = 512;

/** Ends a stream that has turned out to be larger than the settings allow. */
class Overrun extends Error {}

/** Takes a download to disk, unless the settings leave it out. Throws where what came is not the file. */
export async function receive(
  { home, settings }: Pick<Workspace, 'home' | 'settings'>,
  file: FileInfo,
  { status, headers, body }: Download,
): Promise<Transfer> {
  if (status === 304) return { state: 'unchanged' };
  if (status !== 200)
    throw new SourceError('unrecognised', `The school sent no file, but HTTP ${status} in its place.`);
  const served = servedAs(file, headers);
  const cause = exclusionOf(served, settings);
  if (cause) return { state: 'excluded', served, cause };

  let size = 0;
  let start = '';
  async function* checked(): AsyncIterable<Uint8Array> {
    for await (const chunk of body) {
      if (size < START_LENGTH) start += new TextDecoder().decode(chunk.subarray(0, START_LENGTH));
      size += chunk.length;
      const overrun = exclusionOf({ size }, settings);
      if (overrun) throw new Overrun(overrun);
      yield chunk;
    }
    if (size !== file.size) requireFile({ ...file, name: served.name }, headers, { size, start });
  }
  try {
    const arrival = await receiveBytes(home, checked());
    return { state: 'arrived', served: { ...served, size }, arrival };
  } catch (error) {
    if (error instanceof Overrun)
      return { state: 'excluded', served: { ...served, size }, cause: error.message };
    throw error;
  }
}

/** For bytes that the listed size does not vouch for. */
function requireFile(
  file: FileInfo,
  headers: Headers,
  { size, start }: { size: number; start: string },
): void {
  const isAttachment = headers.has('content-disposition');
  const isServedAsPage = /html/i.test(headers.get('content-type') ?? '') && !isAttachment;
  const mayBePage = !BINARY_NAME.test(file.name) && (!isServedAsPage || /\.x?html?$/i.test(file.name));
  if (PAGE_START.test(start) && !mayBePage)
    throw new SourceError('unrecognised', 'The school sent a web page in place of the file.');
  const isServedAsJson = /json/i.test(headers.get('content-type') ?? '') && !isAttachment;
  if (isServedAsJson && !/(?:json|\.ipynb)$/i.test(file.name) && !/json/i.test(file.mediaType ?? ''))
    throw new SourceError('unrecognised', 'The school sent a message in place of the file.');
  // A body shorter than its Content-Length has already failed. Without that header, a cut looks like an end.
  const isCut = size < (file.size ?? 0) && !headers.has('content-length');
  if (isCut || (size === 0 && (file.size !== undefined || !isAttachment)))
    throw new SourceError('incomplete', 'The download ended before the file did.');
}

function servedAs(file: FileInfo, headers: Headers): Served & { name: string } {
  const length = headers.get('content-length');
  return {
    // A school that gives no type may have listed a title, with no extension.
    name: (file.mediaType ? undefined : attachmentName(headers)) ?? file.name,
    mediaType: file.mediaType ?? headers.get('content-type') ?? undefined,
    size: length === null ? undefined : Number(length),
    etag: headers.get('etag') ?? undefined,
    lastModified: headers.get('last-modified') ?? undefined,
  };
}

function attachmentName(headers: Headers): string | undefined {
  try {
    return contentDisposition.parse(headers.get('content-disposition') ?? 'inline').parameters.filename;
  } catch {
    return undefined;
  }
}

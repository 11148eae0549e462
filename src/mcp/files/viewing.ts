import { UsageError, UserError } from '../../model/user-error.ts';
import type { Failure } from '../../readers/reading.ts';
import { bytesPath, cacheFolder, hasBytes } from '../../store/files/bytes.ts';
import type { Content } from '../../store/files/contents.ts';
import type { Context } from '../context.ts';
import { oneLine } from '../text/quoting.ts';
import { count } from '../text/words.ts';
import type { Rendering } from '../tool.ts';
import type { Excerpt } from './document.ts';
import { pagesAsked } from './sections.ts';

type Bytes = Pick<Content, 'sha256' | 'size' | 'kept'>;

interface Drawing extends Pick<Rendering, 'image'> {
  state: 'drawn';
}

/** The viewer is loaded on first use, to keep the server's start light. */
export async function drawn(
  content: Bytes,
  place: { page?: number; picture?: number },
  { home, settings }: Context,
): Promise<Drawing | Failure> {
  const { viewPage } = await import('../../readers/viewer.ts');
  const view = await viewPage({ ...located(content, home), ...place }, settings.files);
  return view.state === 'failed'
    ? view
    : { state: 'drawn', image: { data: Buffer.from(view.base64, 'base64'), mimeType: view.mimeType } };
}

/** OCR of one page, which is not stored: the server cannot write to the store. */
export async function recognised(
  content: Bytes,
  page: number,
  { home, settings }: Context,
): Promise<Excerpt> {
  const { recognisePage } = await import('../../readers/viewer.ts');
  const request = { ...located(content, home), page, languages: settings.files.ocrLanguages };
  const result = await recognisePage(request, settings.files);
  if (result.state === 'failed') throw new UserError(`OCR failed. ${oneLine(result.reason)}`);
  const { passages, doubtfulLines } = result;
  if (passages.length === 0) return { passages, remark: 'OCR found no printed text here. Try view_page.' };
  const doubts = `OCR left out ${count(doubtfulLines, 'doubtful line')}. view_page shows everything.`;
  return { passages, remark: doubtfulLines > 0 ? doubts : undefined };
}

export function pageForOcr(section: string | undefined, content: Content | undefined): number {
  if (!content) throw new UsageError('OCR needs a downloaded file, and this item has none.');
  if (section === undefined) return content.scans[0] ?? 1;
  const span = pagesAsked(section);
  if (span && span.first === span.last) return span.first;
  throw new UsageError('OCR reads one page at a time. Give a section such as "page 4".');
}

function located(content: Bytes, home: string): { path: string; cacheFolder: string } {
  if (hasBytes(home, content))
    return { path: bytesPath(home, content.sha256), cacheFolder: cacheFolder(home) };
  throw new UserError(
    content.kept
      ? 'The stored copy of this file has been deleted. The next sync fetches it again, and read still has its text.'
      : 'The bytes of this version were pruned to save space. read still has its text.',
  );
}

import { createHash } from 'node:crypto';
import type { Instant } from '../../model/when.ts';
import type { CampusFile } from '../campus.ts';
import { json, type Incoming, type Reply } from '../loopback.ts';
import { plainText } from '../markup.ts';
import type { Scene } from './quirks.ts';

export const ORGANIZATION_ID = 6606;

export const BAD_REQUEST = json({ Errors: [{ Message: 'Invalid parameters' }] }, 400);
export const NOT_AUTHORIZED = json({ Errors: [{ Message: 'Not Authorized' }] }, 403);
export const FORBIDDEN: Reply = { status: 403, headers: { 'content-type': 'text/plain' }, body: 'Forbidden' };
export const NOT_FOUND: Reply = { status: 404 };
export const SERVER_FAULT: Reply = { status: 500 };

/** An API answer. It never carries a validator. */
export function answer(value: unknown): Reply {
  return json(value, 200, { 'cache-control': 'no-cache, no-store' });
}

export function instant(at: Instant | undefined): string | null {
  return at === undefined ? null : new Date(at).toISOString();
}

export function richText(html = ''): { Text: string; Html: string } {
  return { Text: plainText(html), Html: html.replaceAll('\u00a0', '&#160;') };
}

export function attachment(file: CampusFile): object {
  return { FileId: file.id, FileName: file.name, Size: file.bytes().length };
}

/** The code that quick links name an activity by. */
export function activityCode(id: number): string {
  return `5C0FFEE0-1111-4222-A333-444444444444-${id}`;
}

export function activityId(tool: string, id: number): string {
  return `https://ids.brightspace.com/activities/${tool}/${activityCode(id)}`;
}

function pageOf<T>({ quirks }: Scene, url: URL, all: T[]): { page: T[]; end: number; more: boolean } {
  const start = Number.parseInt(url.searchParams.get('bookmark') ?? '0');
  const page = all.slice(start, start + (quirks.pageSize ?? 100));
  const end = start + page.length;
  return { page, end, more: end < all.length };
}

/** The bookmark is set on the last page too. */
export function bookmarkPage(scene: Scene, url: URL, all: object[]): Reply {
  const { page, end, more } = pageOf(scene, url, all);
  return answer({ PagingInfo: { Bookmark: String(end), HasMoreItems: more }, Items: page });
}

export function linkPage<T>(scene: Scene, url: URL, all: T[], render: (entry: T) => object): Reply {
  const { page, end, more } = pageOf(scene, url, all);
  const next = new URL(url);
  next.searchParams.set('bookmark', `${end}_21`);
  return answer({ Objects: page.map(render), Next: more ? next.href : null });
}

export function numberedPage({ searchParams }: URL, all: object[]): Reply {
  const size = Number(searchParams.get('pageSize') ?? 1000);
  const number = Number(searchParams.get('pageNumber') ?? 1);
  return size > 1000 || number < 1 ? BAD_REQUEST : answer(all.slice((number - 1) * size, number * size));
}

export function fileReply({ quirks }: Scene, request: Incoming, file: CampusFile | undefined): Reply {
  if (!file) return NOT_FOUND;
  const body = file.bytes();
  const headers = {
    'content-type': file.mediaType,
    'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(file.name).replace(/['()*]/g, '_')}`,
  };
  const cut = quirks.content?.[file.id]?.state === 'cut';
  if (!quirks.validators) return { headers, body, cut };
  const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
  if (request.headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
  return { headers: { ...headers, etag }, body, cut };
}

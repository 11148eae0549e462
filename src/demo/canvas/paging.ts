import type { Reply } from '../loopback.ts';
import { ok, param, type Call } from './call.ts';
import { refuse } from './faults.ts';

const BOOKMARKED = /\/(planner\/items|submissions)$/;

export const pageCap = (call: Call): number => call.quirks.pageCap ?? 100;

export function pageNumber(call: Call): number {
  const page = param(call, 'page') ?? '1';
  const bookmark = /^bookmark:(.*)/.exec(page)?.[1];
  if (bookmark === undefined) return Math.max(1, Number(page) || 1);
  const number = /^\["after",(\d+)\]$/.exec(Buffer.from(bookmark, 'base64url').toString())?.[1];
  return Number(number ?? refuse('not-found'));
}

function pageUrl(call: Call, number: number): string {
  const url = new URL(call.url);
  const bookmark = `bookmark:${Buffer.from(JSON.stringify(['after', number])).toString('base64url')}`;
  url.searchParams.set('page', BOOKMARKED.test(url.pathname) ? bookmark : String(number));
  return url.href;
}

/** One page of a list. Only the rows on it are rendered. */
export function paged<T>(call: Call, rows: T[], render: (row: T, index: number) => object): Reply {
  const { pathname } = call.url;
  const size = Math.min(Math.max(1, Number(param(call, 'per_page')) || 10), pageCap(call));
  const number = pageNumber(call);
  const loops = call.quirks.loopingPages?.test(pathname);
  const hasGap = call.quirks.emptyMiddlePage?.test(pathname) && number > 1;

  const start = loops ? 0 : (number - (hasGap ? 2 : 1)) * size;
  const end = start + size;
  const shown = hasGap && number === 2 ? [] : rows.slice(start, end);
  const links = {
    current: number,
    ...(loops ? { next: 2 } : end < rows.length && { next: number + 1 }),
    ...(number > 1 && { prev: number - 1 }),
    first: 1,
  };
  const link = Object.entries(links).map(([rel, page]) => `<${pageUrl(call, page)}>; rel="${rel}"`);
  const body = shown.map((row, index) => render(row, start + index));
  return ok(call, body, { link: link.join(',') });
}

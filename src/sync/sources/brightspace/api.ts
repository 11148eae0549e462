import type * as z from 'zod';
import type { Download, Fields, Http, HttpRequest } from '../../http/types.ts';
import { shared } from '../../once.ts';
import { attempt, hasCode, SourceError } from '../../source-error.ts';
import { parseEach, parseJson, parseOne, type Entries } from '../../wire.ts';
import { bookmarkPage, linkPage } from './wire/account.ts';

/** What to request, and its name for the student, such as `the quiz list`. */
export interface Route {
  url: string;
  query?: Fields;
  what: string;
}

/** Requests under a sign-in. A refusal from here is `closed` only if the sign-in was alive after it. */
export interface Api {
  confirm(): Promise<void>;
  one<T>(route: Route, schema: z.ZodType<T>): Promise<T>;
  array<T>(route: Route, schema: z.ZodType<T>): Promise<Entries<T>>;
  linked<T>(route: Route, schema: z.ZodType<T>): Promise<Entries<T>>;
  bookmarked<T>(route: Route, schema: z.ZodType<T>): Promise<Entries<T>>;
  numbered<T>(route: Route, schema: z.ZodType<T>): Promise<Entries<T>>;
  download<T>(request: HttpRequest, consume: (download: Download) => Promise<T>): Promise<T>;
}

interface Page {
  entries: unknown;
  next?: HttpRequest;
}

const MOST_PAGES = 500;
const NUMBERED_PAGE_SIZE = 1000;

export function createApi(http: Http, headers: Record<string, string>, whoami: () => Promise<unknown>): Api {
  const confirm = startedAfterwards(whoami);

  async function guarded<T>(send: () => Promise<T>): Promise<T> {
    try {
      return await send();
    } catch (error) {
      if (!hasCode(error, 'closed', 'signed-out')) throw error;
      await confirm();
      throw new SourceError('closed', 'Brightspace has this switched off, or does not show it to students.');
    }
  }

  async function json({ url, query }: HttpRequest, what: string): Promise<unknown> {
    const { text } = await guarded(() => http.request({ url, query, headers }));
    return parseJson(text, what);
  }

  /** A failure after the first page keeps what was read, as an incomplete list. */
  async function paged<T>(
    route: Route,
    schema: z.ZodType<T>,
    pageOf: (data: unknown, count: number) => Page,
  ): Promise<Entries<T>> {
    const list: Entries<T> = { items: [] };
    const asked = new Set<string>();
    const read = async (request: HttpRequest): Promise<HttpRequest | undefined> => {
      const cursor = JSON.stringify(request);
      if (asked.has(cursor) || asked.size >= MOST_PAGES) {
        throw new SourceError('incomplete', `The pages of ${route.what} never came to an end.`);
      }
      asked.add(cursor);
      const page = pageOf(await json(request, route.what), asked.size);
      const { items, problem } = parseEach(schema, page.entries, route.what);
      list.items = list.items.concat(items);
      list.problem ??= problem;
      return page.next;
    };
    for (let next = await read(route); next;) {
      const request = next;
      const { value, problem } = await attempt(() => read(request));
      if (problem)
        list.problem = {
          code: 'incomplete',
          cause: `Only part of ${route.what} could be read. ${problem.cause}`,
        };
      next = value;
    }
    return list;
  }

  const withQuery = ({ url, query }: Route, more: Fields): HttpRequest => ({
    url,
    query: { ...query, ...more },
  });

  return {
    confirm,
    one: async (route, schema) => parseOne(schema, await json(route, route.what), route.what),
    array: (route, schema) => paged(route, schema, (entries) => ({ entries })),
    linked: (route, schema) =>
      paged(route, schema, (data) => {
        const { Objects, Next } = parseOne(linkPage, data, route.what);
        return { entries: Objects, next: Next ? { url: Next } : undefined };
      }),
    bookmarked: (route, schema) =>
      paged(route, schema, (data) => {
        const { Items, PagingInfo } = parseOne(bookmarkPage, data, route.what);
        return {
          entries: Items,
          next: PagingInfo.HasMoreItems ? withQuery(route, { bookmark: PagingInfo.Bookmark }) : undefined,
        };
      }),
    numbered: (route, schema) =>
      paged(route, schema, (entries, count) => {
        const isFull = Array.isArray(entries) && entries.length >= NUMBERED_PAGE_SIZE;
        return { entries, next: isFull ? withQuery(route, { pageNumber: count + 1 }) : undefined };
      }),
    download: (request, consume) =>
      guarded(() => http.download({ ...request, headers: { ...headers, ...request.headers } }, consume)),
  };
}

/** Callers share a check, but never one that began before they asked: the sign-in may have lapsed in between. */
function startedAfterwards(check: () => Promise<unknown>): () => Promise<void> {
  let latest: Promise<unknown> = Promise.resolve();
  const begin = shared(async () => {
    await latest.catch((error: unknown) => {
      if (hasCode(error, 'signed-out')) throw error;
    });
    latest = check();
  });
  return async () => {
    await begin();
    await latest;
  };
}

import { isInteger, isSafeNumber, parse } from 'lossless-json';
import type * as z from 'zod';
import type { Problem } from '../../../model/listing.ts';
import type { Fields, Http, HttpRequest, HttpResponse } from '../../http/types.ts';
import { once, shared } from '../../once.ts';
import { attempt, hasCode, SourceError } from '../../source-error.ts';
import { parseEach, parseJson, parseOne, type Entries } from '../../wire.ts';
import { DoubtfulRefusal, withoutGuard } from './refusals.ts';
import * as wire from './wire.ts';

const PAGE_SIZE = 100;
const MOST_PAGES = 500;
const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/** Canvas's REST API. Paths are below `/api/v1`, and `what` names the answer for the student. */
export interface Api {
  profile: () => Promise<wire.Profile>;
  /** Throws unless the sign-in is still alive, and still the same person's. */
  confirm: () => Promise<void>;
  one<T>(schema: z.ZodType<T>, what: string, path: string, query?: Fields): Promise<T>;
  /** Walks every page. Throws if the first fails; a later failure comes back as the problem. */
  all<T>(schema: z.ZodType<T>, what: string, path: string, query?: Fields): Promise<Entries<T>>;
}

export function openApi(http: Http, root: string): Api {
  const profile = once(() => readProfile(http));

  const confirm = shared(async () => {
    const { id } = await readProfile(http);
    if (id !== (await profile()).id)
      throw new SourceError('wrong-person', 'The sign-in now belongs to someone else.');
  });

  async function get(request: HttpRequest): Promise<HttpResponse> {
    try {
      return await http.request(request);
    } catch (error) {
      if (error instanceof DoubtfulRefusal) await confirm();
      throw error;
    }
  }

  async function all<T>(
    schema: z.ZodType<T>,
    what: string,
    path: string,
    query?: Fields,
  ): Promise<Entries<T>> {
    const unfinished: Problem = {
      code: 'incomplete',
      cause: `Canvas's pages of ${what} did not come to an end.`,
    };
    const pageOf = async (request: HttpRequest): Promise<{ rows: unknown[]; next?: string }> => {
      const response = await get(request);
      const rows = jsonOf(response, what);
      if (!Array.isArray(rows)) throw new SourceError('unrecognised', `Canvas sent no list for ${what}.`);
      return { rows, next: nextOf(response) };
    };

    const first = await pageOf({ url: `/api/v1${path}`, query: { ...query, per_page: PAGE_SIZE } });
    const rows = first.rows;
    const visited = new Set<string>();
    let problem: Problem | undefined;
    // A short or empty page is not the end: Canvas filters some lists after paging them.
    for (let url = first.next; url !== undefined;) {
      if (visited.has(url) || visited.size >= MOST_PAGES || !url.startsWith(`${root}/`)) {
        problem = unfinished;
        break;
      }
      const request = { url };
      visited.add(url);
      const page = await attempt(() => pageOf(request));
      // A refusal halfway through a list is a gap, never a tool that the school switched off.
      problem = page.problem?.code === 'closed' ? unfinished : page.problem;
      rows.push(...(page.value?.rows ?? []));
      url = page.value?.next;
    }
    const entries = parseEach(schema, withoutRepeats(rows), what);
    return { items: entries.items, problem: problem ?? entries.problem };
  }

  return {
    profile,
    confirm,
    all,
    one: async (schema, what, path, query) =>
      parseOne(schema, jsonOf(await get({ url: `/api/v1${path}`, query }), what), what),
  };
}

async function readProfile(http: Http): Promise<wire.Profile> {
  const response = await http.request({ url: '/api/v1/users/self/profile' }).catch((error: unknown) => {
    // The plain user record lacks the time zone and the feed, but proves the sign-in as well.
    if (hasCode(error, 'not-found', 'closed', 'unrecognised'))
      return http.request({ url: '/api/v1/users/self' });
    throw error;
  });
  return parseOne(wire.profile, jsonOf(response, 'your profile'), 'your profile');
}

/** Ids reach past 2^53. Canvas is asked to send them as text, and any that still comes as a number keeps its digits. */
function jsonOf({ text }: HttpResponse, what: string): unknown {
  return parseJson(withoutGuard(text), what, LONG_NUMBER.test(text) ? parseKeepingDigits : JSON.parse);
}

function parseKeepingDigits(json: string): unknown {
  return parse(json, null, {
    parseNumber: (digits) => (isInteger(digits) && !isSafeNumber(digits) ? digits : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

function nextOf({ headers, url }: HttpResponse): string | undefined {
  const next = /<([^<>]+)>\s*;\s*rel="?next\b/.exec(headers.get('link') ?? '')?.[1];
  return next && (URL.parse(next, url.href)?.href ?? next);
}

/** Numbered pages shift when something is added during the walk, so a row can come twice. */
function withoutRepeats(rows: unknown[]): unknown[] {
  const identity = (row: unknown): unknown => (row instanceof Object && 'id' in row ? row.id : row);
  return [...new Map(rows.map((row) => [identity(row), row])).values()];
}

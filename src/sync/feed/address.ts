import { createReadStream, existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { pastedPath, readingsOf } from '../../model/typed-path.ts';
import { UserError } from '../../model/user-error.ts';
import type { Http, HttpRules } from '../http/types.ts';
import { pastedUrl } from '../pasted-url.ts';
import { SourceError } from '../source-error.ts';
import { wholeBody } from '../whole-body.ts';

const LARGEST_FEED_MB = 20;
const REFUSALS = [400, 401, 403, 404, 410];

/** A feed's address is its whole credential, so nothing else is sent with it. */
export const FEED_RULES: HttpRules = {
  allows: ({ method }) => method === 'GET',
  classify: ({ status }) =>
    REFUSALS.includes(status)
      ? new SourceError(
          'not-found',
          `The calendar feed's link was refused (${status}); it may have been reset.`,
        )
      : undefined,
  headers: { accept: 'text/calendar, */*;q=0.5' },
  parallel: 1,
};

/** The address of a feed, from a link or a path as people paste it or drag it into a terminal. */
export function feedAddress(pasted: string): URL {
  const path = pastedPath(pasted);
  const file = readingsOf(pasted).find((each) => existsSync(each));
  if (file !== undefined) return pathToFileURL(file);
  if (/^(?:[./\\]|[a-z]:[/\\]|[^/]*\.ics$|[^/.:]+\/)/i.test(path) && !/^localhost\b/.test(path)) {
    throw new UserError(
      `There is no file at ${path}. Give the path of an .ics file, or a feed's whole link.`,
    );
  }
  // A link copied from a page's source or a mail still has its HTML escapes.
  return pastedUrl(path.replaceAll('&amp;', '&'));
}

/** The part of a feed's address that is no secret. */
export function feedRoot(address: URL): string {
  return address.protocol === 'file:' ? address.href : address.origin;
}

export async function feedBytes(address: URL, http: () => Http): Promise<Uint8Array> {
  if (address.protocol !== 'file:') {
    return http().download({ url: address.href, anonymous: true }, ({ body }) => collect(body));
  }
  try {
    return await collect(createReadStream(address));
  } catch (error) {
    if (error instanceof SourceError) throw error;
    throw new SourceError('unreachable', 'The calendar file has been moved, or cannot be read.');
  }
}

const collect = (body: AsyncIterable<Uint8Array>): Promise<Buffer> =>
  wholeBody(body, LARGEST_FEED_MB, 'The calendar');

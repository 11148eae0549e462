import { Headers } from 'undici';
import { isLoopback } from '../pasted-url.ts';
import { SourceError } from '../source-error.ts';
import type { Fields, HttpRequest, Outgoing } from './types.ts';

/** The only request headers that may follow a download to another origin. */
const HARMLESS_HEADERS = /^(accept|range|if-none-match|if-modified-since)$/i;

/** A request, or one of the redirects that follow it, before any credential is added. */
export type Hop = Pick<Outgoing, 'method' | 'url' | 'form' | 'multipart' | 'json'> & {
  headers: Record<string, string>;
};

export function firstHop(request: HttpRequest, root: string): Hop {
  const address = request.url.startsWith('/') ? root + request.url : request.url;
  if (!URL.canParse(address)) throw new SourceError('unrecognised', 'The school gave an invalid address.');
  const url = new URL(address);
  if (request.query) appendFields(url.searchParams, request.query);
  const form = request.form && appendFields(new URLSearchParams(), request.form);
  const method = request.method ?? (form || request.json !== undefined ? 'POST' : 'GET');
  return {
    method,
    url,
    form,
    multipart: request.multipart,
    json: request.json,
    headers: request.headers ?? {},
  };
}

/** A body is never sent on: it may hold a credential, and no school that we read redirects one. */
export function redirectHop(from: Hop, location: string): Hop {
  if (!URL.canParse(location, from.url.href)) {
    throw new SourceError('unrecognised', 'The school redirected to an invalid address.');
  }
  return {
    method: from.method === 'HEAD' ? 'HEAD' : 'GET',
    url: new URL(location, from.url),
    headers: from.headers,
  };
}

/** The hop as a source's rules see it, or nothing if it lies outside the account's root. */
export function atSchool(hop: Hop, root: URL, headers: Record<string, string>): Outgoing | undefined {
  const base = root.pathname.replace(/\/$/, '');
  if (!`${hop.url.pathname}/`.startsWith(`${base}/`)) return undefined;
  return {
    ...hop,
    url: new URL(hop.url),
    form: hop.form && new URLSearchParams(hop.form),
    path: hop.url.pathname.slice(base.length) || '/',
    headers: new Headers({ ...headers, ...hop.headers }),
  };
}

/** The hop stripped for another origin, or nothing if it may not go there. */
export function elsewhere(hop: Hop, root: URL): Outgoing | undefined {
  // Only a school that is itself on this computer may send us to this computer.
  const isSafe = isLoopback(hop.url) ? isLoopback(root) : hop.url.protocol === 'https:';
  if (!isSafe || hop.method === 'POST') return undefined;
  const headers = Object.entries(hop.headers).filter(([name]) => HARMLESS_HEADERS.test(name));
  return { method: hop.method, url: hop.url, path: hop.url.pathname, headers: new Headers(headers) };
}

function appendFields(target: URLSearchParams, fields: Fields): URLSearchParams {
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) target.append(name, String(value));
  }
  return target;
}

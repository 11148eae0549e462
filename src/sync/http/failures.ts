import { SourceError } from '../source-error.ts';
import type { HttpResponse } from './types.ts';

/** What a status means at any school, where the source's own rules have nothing to say. */
export function failureOf({ status, headers }: HttpResponse): SourceError | undefined {
  if (status < 400) return undefined;
  const retryAfter = retryAfterOf(headers);
  if (status === 401) return new SourceError('signed-out', 'The school no longer accepts the sign-in.');
  if (status === 403) return new SourceError('closed', 'The school does not let you see this.');
  if (status === 404 || status === 410) return new SourceError('not-found', 'The school has no such page.');
  if (status === 429)
    return new SourceError('throttled', 'The school asked us to slow down.', { retryAfter });
  if (status >= 500) {
    return new SourceError('school-error', `The school's server failed (HTTP ${status}).`, { retryAfter });
  }
  return new SourceError('unrecognised', `The school refused the request (HTTP ${status}).`);
}

/** Names a network fault by its code alone, since its message may quote a secret URL. */
export function networkFailure(error: unknown): SourceError {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : 'connection failed';
  const sentence = /CERT|SIGNATURE|SELF_SIGNED/.test(code)
    ? "The school's certificate could not be verified; see the setting sync.caFile"
    : code.includes('TIMEOUT')
      ? 'The school did not answer in time'
      : 'The connection to the school failed';
  return new SourceError('unreachable', `${sentence} (${code}).`);
}

function retryAfterOf(headers: Headers): number | undefined {
  const value = headers.get('retry-after');
  if (value === null) return undefined;
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

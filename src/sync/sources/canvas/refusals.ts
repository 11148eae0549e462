import type { HttpResponse, Outgoing } from '../../http/types.ts';
import { SourceError } from '../../source-error.ts';
import * as wire from './wire.ts';

const SIGN_IN_PAGE = /login|sign-?in|saml|sso|oauth/i;
const LIST_BEHIND_A_TAB = /^\/api\/v1\/courses\/[^/]+\/(?:pages|quizzes)$/;

/** A 401 that may mean a dead sign-in or only a closed door. The profile tells which. */
export class DoubtfulRefusal extends SourceError {
  constructor() {
    super('closed', 'Canvas does not let you see this.');
  }
}

/** Canvas translates its messages, so only the status, the headers and the shape of the body count. */
export function classify(response: HttpResponse, { path }: Outgoing): SourceError | undefined {
  const { status, headers, text } = response;
  if ((status === 403 || status === 429) && text.includes('(Rate Limit Exceeded)')) {
    return new SourceError('throttled', 'Canvas asked for fewer requests.');
  }
  if (!path.startsWith('/api/')) return refusedDownload(response);

  const isProfile = path.startsWith('/api/v1/users/self');
  const isHtml = headers.get('content-type')?.includes('html') ?? false;
  if (status >= 300 && status < 400) {
    return leadsToSignIn(response)
      ? new SourceError('signed-out', 'Canvas asked you to sign in again.')
      : new SourceError('unrecognised', 'Canvas sent the request on to another address.');
  }
  if (status === 200 && isHtml && isProfile && /type=["']?password/.test(text)) {
    return new SourceError('signed-out', 'Canvas showed its sign-in page.');
  }
  if (status === 401) return unauthorised(response, isProfile);
  if (status === 403 && (headers.has('cf-mitigated') || (isHtml && isProfile))) {
    return new SourceError('blocked', 'A bot check in front of Canvas turned the request away.');
  }
  if ((status === 403 || status === 404) && isHtml) {
    return new SourceError('unrecognised', `A web page (HTTP ${status}) answered in place of Canvas's API.`);
  }
  if (status === 404 && LIST_BEHIND_A_TAB.test(path)) {
    const { message, errors } = bodyOf(response);
    if (message && !errors)
      return new SourceError('closed', 'The teacher has hidden this part of the course.');
  }
  return undefined;
}

function unauthorised(response: HttpResponse, isProfile: boolean): SourceError {
  const { status } = bodyOf(response);
  if (status === 'unverified') {
    return new SourceError('action-needed', 'Canvas wants you to confirm your e-mail address first.');
  }
  const challenged = response.headers.has('www-authenticate');
  if (isProfile || status === 'unauthenticated' || (challenged && status !== 'unauthorized')) {
    return new SourceError('signed-out', 'Canvas no longer accepts the saved sign-in.');
  }
  return status === 'unauthorized' && !challenged
    ? new SourceError('closed', 'Canvas does not let you see this.')
    : new DoubtfulRefusal();
}

/** Some schools honour no token on downloads, so a refusal here says nothing about the sign-in. */
function refusedDownload(response: HttpResponse): SourceError | undefined {
  return response.status === 401 || leadsToSignIn(response)
    ? new SourceError('unrecognised', 'Canvas asked for a sign-in in place of sending the file.')
    : undefined;
}

function leadsToSignIn({ headers, url }: HttpResponse): boolean {
  const location = headers.get('location');
  const path = location ? URL.parse(location, url.href)?.pathname : undefined;
  return path !== undefined && !path.includes('/files/') && SIGN_IN_PAGE.test(path.split('/', 3).join('/'));
}

function bodyOf({ text }: HttpResponse): { status?: unknown; message?: unknown; errors?: unknown } {
  try {
    return wire.refusal.parse(JSON.parse(withoutGuard(text)));
  } catch {
    return {};
  }
}

/** Older servers put this loop before JSON that a cookie could fetch. */
export function withoutGuard(text: string): string {
  return text.replace(/^while\(1\);/, '');
}

import { html, json, redirect, type Reply } from '../loopback.ts';
import type { CanvasQuirks } from './quirks.ts';

const CHALLENGE = { 'www-authenticate': 'Bearer realm="canvas-lms"' };
const TEXT = { 'content-type': 'text/plain; charset=utf-8' };

const errors = (message: string): object => ({ errors: [{ message }] });

const REPLIES = {
  'invalid-token': () => json(errors('Invalid access token.'), 401, CHALLENGE),
  'revoked-token': () => json(errors('Revoked access token.'), 401, CHALLENGE),
  'expired-token': () =>
    json(
      { errors: [{ message: 'Expired access token.', expired_at: '2020-01-01T00:00:00Z' }] },
      401,
      CHALLENGE,
    ),
  unauthenticated: ({ translated }) => {
    const message = translated ? 'se requiere autorización del usuario' : 'user authorization required';
    return json({ status: 'unauthenticated', ...errors(message) }, 401, CHALLENGE);
  },
  unauthorized: ({ translated, oldServer }) => {
    const message = translated
      ? 'el usuario no puede hacer eso'
      : 'user not authorized to perform that action';
    return json({ status: 'unauthorized', ...errors(message) }, oldServer ? 401 : 403);
  },
  'unverified-email': () => json({ status: 'unverified', ...errors('Confirm your e-mail address.') }, 401),
  'tab-hidden': ({ translated }) => {
    const message = translated
      ? 'Esa página se ha desactivado para este curso'
      : 'That page has been disabled for this course';
    return json({ message }, 404);
  },
  'not-found': () => json(errors('The specified resource does not exist.'), 404),
  'bad-request': () => json({ message: 'Invalid context_codes' }, 400),
  throttled: ({ throttle }) => ({
    status: throttle?.status ?? 403,
    headers: { ...TEXT, 'x-rate-limit-remaining': '0.0' },
    body: `${throttle?.status === 429 ? '429 Too Many Requests' : '403 Forbidden'} (Rate Limit Exceeded)\n`,
  }),
  'require-initial-post': () => ({ status: 403, headers: TEXT, body: 'require_initial_post' }),
  'login-redirect': () => redirect('/login/canvas'),
  'login-page': () =>
    html(
      '<!DOCTYPE html><title>Log In to Canvas</title><form id="login_form"><input type="password"></form>',
    ),
  'server-error': () => json(errors('An error occurred.'), 500),
  outage: () => html('<!DOCTYPE html><h1>Canvas is down for maintenance</h1>', 503),
  cloudflare: () =>
    html('<!DOCTYPE html><title>Just a moment...</title>', 403, { 'cf-mitigated': 'challenge' }),
  'no-user-agent': () => html('<!DOCTYPE html><h1>Forbidden</h1><p>A User-Agent is required.</p>', 403),
} satisfies Record<string, (quirks: CanvasQuirks) => Reply>;

/** Every way in which Canvas, or something in front of it, says no. */
export type Fault = keyof typeof REPLIES;

export function faultReply(fault: Fault, quirks: CanvasQuirks): Reply {
  return REPLIES[fault](quirks);
}

export class Refusal extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault);
    this.fault = fault;
  }
}

/** Ends the request from wherever it has got to. */
export function refuse(fault: Fault): never {
  throw new Refusal(fault);
}

import { randomBytes } from 'node:crypto';
import { cookiesOf, html, json, redirect, type Incoming, type Reply } from '../loopback.ts';
import { FORBIDDEN } from './payload.ts';
import type { Expiry } from './quirks.ts';

/** Every sign-in that the school has handed out, and which of them are alive. */
export interface SignIns {
  secrets: string[];
  feedToken: string;
  xsrfToken: string;
  start(way: 'cookie' | 'token'): { cookie: string } | { token: string };
  /** A `Set-Cookie` line with a new secure cookie. */
  rotate(): string;
  /** How the request is signed in, if it is. */
  wayOf(request: Incoming): 'cookie' | 'token' | undefined;
  expire(): void;
}

export function createSignIns(): SignIns {
  const secrets: string[] = [];
  const alive = new Set<string | undefined>();
  const mint = (): string => {
    const secret = randomBytes(18).toString('hex');
    secrets.push(secret);
    return secret;
  };
  const issue = (): string => {
    const secret = mint();
    alive.add(secret);
    return secret;
  };
  return {
    secrets,
    feedToken: mint(),
    xsrfToken: mint(),
    start: (way) =>
      way === 'token'
        ? { token: issue() }
        : { cookie: `d2lSessionVal=${issue()}; d2lSecureSessionVal=${issue()}` },
    rotate: () => `d2lSecureSessionVal=${issue()}; Path=/; HttpOnly`,
    wayOf(request) {
      const { authorization } = request.headers;
      const cookies = cookiesOf(request);
      if (alive.has(cookies.get('d2lSessionVal')) && alive.has(cookies.get('d2lSecureSessionVal')))
        return 'cookie';
      return alive.has(authorization?.match(/^Bearer (.+)/)?.[1]) ? 'token' : undefined;
    },
    expire: () => alive.clear(),
  };
}

export function signedOut({ url }: Incoming, form: Expiry): Reply {
  const login = `/d2l/login?sessionExpired=1&target=${encodeURIComponent(url.pathname)}`;
  switch (form) {
    case 'forbidden':
      return FORBIDDEN;
    case 'unauthorized':
      return json({ title: 'Unauthorized', status: 401, detail: 'The token is not valid' }, 401);
    case 'redirect':
      return redirect(login);
    case 'stub':
      return html(
        `<!DOCTYPE html><html><head><script>window.location.replace('${login}');</script></head><body></body></html>`,
      );
  }
}

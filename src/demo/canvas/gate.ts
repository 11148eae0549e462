import { randomUUID } from 'node:crypto';
import { DAY } from '../../model/when.ts';
import { cookiesOf, type Incoming, type Reply } from '../loopback.ts';
import type { Call, Site } from './call.ts';
import { refuse } from './faults.ts';

export interface SignIns {
  token(): string;
  cookie(): string;
  expire(): void;
  secrets(): string[];
  /** Who is asking, and the re-issued cookie if that is how we know. A bad token hides a good cookie. */
  identify(request: Incoming): { auth: Call['auth']; headers?: Reply['headers'] };
}

export function signIns({ campus, quirks }: Site): SignIns {
  const alive = new Map<string, boolean>();
  let cookiesIssued = 0;

  function start(prefix: string): string {
    const secret = prefix + randomUUID().replaceAll('-', '');
    alive.set(secret, true);
    return secret;
  }
  const cookieName = (): string => quirks.cookieName ?? 'canvas_session';
  const issue = (session: string): string => `${cookieName()}=${session}.${campus.now}.${++cookiesIssued}`;

  return {
    token: () => start('6592~'),
    cookie: () => issue(start('')),
    expire: () => alive.forEach((_, secret) => alive.set(secret, false)),
    secrets: () => [...alive.keys()],
    identify(request) {
      const token = /^Bearer (.*)/.exec(request.headers.authorization ?? '')?.[1];
      if (token !== undefined) {
        if (!alive.get(token)) refuse(alive.has(token) ? 'expired-token' : 'invalid-token');
        return { auth: 'token' };
      }
      const [session = '', issuedAt] = cookiesOf(request).get(cookieName())?.split('.') ?? [];
      const fresh = campus.now - Number(issuedAt) <= (quirks.cookieLife ?? DAY);
      if (!alive.get(session) || !fresh) return { auth: 'none' };
      return { auth: 'cookie', headers: { 'set-cookie': `${issue(session)}; path=/; httponly` } };
    },
  };
}

const DEPOSIT = 50;

/** The leaky bucket. Each call charges one request that runs for `duration` ms, and gives its headers. */
export function throttle({ quirks }: Site): (duration: number) => Reply['headers'] {
  let level = 0;
  let drainedAt = performance.now();
  let runningUntil: number[] = [];

  return (duration) => {
    const { capacity = 600, drainPerSecond = 10, cost = 0.02 } = quirks.throttle ?? {};
    const now = performance.now();
    level = Math.max(0, level - ((now - drainedAt) / 1000) * drainPerSecond);
    drainedAt = now;
    runningUntil = runningUntil.filter((end) => end > now);

    const held = runningUntil.length * DEPOSIT;
    if (level + held + DEPOSIT >= capacity) refuse('throttled');
    level += cost;
    runningUntil.push(now + duration);
    return {
      'x-request-cost': cost.toFixed(4),
      'x-rate-limit-remaining': (capacity - level - held).toFixed(3),
    };
  };
}

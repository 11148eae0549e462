import { gzipSync } from 'node:zlib';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { json, listen, redirect } from '../../src/demo/loopback.ts';
import { settingsSchema } from '../../src/model/settings.ts';
import { createHttp } from '../../src/sync/http/client.ts';

const RULES = {
  parallel: 3,
  allows: ({ path }) => path.startsWith('/api/'),
  authorize: ({ headers }, { token }) => token && headers.set('authorization', `Bearer ${token}`),
};

async function serving(handler) {
  const server = await listen(handler);
  onTestFinished(() => server.close());
  return server;
}

function clientOf(root, { sync, ...options } = {}) {
  const settings = settingsSchema.parse({ sync: { retryDelayMs: 1, ...sync } });
  return createHttp({ root, rules: RULES, credential: { token: 'sesame' }, settings, ...options });
}

const failure = (promise) =>
  promise.then(
    () => 'no failure',
    ({ code }) => code,
  );
const bytesOf = (http, url) => http.download({ url }, async ({ body }) => String(await buffer(body)));

test('a request outside the allowlist is never sent, nor is a redirect to one', async () => {
  const school = await serving(() => redirect('/grades/reset'));
  const http = clientOf(school.origin);
  expect(await failure(http.request({ url: '/grades/reset' }))).toBe('internal');
  expect(await failure(http.request({ url: '/api/../grades/reset' }))).toBe('internal');
  expect(await failure(http.request({ url: '/api/me' }))).toBe('unrecognised');
  expect(school.requests.map(({ url }) => url.pathname)).toEqual(['/api/me']);
});

test('credentials stay on their own origin when a download is redirected', async () => {
  const storage = await serving(() => ({ body: 'bytes' }));
  const school = await serving(() => redirect(`${storage.origin}/signed`));
  const http = clientOf(school.origin, { credential: { token: 'sesame', cookies: ['session=abc'] } });
  expect(await bytesOf(http, '/api/file')).toBe('bytes');
  expect(school.requests[0].headers).toMatchObject({ authorization: 'Bearer sesame', cookie: 'session=abc' });
  expect(JSON.stringify(storage.requests[0].headers)).not.toMatch(/sesame|abc/);
});

test('an ordinary request never leaves the origin', async () => {
  const other = await serving(() => json({}));
  const school = await serving(() => redirect(`${other.origin}/api/me`));
  const http = clientOf(school.origin);
  expect(await failure(http.request({ url: '/api/me' }))).toBe('unrecognised');
  expect(await failure(http.request({ url: `${other.origin}/api/me` }))).toBe('internal');
  expect(other.requests).toEqual([]);
});

test('plain HTTP is refused anywhere but on loopback', () => {
  expect(() => clientOf('http://school.example')).toThrow('HTTPS');
});

test('a re-issued cookie replaces the pasted one and is kept for the next run', async () => {
  const school = await serving(() => json({}, 200, { 'set-cookie': 'session=new; Path=/api; HttpOnly' }));
  const http = clientOf(school.origin, { credential: { cookies: ['session=old', 'other=1'] } });
  await http.request({ url: '/api/me' });
  await clientOf(school.origin, { credential: http.credential() }).request({ url: '/api/me' });
  expect(school.requests.map(({ headers }) => headers.cookie)).toEqual([
    'session=old; other=1',
    'session=new; other=1',
  ]);
});

test.for([
  [401, 'signed-out', 1],
  [403, 'closed', 1],
  [404, 'not-found', 1],
  [429, 'throttled', 5],
  [503, 'school-error', 3],
])('HTTP %i is %s after %i tries', async ([status, code, tries]) => {
  const school = await serving(() => ({ status }));
  expect(await failure(clientOf(school.origin).request({ url: '/api/me' }))).toBe(code);
  expect(school.requests).toHaveLength(tries);
});

test('a school that asks for a long wait is not asked again in this run', async () => {
  const school = await serving(() => ({ status: 429, headers: { 'retry-after': '3600' } }));
  const http = clientOf(school.origin);
  for (const url of ['/api/a', '/api/b']) expect(await failure(http.request({ url }))).toBe('throttled');
  expect(school.requests).toHaveLength(1);
});

test('a sign-in is sent once, whatever the failure', async () => {
  const school = await serving(() => ({ status: 503 }));
  await failure(clientOf(school.origin).request({ url: '/api/login', form: { password: 'x' }, once: true }));
  expect(school.requests).toHaveLength(1);
});

test('a rejected sign-in is tried again with one that was saved meanwhile', async () => {
  const school = await serving(({ headers }) =>
    json({}, headers.authorization === 'Bearer newer' ? 200 : 401),
  );
  const http = clientOf(school.origin, { newerCredential: async () => ({ token: 'newer' }) });
  const answers = await Promise.all(['/api/a', '/api/b'].map((url) => http.request({ url })));
  expect(answers.map(({ status }) => status)).toEqual([200, 200]);
});

test('no more requests are in flight than the source allows', async () => {
  const school = await serving(() => json({}));
  school.latency = 30;
  const http = clientOf(school.origin, { sync: { parallel: 50 } });
  await Promise.all(Array.from({ length: 12 }, () => http.request({ url: '/api/me' })));
  expect(school.peakParallel).toBeLessThanOrEqual(3);
});

test('a cut stream, a silent school and an answer that unpacks without bound each fail by name', async () => {
  const bomb = gzipSync(Buffer.alloc(40 * 1024 * 1024));
  const school = await serving(({ url }) => {
    if (url.pathname === '/api/cut') return { body: 'x'.repeat(1000), cut: true };
    if (url.pathname === '/api/huge') return { body: bomb, headers: { 'content-encoding': 'gzip' } };
    return new Promise(() => undefined);
  });
  expect(await failure(bytesOf(clientOf(school.origin), '/api/cut'))).toBe('unreachable');
  expect(await failure(clientOf(school.origin).request({ url: '/api/huge' }))).toBe('too-large');
  const impatient = clientOf(school.origin, { sync: { timeoutSeconds: 0.1 } });
  await expect(impatient.request({ url: '/api/silent', once: true })).rejects.toThrow(
    'did not answer in time',
  );
});

test('the debug log holds no query, and no path of an anonymous request', async () => {
  const school = await serving(() => json({}));
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.stubEnv('COURSEPACK_DEBUG', '1');
  onTestFinished(() => void (vi.unstubAllEnvs(), write.mockRestore()));
  const http = clientOf(school.origin);
  await http.request({ url: '/api/me', query: { verifier: 'hush' } });
  await http.request({ url: '/api/feed-hush.ics', anonymous: true });
  const log = write.mock.calls.join('');
  expect(log).toContain('/api/me 200');
  expect(log).not.toMatch(/hush|sesame/);
});

test("a list's next page does not wait behind the lists that have yet to start", async () => {
  const school = await serving(() => json([]));
  const http = clientOf(school.origin, { sync: { parallel: 1 } });
  const paged = http.request({ url: '/api/a' }).then(() => http.request({ url: `${school.origin}/api/a2` }));
  await Promise.all([paged, ...['b', 'c', 'd'].map((name) => http.request({ url: `/api/${name}` }))]);
  const order = school.requests.map(({ url }) => url.pathname);
  expect(order.indexOf('/api/a2')).toBeLessThan(order.indexOf('/api/c'));
});

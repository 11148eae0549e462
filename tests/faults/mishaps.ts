import fc from 'fast-check';
import { html } from '../../src/demo/loopback.ts';

/** What may happen to a request in place of its answer. */
const MISHAPS = {
  'rate limit': () => ({ status: 429, headers: { 'retry-after': '0' }, body: 'Slow down' }),
  'server error': () => ({ status: 503, body: 'Service Unavailable' }),
  'cut stream': async ({ answer }) => ({ ...(await answer()), cut: true }),
  'empty body': async ({ answer }) => ({ ...(await answer()), body: '' }),
  'HTML for JSON': () => html('<html><body><h1>Welcome to the campus network</h1></body></html>'),
  'looping pages': async ({ answer, request }) => leadingBackTo(request.url, await answer()),
  expiry: ({ answer, school }) => (school.expireSignIn(), answer()),
  'Ctrl-C': ({ answer, stop }) => (stop.abort(), answer()),
};

/** Names the page itself as the next one, in each of the ways that schools have. */
function leadingBackTo(url, reply) {
  const body =
    typeof reply.body === 'string'
      ? reply.body
          .replace('"Next":null', `"Next":${JSON.stringify(url)}`)
          .replace('"HasMoreItems":false', '"HasMoreItems":true')
      : reply.body;
  return { ...reply, body, headers: { ...reply.headers, link: `<${url}>; rel="next"` } };
}

export const aMishap = fc.record({
  name: fc.constantFrom(...Object.keys(MISHAPS)),
  /** How many requests get through first. */
  after: fc.nat(30),
  /** From then on it strikes that request and its retries, one request in three, all, or the feed's. */
  reach: fc.constantFrom('one', 'some', 'all', 'feed'),
});

/** Lets the mishap loose on the school, and gives the signal for the sync that is to meet it. */
export function inflict(school, { name, after, reach }) {
  const stop = new AbortController();
  const places = new Map();
  const feed = school.feedUrl && new URL(school.feedUrl).pathname;
  function strikes({ url, body }) {
    // VTOP stamps each request with the time.
    const identity = url.href + body.replace(/\b(x|nocache)=[^&]*/g, '');
    if (!places.has(identity)) places.set(identity, places.size);
    const past = places.get(identity) - after;
    const some = past >= 0 && past % 3 === 0;
    return { one: past === 0, some, all: past >= 0, feed: url.pathname === feed }[reach];
  }
  school.server.intercept = (request, answer) =>
    strikes(request)
      ? MISHAPS[name]({ request, school, stop, answer: () => answer(request) })
      : answer(request);
  return stop.signal;
}

import { describe, expect, it, onTestFinished } from 'vitest';
import { startBrightspace } from '../../../src/demo/brightspace/index.ts';
import { html, listen } from '../../../src/demo/loopback.ts';
import { settingsSchema } from '../../../src/model/settings.ts';
import { createHttp, createProbe } from '../../../src/sync/http/client.ts';
import { brightspace } from '../../../src/sync/sources/brightspace/index.ts';
import { smallCampus } from '../../support/small-campus.ts';

const settings = settingsSchema.parse({ sync: { retryDelayMs: 0 } });
const probe = createProbe(brightspace.http, settings);

async function start() {
  const school = await startBrightspace(smallCampus());
  onTestFinished(() => school.close());
  return school;
}

describe('a pasted link', () => {
  it('leads to the school from any of its pages, without a request', async () => {
    const { server } = await start();
    for (const path of [
      '/d2l/home/100',
      '/d2l/le/content/100/viewContent/1/View?x=1',
      '/content/enforced/1-a/b.pdf',
    ]) {
      expect(await brightspace.locate(` <${server.origin}${path}> `, probe)).toEqual({ root: server.origin });
    }
    expect(server.requests).toEqual([]);
  });

  it('is recognised from the bare address by the public list of versions', async () => {
    const { server, feedUrl } = await start();
    expect(await brightspace.recognises(server.origin, probe)).toBe(true);
    expect(await brightspace.recognises(feedUrl, probe)).toBe(false);
  });

  it('is refused with the next step when the site is something else', async () => {
    const portal = await listen(() => html('<h1>Student portal</h1>'));
    onTestFinished(() => portal.close());
    expect(await brightspace.recognises(portal.origin, probe)).toBe(false);
    await expect(brightspace.locate(portal.origin, probe)).rejects.toThrow(/copy the address/);
  });
});

describe('the allowlist', () => {
  it.each([
    { url: '/d2l/home/100' },
    { url: '/d2l/le/content/100/viewContent/152/View' },
    { url: '/d2l/common/dialogs/quickLink/quickLink.d2l?ou=100&type=lti' },
    { url: '/d2l/api/le/1.100/100/quizzes/115/questions/' },
    { url: '/d2l/api/le/1.100/100/dropbox/folders/111/submissions/' },
    { url: '/d2l/api/le/1.100/100/news/', form: { Title: 'x' } },
    { url: '/d2l/lp/auth/oauth2/token', form: { scope: '*:*:*' } },
    { url: '/content/enforced/100-PHY2010/../../../d2l/home/100' },
    { url: '/content/enforced/100-PHY2010/..%2F..%2F..%2Fd2l/home/100' },
  ])('keeps $url from being sent', async (request) => {
    const { server } = await start();
    const http = createHttp({ root: server.origin, rules: brightspace.http, credential: {}, settings });
    await expect(http.request(request)).rejects.toMatchObject({ code: 'internal' });
    expect(server.requests).toEqual([]);
  });
});

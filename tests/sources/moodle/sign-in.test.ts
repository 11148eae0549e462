import { describe, expect, onTestFinished, test } from 'vitest';
import { html, listen } from '../../../src/demo/loopback.ts';
import { settingsSchema } from '../../../src/model/settings.ts';
import { UserError } from '../../../src/model/user-error.ts';
import { createProbe } from '../../../src/sync/http/client.ts';
import { moodle } from '../../../src/sync/sources/moodle/index.ts';
import { moodleSchool } from './school.ts';

const settings = settingsSchema.parse({ sync: { retryDelayMs: 0 } });
const probe = createProbe(moodle.http, settings);

/** A student at a terminal who picks `way`, and gives each answer from what has been said so far. */
function signIn(school, way, ...answers) {
  const said = [];
  const dialogue = {
    say: (text) => said.push(text),
    choose: async (_, options) => way ?? options[0].value,
    async ask() {
      const answer = answers.shift();
      return typeof answer === 'function' ? answer(said.join('\n')) : answer;
    },
    signInBy: async (other) => ({ token: `by ${other}` }),
  };
  return moodle.signIn.terminal(dialogue, { root: school.root, probe, settings });
}

/** Signs in as a browser would, and gives Moodle's answer to the launch address. */
async function launch(school, url, { again = false } = {}) {
  const body = new URLSearchParams(school.login);
  const login = await fetch(`${school.root}/login/index.php`, { method: 'POST', body, redirect: 'manual' });
  const open = () => fetch(url, { headers: { cookie: login.headers.get('set-cookie') }, redirect: 'manual' });
  if (again) await open();
  const reply = await open();
  return reply.headers.get('location') ?? /href="(.*?)"/.exec(await reply.text())[1];
}

const linkIn = (text) => /http\S+/.exec(text)[0];

describe('finding the site', () => {
  test.each(['', '/learn', '/course/2027/moodle'])('any link leads to a site under "%s"', async (path) => {
    const school = await moodleSchool({ path });
    const links = [
      '',
      '/',
      '/my/',
      '/mod/assign/view.php?id=3#top',
      '/pluginfile.php/9/mod_resource/content/0/a.pdf',
    ];
    for (const link of links) {
      expect(await moodle.locate(` <${school.root}${link}> `, probe)).toEqual({ root: school.root });
      expect(await moodle.recognises(school.root + link, probe)).toBe(true);
    }
    expect(school.violations).toEqual([]);
  });

  test('another kind of site is not taken for Moodle', async () => {
    const other = await listen(() => html('<p>Welcome</p>'));
    onTestFinished(() => other.close());
    expect(await moodle.recognises(`${other.origin}/courses/1`, probe)).toBe(false);
    await expect(moodle.locate(`${other.origin}/courses/1`, probe)).rejects.toThrow(/No Moodle answers/);
  });

  test("a calendar feed's link is left to the feed source", async () => {
    expect(await moodle.recognises((await moodleSchool()).feedUrl, probe)).toBe(false);
  });

  test.each([
    ['web-services-off', /coursepack add ics/],
    ['mobile-service-off', /coursepack add ics/],
    ['offline', /try again later/],
  ])('%s is explained with the next step', async (outage, advice) => {
    const school = await moodleSchool({ outage });
    await expect(moodle.locate(school.url, probe)).rejects.toThrow(advice);
  });
});

describe('by password', () => {
  test('only the token is kept, and a second sign-in gives the same one', async () => {
    const school = await moodleSchool({ path: '/learn' });
    const { username, password } = school.login;
    expect(await signIn(school, undefined, ` ${username} `, password)).toEqual(school.signIn());
    expect(await signIn(school, undefined, username, password)).toEqual(school.signIn());
    expect(school.server.requests.filter(({ url }) => url.search.includes('password'))).toEqual([]);
  });

  test('a wrong password is sent once', async () => {
    const school = await moodleSchool();
    await expect(signIn(school, 'password', 'student', 'wrong')).rejects.toThrow(/did not accept/);
    expect(school.server.requests.filter(({ body }) => body.includes('wrong'))).toHaveLength(1);
  });
});

describe('by the launch hand-over', () => {
  test('a single sign-on school offers the browser first', async () => {
    expect(await signIn(await moodleSchool({ singleSignOn: true }))).toEqual({ token: 'by browser' });
  });

  test.each([
    ['a forced scheme and a fresh session', {}, false],
    ['our scheme and an older session', { anyScheme: true }, true],
  ])('the token is caught with %s', async (_, quirks, again) => {
    const school = await moodleSchool({ singleSignOn: true, path: '/learn', ...quirks });
    const start = await moodle.signIn.browser.start(school.root, probe);
    expect(start.handOver(`${school.root}/login/index.php?token=1`)).toBeUndefined();
    expect(start.handOver(await launch(school, start.url, { again }))).toEqual(school.signIn());
  });

  test('a pasted link may be quoted, wrapped and percent-encoded', async () => {
    const school = await moodleSchool({ singleSignOn: true });
    const paste = async (said) => {
      const [scheme, payload] = (await launch(school, linkIn(said))).split('token=');
      return `"${scheme}token=${encodeURIComponent(payload).replace(/.{60}/g, '$&\r\n')}"`;
    };
    expect(await signIn(school, 'paste', paste)).toEqual(school.signIn());
  });

  test('a link from another sign-in is refused', async () => {
    const school = await moodleSchool({ singleSignOn: true, wrongLaunchHash: true });
    const paste = (said) => launch(school, linkIn(said));
    await expect(signIn(school, 'paste', paste)).rejects.toThrow(/another sign-in/);
  });

  test.each(['https://example.edu/my/', 'moodlemobile://token=OWEyODE2'])('%s is refused', async (pasted) => {
    await expect(signIn(await moodleSchool(), 'paste', pasted)).rejects.toThrow(UserError);
  });

  test('the link serves as a token, without its private part', async () => {
    const school = await moodleSchool();
    const link = await launch(school, linkIn(moodle.signIn.token.help(school.root)[0]));
    const { token } = school.signIn();
    expect([link, token].map(moodle.signIn.token.read)).toEqual([token, token]);
  });
});

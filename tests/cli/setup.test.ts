import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { recognise } from '../../src/cli/setup/recognition.ts';
import { waysIn } from '../../src/cli/setup/sign-in.ts';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { html, listen } from '../../src/demo/loopback.ts';
import { DEMO_SCHOOLS } from '../../src/demo/schools.ts';
import { demoCampus } from '../../src/demo/content/index.ts';
import { settingsSchema } from '../../src/model/settings.ts';
import { loadSource, SOURCE_NAMES } from '../../src/sync/sources/registry.ts';
import { NOW, smallCampus } from '../support/small-campus.ts';
import { hasTerminal, inTerminal } from '../support/terminal.ts';
import { askThrough, newComputer } from './computer.ts';

const SETTINGS = '.local/share/coursepack/config.json';

async function running(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

/** Canvas puts its shard before a course's id. */
const wasRead = ({ server }, { id }) =>
  server.requests.some(({ url }) => url.pathname.includes(`${id}/assignment`));

describe('recognising a link', async () => {
  const sources = await Promise.all(SOURCE_NAMES.map(loadSource));
  const settings = settingsSchema.parse({ sync: { retryDelayMs: 1 } });
  const nameOf = async (link) => (await recognise(link, sources, settings))?.name;

  test.each(DEMO_SCHOOLS)(
    '$name is known by its link or its answers, and its feed as a feed',
    async ({ name, start }) => {
      const school = await running(start(demoCampus({ now: NOW, school: name })));
      expect(await nameOf(` <${school.url}> `)).toBe(name);
      if (name !== 'vtop') expect(await nameOf(school.server.origin)).toBe(name);
      if (school.feedUrl) expect(await nameOf(school.feedUrl)).toBe('ics');
    },
  );

  test('a link of a known shape needs no request, and an unknown site is not guessed at', async () => {
    const site = await running(listen(() => html('<h1>Welcome</h1>')));
    expect(await nameOf(`${site.origin}/courses/12/assignments`)).toBe('canvas');
    expect(await nameOf(`${site.origin}/courses/12/pages/feed.ics`)).toBe('ics');
    expect(await nameOf('Chennai')).toBe('vtop');
    expect(site.requests).toEqual([]);
    expect(await nameOf(site.origin)).toBeUndefined();
    await expect(nameOf('my school')).rejects.toThrow(/not a web address/);
  });
});

test('the longest-lived way in comes first, and a token only where students can make one', async () => {
  vi.stubEnv('DISPLAY', ':0');
  onTestFinished(() => vi.unstubAllEnvs());
  const ways = async (name, signIn) =>
    waysIn(
      await loadSource(name),
      settingsSchema.parse({ signIn: { browserPath: process.execPath, ...signIn } }),
    );
  expect(await ways('canvas')).toEqual(['token', 'browser', 'cookie']);
  expect(await ways('brightspace')).toEqual(['browser', 'cookie']);
  expect(await ways('brightspace', { browserPath: '/nowhere' })).toEqual(['cookie']);
  expect(await ways('vtop')).toEqual(['terminal', 'browser', 'cookie']);
  expect(await ways('moodle', { interactive: false })).toEqual(['token', 'browser']);
});

describe.runIf(hasTerminal)('setup in a terminal', () => {
  const NOW_TEXT = new Date(NOW).toISOString();
  const start = (args = '') => inTerminal({ ...process.env, COURSEPACK_NOW: NOW_TEXT }, `setup ${args}`);

  async function pasteToken(terminal, token) {
    await terminal.shows(/How will you sign in to Canvas[^]*?Enter/);
    terminal.press('enter');
    await terminal.shows(/Paste the token/);
    terminal.type(token);
  }

  test("from a clean home, past a wrong token and Ctrl-C, to an answer through the host's entry", async () => {
    const computer = newComputer();
    computer.write('.cursor/mcp.json', '{}');
    computer.installClaude();
    const school = await running(startCanvas(smallCampus()));
    const [kept, dropped] = school.campus.courses;
    const { token } = school.signIn();

    const first = start();
    await first.shows(/Paste any link/);
    first.type(school.server.origin);
    await pasteToken(first, 'not-the-token');
    await first.shows(/did not accept[^]*Try again/);
    first.press('enter');
    await pasteToken(first, token);
    await first.shows(/Which courses/);
    first.press('interrupt');
    await first.shows(/Run `coursepack setup` to carry on/);
    expect(await first.exit).toBe(1);

    const second = start();
    await second.shows(/already added Canvas[^]*Which courses/);
    second.press('down', 'space', 'enter');
    await second.shows(/Sync complete[^]*What next/);
    second.press('enter');
    await second.shows(/Which assistants[^]*Claude Code[^]*Cursor/);
    second.press('enter');
    await second.shows(/every hour/);
    expect(computer.calls()).toEqual([]);
    second.press('yes');
    await second.shows(/desktop notifications/);
    second.press('down', 'enter');
    expect(await second.exit, second.screen()).toBe(0);

    expect(JSON.parse(computer.read(SETTINGS))).toEqual({ courses: { exclude: ['c1'] } });
    expect([kept, dropped].map((course) => wasRead(school, course))).toEqual([true, false]);
    expect(existsSync(computer.path('.config/systemd/user/coursepack.timer'))).toBe(true);
    expect(first.raw() + second.raw()).not.toContain(token);
    for (const file of ['.cursor/mcp.json', '.claude.json']) {
      const entry = JSON.parse(computer.read(file)).mcpServers.coursepack;
      const answer = await askThrough({ ...entry, env: { COURSEPACK_NOW: NOW_TEXT } }, 'list_deadlines');
      expect(answer).toContain(kept.code);
    }

    const third = start();
    await third.shows(/What next/);
    third.press('down', 'down', 'enter');
    await third.shows(/Which courses/);
    third.press('down', 'space', 'enter');
    await third.shows(/Sync complete[^]*What next/);
    third.press('enter');
    await third.shows(/Already connected: Claude Code, Cursor[^]*already syncs by itself/);
    expect(await third.exit).toBe(0);
    expect(JSON.parse(computer.read(SETTINGS))).toEqual({ courses: { exclude: [] } });
    expect(school.violations).toEqual([]);
  });

  test('unticking one of two courses with the same name and code leaves the other followed', async () => {
    const computer = newComputer();
    const campus = smallCampus();
    const [one, other] = campus.courses;
    Object.assign(other, { name: one.name, code: one.code });
    const school = await running(startCanvas(campus));
    const terminal = start(school.url);
    await pasteToken(terminal, school.signIn().token);
    await terminal.shows(/Which courses/);
    terminal.press('space', 'enter');
    await terminal.shows(/Sync complete/);
    expect([one, other].map((course) => wasRead(school, course))).toEqual([false, true]);
    expect(JSON.parse(computer.read(SETTINGS)).courses.exclude).toEqual(['c1']);
  });

  test('it asks about a site that it cannot tell, offers the feed, and later a new sign-in', async () => {
    const computer = newComputer();
    const portal = await running(listen(() => html('<h1>Portal</h1>')));
    const school = await running(startBrightspace(smallCampus()));
    const first = start(portal.origin);
    await first.shows(/cannot tell[^]*Moodle/);
    first.press('enter');
    await first.shows(/Paste any link/);
    first.type(school.url);
    await first.shows(/Paste the cookie/);
    first.type(school.signIn().cookie);
    await first.shows(/Paste the feed's link/);
    first.type(school.feedUrl);
    await first.shows(/The feed works[^]*Which courses/);
    first.press('enter');
    await first.shows(/What next/);
    first.press('enter');
    await first.shows(/No AI assistant was found[^]*every hour/);
    first.press('no');
    expect(await first.exit).toBe(0);
    expect(computer.calls()).toEqual([]);

    school.expireSignIn();
    const second = start();
    await second.shows(/signed out[^]*Sign in again/);
    second.press('yes');
    await second.shows(/Paste the cookie/);
    second.type(school.signIn().cookie);
    await second.shows(/Sync complete[^]*What next/);
  });

  test('with no terminal it asks nothing, and names the commands for a script', async () => {
    const { code, stderr } = await newComputer().run('setup');
    expect([code, stderr]).toEqual([2, expect.stringContaining('coursepack add')]);
  });
});

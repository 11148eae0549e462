import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';

async function begin(start = startCanvas) {
  const school = await start(smallCampus());
  onTestFinished(() => school.close());
  return { school, student: await newStudent() };
}

const savedFor = (student, name) => student.workspace(({ vault }) => vault.load(name));

const everythingIn = (home) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join();

test('add takes any link of the school and a piped token, and prints no secret', async () => {
  const { school, student } = await begin();
  const link = `${school.url}courses/100/modules?x=1`;
  const input = `"${school.signIn().token}"\r\n`;
  const { code, stdout, stderr } = await student.run(
    'add',
    'canvas',
    link,
    '--name',
    'Uni',
    '--token-stdin',
    { input },
  );
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain(`Added uni: Sam Student at ${school.server.origin}\n`);
  for (const secret of school.secrets()) expect(stdout).not.toContain(secret);
  expect((await savedFor(student, 'uni')).feedUrl).toBe(school.feedUrl);
});

test('a refused token saves nothing, and the error gives the steps to a new one', async () => {
  const { school, student } = await begin();
  const { code, stderr } = await student.run('add', 'canvas', school.url, '--token-stdin', {
    input: 'stale',
  });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/did not accept that token.*\n1\. Open /)]);
  expect(await savedFor(student, 'canvas')).toBeUndefined();
});

test('with no terminal or no browser, nothing prompts and the paste route is explained', async () => {
  const { school, student } = await begin(startBrightspace);
  student.configure({ signIn: { browserPath: join(student.home, 'no-browser') } });
  const plain = await student.run('add', 'brightspace', school.url);
  expect([plain.code, plain.stderr]).toEqual([
    1,
    expect.stringMatching(/no terminal[^]*--cookie-stdin:\n1\. /),
  ]);
  const browser = await student.run('add', 'brightspace', school.url, '--browser');
  expect([browser.code, browser.stderr]).toEqual([
    1,
    expect.stringMatching(/no browser at[^]*--cookie-stdin/),
  ]);
});

test('login finds the signed-out account among several, and then syncs', async () => {
  const { school, student } = await enrolled(startBrightspace(smallCampus()));
  const other = await startCanvas(smallCampus());
  onTestFinished(() => other.close());
  await student.add(other);
  school.expireSignIn();
  await student.sync();
  const { code, stdout } = await student.run('login', '--cookie-stdin', { input: school.signIn().cookie });
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^Signed in to brightspace as Sam Student\.\nSync complete/),
  ]);
  expect(await student.run('logout')).toMatchObject({
    code: 2,
    stderr: 'Name the account: brightspace, canvas.\n',
  });
});

test("another person's sign-in is refused, and the saved one stays", async () => {
  const { school, student } = await enrolled(startCanvas(smallCampus()));
  const before = await savedFor(student, 'canvas');
  school.campus.student = { id: 8, name: 'Robin Roommate' };
  const { code, stderr } = await student.run('login', '--token-stdin', { input: school.signIn().token });
  expect([code, stderr]).toEqual([1, expect.stringContaining("another person's")]);
  expect(await savedFor(student, 'canvas')).toEqual(before);
});

test('a feed can be given while signed out, outlasts the next login, and must be a feed', async () => {
  const { school, student } = await enrolled(startBrightspace(smallCampus()));
  school.expireSignIn();
  const wrong = await student.run('login', '--feed', `${school.feedUrl}x`);
  expect([wrong.code, wrong.stderr]).toEqual([1, expect.stringContaining('Nothing was saved')]);
  expect((await student.run('login', '--feed', school.feedUrl)).stdout).toContain('Saved the calendar feed');
  await student.run('login', '--cookie-stdin', { input: school.signIn().cookie });
  expect((await savedFor(student, 'brightspace')).feedUrl).toBe(school.feedUrl);
});

test('logout ends the sign-in at a school that offers it, leaves no secret, and keeps the courses', async () => {
  const { school, student } = await enrolled(startVtop(smallCampus()));
  expect((await student.run('logout')).code).toBe(0);
  expect(school.server.requests.at(-1).url.pathname).toBe('/vtop/logout');
  for (const secret of school.secrets()) expect(everythingIn(student.home)).not.toContain(secret);
  expect(await student.ask('list_deadlines')).toMatch(/signed-out[^]*Problem set 4/);
});

test('a token from the environment adds and syncs, and is never written', async () => {
  const { school, student } = await begin();
  const { token } = school.signIn();
  const env = { COURSEPACK_TOKEN_CANVAS: token };
  expect((await student.run('add', 'canvas', school.url, { env })).code).toBe(0);
  expect((await student.run('sync', '--quick', { env })).code).toBe(0);
  expect(everythingIn(student.home)).not.toContain(token);
});

test.runIf(process.platform === 'linux')('--clipboard tells a cookie from a token by itself', async () => {
  const { school, student } = await begin();
  const [, value] = /canvas_session=([^;]*)/.exec(school.signInWithCookie().cookie);
  writeFileSync(join(student.home, 'wl-paste'), `#!/bin/sh\necho '${value}'`, { mode: 0o700 });
  const { code } = await student.run('add', 'canvas', school.url, '--clipboard', {
    env: { PATH: student.home },
  });
  expect(code).toBe(0);
  expect((await savedFor(student, 'canvas')).token).toBeUndefined();
});

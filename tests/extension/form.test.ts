import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { takeForm } from '../../src/extension/form.ts';
import { takeTurn } from '../../src/extension/turn.ts';
import { HOUR, MINUTE } from '../../src/model/when.ts';
import { activeAccounts } from '../../src/store/accounts.ts';
import { setState } from '../../src/store/state.ts';
import { signOut } from '../../src/sync/sign-in/accounts.ts';
import { openVault } from '../../src/sync/sign-in/vault.ts';
import { smallCampus } from '../support/small-campus.ts';
import { newStudent } from '../support/student.ts';
import { hasBuiltInSqlite } from './node-sqlite.ts';

const COMMAND = /coursepack [a-z]| --[a-z]/;

afterEach(() => vi.unstubAllEnvs());

async function running(start) {
  const school = await start(smallCampus());
  onTestFinished(() => school.close());
  return school;
}

async function extensionAt(start = startCanvas) {
  vi.stubEnv('COURSEPACK_EXTENSION', 'syncing');
  const school = await running(start);
  const student = await newStudent({ settings: { files: { download: false } } });
  const turn = (form, { after = MINUTE, isFirst = true } = {}) => {
    student.now = school.campus.now += after;
    return takeTurn({ home: student.home, form, isFirst }, student.now);
  };
  const saved = () => student.workspace(({ vault }) => vault.load(school.source));
  const names = () => student.workspace(async ({ db }) => (await activeAccounts(db)).map(({ name }) => name));
  const [secret] = Object.values(school.signIn());
  return { school, student, turn, saved, names, form: { url: school.url, secret } };
}

test('unfilled placeholders count as empty, and the form leaves the environment', () => {
  const env = {
    COURSEPACK_FORM_URL: ' ',
    COURSEPACK_FORM_SECRET: '${user_config.sign_in}',
    COURSEPACK_FORM_FEED: ' https://school.example/a.ics\n',
  };
  expect(takeForm(env)).toEqual({ feed: 'https://school.example/a.ics' });
  expect(env).toEqual({});
});

describe.skipIf(!hasBuiltInSqlite)('the settings form', () => {
  test.for([startCanvas, startBrightspace, startMoodle])(
    'an address and a secret are enough (%$)',
    async (start) => {
      const { student, turn, form } = await extensionAt(start);
      await turn(form);
      expect(await student.ask('list_deadlines')).toMatch(/^Complete[^]*Problem set 4/);
      expect(await student.ask('get_status')).not.toMatch(COMMAND);
    },
  );

  test('a Canvas cookie is told from a token', async () => {
    const { school, turn, form, saved } = await extensionAt();
    await turn({ ...form, secret: school.signInWithCookie().cookie });
    expect(await saved()).toMatchObject({ cookies: [expect.stringContaining('canvas_session=')] });
  });

  test('restarts cost the school nothing until an hour has passed, or while a timer is running', async () => {
    const { student, school, turn, form } = await extensionAt();
    await turn(form);
    school.server.requests.length = 0;
    await turn(form, { after: 50 * MINUTE });
    expect(school.server.requests).toEqual([]);
    await turn(form, { after: 10 * MINUTE });
    expect(school.server.requests.splice(0)).not.toEqual([]);

    const timer = { kind: 'launchd', everyMinutes: 120, installedAt: student.now };
    await student.workspace(({ db }) => setState(db, 'timer', timer));
    await turn(form, { after: 2 * HOUR });
    expect(school.server.requests).toEqual([]);
  });

  test('a lapsed token is mended in the form, and the new one syncs at once', async () => {
    const { student, school, turn, form } = await extensionAt();
    await turn(form);
    school.expireSignIn();
    await turn(form, { after: HOUR });
    const lapsed = await student.ask('list_deadlines');
    expect(lapsed).toMatch(/\[signed-out\].*new token or cookie in Coursepack's settings form/);
    expect(lapsed).not.toMatch(COMMAND);

    await turn({ ...form, secret: school.signIn().token });
    expect(await student.ask('list_deadlines')).toMatch(/^Complete/);
  });

  test('a sign-in or sign-out in a terminal outlasts the old form, whatever else in it changes', async () => {
    const { student, school, turn, form, saved } = await extensionAt();
    await turn(form);
    const pasted = school.signIn();
    await student.add(school, undefined, { pasted });
    await turn(form, { after: HOUR });
    await turn({ ...form, url: `${new URL(school.url).origin}/courses/1`, feed: school.feedUrl });
    expect(await saved()).toMatchObject(pasted);

    await student.workspace(async (workspace) => signOut(workspace, (await activeAccounts(workspace.db))[0]));
    await turn(form);
    expect(await saved()).toBeUndefined();
  });

  test('a token entered while the school was down is tried again, but not over a newer sign-in', async () => {
    const { student, school, turn, form, saved } = await extensionAt();
    async function enterWhileDown(secret) {
      school.server.intercept = () => ({ status: 503 });
      await turn({ ...form, secret });
      school.server.intercept = undefined;
    }
    await enterWhileDown(form.secret);
    await turn(form, { after: HOUR, isFirst: false });
    expect(await saved()).toMatchObject({ token: form.secret });

    const [older, newer] = [school.signIn(), school.signIn()];
    await enterWhileDown(older.token);
    student.now += 1;
    await student.add(school, undefined, { pasted: newer });
    await turn({ ...form, secret: older.token });
    expect(await saved()).toMatchObject(newer);
    expect(await student.ask('list_deadlines')).not.toContain('form-unused');
  });

  test('a copy that outlives a change of the form does not bring its token back', async () => {
    const { school, turn, form, saved } = await extensionAt();
    await turn(form);
    const { token } = school.signIn();
    await turn({ ...form, secret: token });
    await turn(form, { isFirst: false });
    expect(await saved()).toMatchObject({ token });
  });

  test.skipIf(process.platform === 'darwin')('a new token replaces one sealed in the keychain', async () => {
    const { student, school, turn, form, saved } = await extensionAt();
    await student.add(school);
    const keychain = async () => ({ state: 'open', secret: 'ab'.repeat(32) });
    await openVault(student.home, keychain).save('canvas', school.signIn());
    await expect(saved()).rejects.toThrow('keychain');
    await turn(form);
    expect(await saved()).toMatchObject({ token: form.secret });
  });

  test("one school's token is never sent to the next address", async () => {
    const { student, turn, form, names } = await extensionAt();
    const other = await running(startCanvas);
    await turn(form);
    await turn({ ...form, url: other.url });
    expect(JSON.stringify(other.server.requests)).not.toContain(form.secret);
    expect(await student.ask('list_deadlines')).toMatch(/\[form-unused\].*so it was not sent/);
    await turn({ url: other.url, secret: other.signIn().token });
    expect(await names()).toEqual(['canvas', 'canvas-2']);
  });

  test.for([
    ['a wrong token', { secret: '6592~wrong' }, /did not accept that token.*New Access Token/],
    ['a missing token', { secret: undefined }, /no token or cookie.*New Access Token/],
    ['a missing address', { url: undefined }, /not the school's address/],
    ['a wrong address', { url: 'my school' }, /not a web address/],
  ])('%s is told in the answer, which cannot pass for an empty one', async ([, change, cause]) => {
    const { student, turn, form } = await extensionAt();
    await turn({ ...form, ...change });
    const answer = await student.ask('list_deadlines');
    expect(answer).toMatch(cause);
    expect(answer).toContain('Cannot tell');
    expect(answer).not.toMatch(COMMAND);
    expect(answer).not.toContain('6592~');
  });

  test('a feed alone brings dates, and moves behind the sign-in that comes later', async () => {
    const { student, school, turn, form, names, saved } = await extensionAt();
    await turn({ url: school.feedUrl });
    expect(await names()).toEqual(['ics']);
    expect(await student.ask('list_deadlines')).toContain('Problem set 4');

    await turn({ ...form, feed: school.feedUrl });
    expect(await names()).toEqual(['canvas']);
    expect(await saved()).toMatchObject({ feedUrl: school.feedUrl });
    expect((await student.ask('list_deadlines')).match(/Problem set 4/g)).toHaveLength(1);
  });
});

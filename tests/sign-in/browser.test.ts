import { existsSync, statSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { PASSWORD, USERNAME } from '../../src/demo/moodle/sign-in.ts';
import { SSO_STUDENT, startSingleSignOn } from '../../src/demo/sso/index.ts';
import { smallCampus } from '../support/small-campus.ts';
import { newStudent } from '../support/student.ts';
import { fillIn, giveBrowser, hasBrowser } from './browser.ts';

async function begin(start) {
  const school = await start(smallCampus());
  const sso = await startSingleSignOn(
    school.server,
    () => (school.signInWithCookie ?? school.signIn)().cookie,
  );
  onTestFinished(() => Promise.all([school.close(), sso.close()]));
  const student = await newStudent();
  const saved = () => student.workspace(({ vault }) => vault.load(school.source));
  return {
    school,
    sso,
    student,
    saved,
    browser: giveBrowser(student),
    add: ['add', school.source, school.url],
  };
}

async function throughSso(page) {
  const { code, ...password } = SSO_STUDENT;
  await fillIn(page, password);
  await fillIn(page, { code });
}

describe.skipIf(!hasBrowser)('a real browser', { timeout: 240_000 }, () => {
  test("passes single sign-on with a second factor, and only the school's cookies are kept", async () => {
    const { school, sso, student, saved, browser, add } = await begin(startCanvas);
    const { code, stdout, profile, given } = await browser.run([...add, '--browser'], throughSso);
    expect([code, stdout]).toEqual([0, expect.stringContaining('Added canvas: Sam Student')]);
    expect(given).not.toContain('--headless');
    expect(existsSync(profile)).toBe(false);
    expect(sso.secrets).toHaveLength(2);
    for (const secret of [...sso.secrets, SSO_STUDENT.password])
      expect(JSON.stringify(await saved())).not.toContain(secret);
    expect(await student.sync()).toMatchObject({ outcome: 'complete' });

    school.expireSignIn();
    expect(await student.sync()).toMatchObject({ outcome: 'sign-in-needed' });
    expect(browser.takeArguments()).toBeUndefined();
  });

  test('that is remembered renews silently, gives up at a prompt, and goes at logout', async () => {
    const { school, sso, student, saved, browser, add } = await begin(startBrightspace);
    const { profile } = await browser.run([...add, '--remember-browser'], throughSso);
    expect(statSync(profile).mode & 0o777).toBe(0o700);

    school.expireSignIn();
    expect(await student.sync()).toMatchObject({ outcome: 'complete' });
    expect(browser.takeArguments()).toContain('--headless');
    for (const secret of sso.secrets) expect(JSON.stringify(await saved())).not.toContain(secret);

    school.expireSignIn();
    sso.forget();
    sso.server.requests.length = 0;
    expect(await student.sync()).toMatchObject({ outcome: 'sign-in-needed' });
    expect(new Set(sso.server.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
    browser.takeArguments();
    await student.sync();
    expect(browser.takeArguments()).toBeUndefined();

    expect((await browser.run(['login', '--browser'], throughSso)).stdout).toContain('Sync complete');
    school.expireSignIn();
    expect(await student.sync()).toMatchObject({ outcome: 'complete' });

    await student.run('logout');
    expect([existsSync(profile), await saved()]).toEqual([false, undefined]);
  });

  test('that is closed too soon saves nothing, and says what to do', async () => {
    const { saved, browser, add } = await begin(startCanvas);
    const { code, stderr, profile } = await browser.run([...add, '--remember-browser'], async (page) => {
      await page.waitForSelector('[name=password]');
      await page.close();
    });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/window was closed.*--paste/)]);
    expect([existsSync(profile), await saved()]).toEqual([false, undefined]);
  });

  test('catches a token that the school hands over to an app, and keeps no cookie', async () => {
    const school = await startMoodle(smallCampus(), { singleSignOn: true });
    onTestFinished(() => school.close());
    const student = await newStudent();
    const { code } = await giveBrowser(student).run(['add', 'moodle', school.url, '--browser'], (page) =>
      fillIn(page, { username: USERNAME, password: PASSWORD }),
    );
    expect(code).toBe(0);
    const { token, cookies } = await student.workspace(({ vault }) => vault.load('moodle'));
    expect([token, cookies]).toEqual([school.signIn().token, undefined]);
  });
});

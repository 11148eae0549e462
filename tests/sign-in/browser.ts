import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { vi } from 'vitest';
import { installedBrowser } from '../../src/sync/sign-in/chromium.ts';

export const hasBrowser = process.platform !== 'win32' && installedBrowser() !== undefined;

const LOOPBACK_ONLY = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  '"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"',
];

/** Gives the student a real browser that needs no screen, and that the test can type into as they would. */
export function giveBrowser(student) {
  const [path, log] = ['browser.sh', 'browser-arguments'].map((name) => join(student.home, name));
  const flags = [...LOOPBACK_ONLY, '--headless', '--no-sandbox', '--remote-debugging-port=0'];
  const script = [
    '#!/bin/sh',
    'export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:',
    'for each; do case $each in --user-data-dir=*) rm -f "${each#*=}/DevToolsActivePort";; esac; done',
    `printf '%s\\n' "$@" > "${log}"`,
    `exec "${installedBrowser()}" ${flags.join(' ')} "$@"`,
  ];
  writeFileSync(path, script.join('\n'), { mode: 0o700 });
  student.configure({ signIn: { browserPath: path } });

  const browser = {
    /** What Coursepack last started it with, if it has since this was last asked. */
    takeArguments() {
      const given = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : undefined;
      rmSync(log, { force: true });
      return given;
    },

    /** Runs a command, and does the student's part in the window that it opens. */
    async run(args, act) {
      browser.takeArguments();
      const running = student.run(...args, { env: { DISPLAY: ':unused' } });
      const { profile, port } = await vi.waitFor(
        () => {
          const profile = /^--user-data-dir=(.*)$/m.exec(readFileSync(log, 'utf8'))[1];
          return {
            profile,
            port: /^(\d+)\n/.exec(readFileSync(join(profile, 'DevToolsActivePort'), 'utf8'))[1],
          };
        },
        { timeout: 90_000 },
      );
      const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
      await act(context.pages()[0] ?? (await context.waitForEvent('page')));
      const result = await running;
      return { ...result, profile, given: browser.takeArguments() };
    },
  };
  return browser;
}

/** The window may close before the press has been reported back. */
export async function fillIn(page, fields) {
  for (const [name, value] of Object.entries(fields))
    await page.fill(`[name=${name}]`, value, { timeout: 90_000 });
  await page.keyboard.press('Enter').catch(() => undefined);
}

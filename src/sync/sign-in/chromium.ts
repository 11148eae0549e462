import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { extensionMode } from '../../model/extension.ts';
import type { Settings } from '../../model/settings.ts';
import { messageOf, UserError } from '../../model/user-error.ts';

/** No browser can be opened here, so the student needs another way in. */
export class NoBrowser extends UserError {}

/** The student's own Chrome, Edge or Chromium, in that order. */
export function installedBrowser(): string | undefined {
  return usualPlaces().find((path) => existsSync(path));
}

function usualPlaces(): string[] {
  const under = (folders: (string | undefined)[], programs: string[]): string[] =>
    programs.flatMap((program) => folders.flatMap((folder) => (folder ? [join(folder, program)] : [])));
  const { env, platform } = process;
  if (platform === 'darwin') {
    const programs = ['Google Chrome', 'Microsoft Edge', 'Chromium'].map(
      (app) => `${app}.app/Contents/MacOS/${app}`,
    );
    return under(['/Applications', join(homedir(), 'Applications')], programs);
  }
  if (platform === 'win32') {
    return under(
      [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']],
      [
        'Google/Chrome/Application/chrome.exe',
        'Microsoft/Edge/Application/msedge.exe',
        'Chromium/Application/chrome.exe',
      ],
    );
  }
  // A timer's PATH is short.
  return under(
    [...(env.PATH ?? '').split(delimiter), '/usr/bin', '/snap/bin'],
    ['google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium', 'chromium-browser'],
  );
}

export function hasDisplay(): boolean {
  const { platform, env } = process;
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Without a `profile` folder, the browser gets a temporary one that is deleted when it closes. */
export async function openBrowser(
  settings: Settings,
  { profile = '', headless }: { profile?: string; headless: boolean },
): Promise<BrowserContext> {
  if (extensionMode()) throw new NoBrowser('The Claude Desktop extension cannot open a browser.');
  const executablePath = settings.signIn.browserPath ?? installedBrowser();
  if (!executablePath) throw new NoBrowser('No Chrome, Edge or Chromium was found.');
  if (!existsSync(executablePath)) {
    throw new NoBrowser(`There is no browser at ${executablePath}, which signIn.browserPath names.`);
  }
  if (!headless && !hasDisplay()) throw new NoBrowser('There is no display to open a browser on.');

  const { chromium } = await import('playwright-core');
  const { proxy } = settings.sync;
  try {
    return await chromium.launchPersistentContext(profile, {
      executablePath,
      headless,
      // People type real passwords here. Chromium refuses its sandbox to root alone.
      chromiumSandbox: process.getuid?.() !== 0,
      viewport: null,
      acceptDownloads: false,
      proxy: proxy ? proxyOf(new URL(proxy)) : undefined,
      // A sync that renews a sign-in has its own way of stopping.
      handleSIGINT: !headless,
      timeout: 60_000,
    });
  } catch (error) {
    const inUse = /ProcessSingleton|already in use|existing browser session/i.test(messageOf(error));
    if (inUse)
      throw new UserError(
        "This account's sign-in browser is open already. Close it, or try again in a minute.",
      );
    throw new NoBrowser(`The browser at ${executablePath} did not start.`);
  }
}

function proxyOf({ protocol, host, username, password }: URL): {
  server: string;
  username: string;
  password: string;
} {
  return {
    server: `${protocol}//${host}`,
    username: decodeURIComponent(username),
    password: decodeURIComponent(password),
  };
}

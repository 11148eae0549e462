import { rmSync } from 'node:fs';
import { MINUTE } from '../../model/when.ts';
import { UserError } from '../../model/user-error.ts';
import type { Credential } from '../credential.ts';
import { watchSignIn } from './browser-watch.ts';
import { NoBrowser, openBrowser } from './chromium.ts';
import { profileFolder, rememberBrowser, remembersBrowser, resumeRenewal } from './profile.ts';
import type { SignInSite } from './site.ts';

const PATIENCE = 10 * MINUTE;

/** The student signs in by hand in a window of their own browser. */
export async function signInByBrowser(
  site: SignInSite,
  { remember = false, say }: { remember?: boolean; say: (text: string) => void },
): Promise<Credential> {
  const { home, account, root, source } = site;
  if (!source.signIn.browser) throw new NoBrowser(`${source.label} has no browser sign-in.`);
  const start = await source.signIn.browser.start(root, site.probe);
  const remembered = remembersBrowser(home, account);
  if (remember) await rememberBrowser(home, account);
  const profile = remember || remembered ? profileFolder(home, account) : undefined;
  const { host } = new URL(root);

  // Ctrl-C ends the process from within the browser's driver, and must not leave a new profile behind.
  const discard = (): void => {
    if (!remembered) rmSync(profileFolder(home, account), { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', discard);
  try {
    const browser = await openBrowser(site.settings, { profile, headless: false });
    say(`Sign in to ${host} in the window that opened. It closes by itself when you are in.`);
    const watched = await watchSignIn(browser, site, start, { patience: PATIENCE }).finally(() =>
      browser.close(),
    );
    if (watched.outcome === 'signed-in') {
      await resumeRenewal(home, account);
      return watched.credential;
    }
    if (watched.outcome === 'unreachable') {
      throw new UserError(`The browser could not reach ${host}. Check the connection and try again.`);
    }
    const ending = watched.outcome === 'closed' ? 'The window was closed' : 'Ten minutes passed';
    const hint =
      watched.refusal?.message ?? 'If you were signed in at another address, add that address instead.';
    throw new UserError(
      `${ending} before ${host} accepted a sign-in. ${hint} If the school refuses this browser, paste a cookie instead (--paste).`,
    );
  } catch (error) {
    discard();
    throw error;
  } finally {
    process.off('exit', discard);
  }
}

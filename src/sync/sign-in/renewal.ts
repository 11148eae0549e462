import { systemClock } from '../../model/clock.ts';
import { UserError } from '../../model/user-error.ts';
import type { Credential } from '../credential.ts';
import { hasCode, SourceError } from '../source-error.ts';
import { watchSignIn } from './browser-watch.ts';
import { openBrowser } from './chromium.ts';
import { mayRenew, pauseRenewal, profileFolder } from './profile.ts';
import type { SignInSite } from './site.ts';

const PATIENCE = 45_000;

/**
 * Lets the remembered browser pass through single sign-on with no window and no input.
 * Gives nothing where no browser is remembered, or where the school wants the student.
 */
export async function renewSilently(site: SignInSite): Promise<Credential | undefined> {
  const { home, account, source } = site;
  if (!source.signIn.browser || !mayRenew(home, account)) return undefined;
  try {
    const start = await source.signIn.browser.start(site.root, site.probe);
    const browser = await openBrowser(site.settings, {
      profile: profileFolder(home, account),
      headless: true,
    });
    const watched = await watchSignIn(browser, site, start, {
      patience: PATIENCE,
      stopAtPrompt: true,
    }).finally(() => browser.close());
    if (watched.outcome === 'signed-in') return { ...watched.credential, signedInAt: systemClock() };
    if (watched.outcome === 'prompted' || watched.outcome === 'timeout') await pauseRenewal(home, account);
  } catch (error) {
    if (!(error instanceof UserError || error instanceof SourceError)) throw error;
    if (hasCode(error, 'wrong-person')) await pauseRenewal(home, account);
  }
  return undefined;
}

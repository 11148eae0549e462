import { UserError } from '../../../model/user-error.ts';
import { pastedUrl } from '../../pasted-url.ts';
import { hasCode, SourceError } from '../../source-error.ts';
import type { Probe, Source } from '../../source.ts';
import { connect } from './connection.ts';
import { brightspaceFeed } from './feed.ts';
import { rules } from './rules.ts';
import { readVersions } from './session.ts';

export const brightspace: Source = {
  name: 'brightspace',
  label: 'Brightspace',
  http: rules,
  feed: brightspaceFeed,
  connect,

  async locate(pasted, probe) {
    const url = pastedUrl(pasted);
    if (await isBrightspace(url, probe)) return { root: url.origin };
    throw new UserError(
      `${url.host} does not answer as Brightspace. Open one of your courses and copy the address from there: it holds /d2l/.`,
    );
  },

  async recognises(pasted, probe) {
    const url = pastedUrl(pasted);
    // A calendar feed's link is an account of another kind.
    if (url.pathname.endsWith('.ics')) return false;
    return isBrightspace(url, probe).catch((error: unknown) => {
      if (error instanceof SourceError) return false;
      throw error;
    });
  },

  signIn: {
    browser: { start: (root) => ({ url: `${root}/d2l/home` }) },
    cookie: {
      names: ['d2lSessionVal', 'd2lSecureSessionVal'],
      help: (root) => [
        `Sign in at ${root}/d2l/home in your browser.`,
        'Open the developer tools (F12), choose Network, and reload the page.',
        'Click the first request, and find Cookie among its request headers.',
        'Copy its whole value. It must hold both d2lSessionVal and d2lSecureSessionVal.',
      ],
    },
    token: {
      help: (root) => [
        `Ask the administrators of ${root} for an OAuth 2 access token with read scopes. Students cannot make one.`,
        'Paste the access token. When it runs out, sign in again with a new one.',
      ],
    },
  },
};

/** A school that cannot be reached throws, since that is no answer either way. */
async function isBrightspace({ pathname, origin }: URL, probe: Probe): Promise<boolean> {
  if (/^\/(d2l|content\/enforced)(\/|$)/i.test(pathname)) return true;
  try {
    await readVersions(probe(origin));
    return true;
  } catch (error) {
    if (hasCode(error, 'not-found', 'unrecognised', 'closed', 'signed-out')) return false;
    throw error;
  }
}

import { UserError } from '../../../model/user-error.ts';
import { HOUR } from '../../../model/when.ts';
import { pastedUrl } from '../../pasted-url.ts';
import type { Source } from '../../source.ts';
import { campusAt, campusNamed, rootOf } from './campuses.ts';
import { syncRules } from './rules.ts';

export const vtop: Source = {
  name: 'vtop',
  label: 'VTOP',
  http: syncRules,

  locate(pasted) {
    if (campusNamed(pasted) ?? /[.:]/.test(pasted)) return { root: rootOf(pasted) };
    throw new UserError("Name your campus (vellore, chennai, ap or bhopal), or paste VTOP's web address.");
  },

  recognises(pasted) {
    if (campusNamed(pasted)) return true;
    const { hostname, pathname } = pastedUrl(pasted);
    return campusAt(hostname) !== undefined || /^\/vtop(\/|$)/.test(pathname);
  },

  signIn: {
    terminal: async (dialogue, site) => (await import('./sign-in.ts')).signIn(dialogue, site),
    browser: { start: (root) => ({ url: `${root}/open/page` }) },
    cookie: {
      names: ['JSESSIONID'],
      help: (root) => [
        `Sign in at ${root} in your browser.`,
        'Open the developer tools (F12), choose Network, and click any menu in VTOP.',
        'Select the request that appears, and copy its whole Cookie header: JSESSIONID alone is not enough.',
        "If VTOP refuses it, set sync.userAgent in config.json to that request's User-Agent.",
      ],
    },
    signOut: async (site) => (await import('./sign-in.ts')).signOut(site),
    maxAge: 6 * HOUR,
  },

  connect: async (context) => (await import('./connection.ts')).connect(context),
};

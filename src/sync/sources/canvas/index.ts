import type { HttpRules } from '../../http/types.ts';
import { pastedUrl } from '../../pasted-url.ts';
import { hasCode, SourceError } from '../../source-error.ts';
import type { Probe, Source } from '../../source.ts';
import { allows } from './allowlist.ts';
import { canvasFeed } from './feed.ts';
import { ID } from './ids.ts';
import { classify } from './refusals.ts';

const CANVAS_HOST = /(?:^|\.)instructure\.com$|^canvas\./;
const CANVAS_PATH = new RegExp(
  `^/courses/${ID}/(?:assignments|discussion_topics|modules|pages|quizzes)\\b|^/login/canvas$`,
);

const http: HttpRules = {
  allows,
  classify,
  headers: { accept: 'application/json+canvas-string-ids, application/json' },
  // Each request in flight holds a deposit against Canvas's limit, which a cookie shares with the student's browser.
  parallel: 4,
  authorize({ headers }, { token }) {
    if (token) headers.set('authorization', `Bearer ${token}`);
  },
};

export const canvas: Source = {
  name: 'canvas',
  label: 'Canvas',
  http,
  locate: (pasted) => ({ root: pastedUrl(pasted).origin }),
  recognises(pasted, probe) {
    const { hostname, pathname, origin } = pastedUrl(pasted);
    return CANVAS_HOST.test(hostname) || CANVAS_PATH.test(pathname) || answersAsCanvas(origin, probe);
  },
  signIn: {
    token: {
      lasting: true,
      help: (root) => [
        `Open ${root}/profile/settings in your browser.`,
        'Under "Approved Integrations", choose "New Access Token". If the button is missing, sign in with the browser or a cookie.',
        'Give "Coursepack" as the purpose, generate the token, and copy it.',
      ],
    },
    cookie: {
      names: ['canvas_session', '_normandy_session'],
      help: (root) => [
        `Sign in at ${root} in your browser.`,
        "Open the developer tools (F12), choose Network, reload the page, and pick the page's own request.",
        'Copy the value of its Cookie header. The value of canvas_session alone also works at most schools.',
      ],
    },
    browser: { start: (root) => ({ url: `${root}/login` }) },
  },
  feed: canvasFeed,
  connect: async (context) => (await import('./connection.ts')).connect(context),
};

/** Canvas has its own way of turning a stranger away from the API. */
async function answersAsCanvas(root: string, probe: Probe): Promise<boolean> {
  const rules: HttpRules = {
    ...http,
    classify: ({ status, headers, text }) =>
      status === 401 &&
      (headers.get('www-authenticate')?.includes('canvas') || text.includes('"unauthenticated"'))
        ? new SourceError('signed-out', 'Canvas asked for a sign-in.')
        : new SourceError('unrecognised', 'This is not Canvas.'),
  };
  try {
    await probe(root, rules).request({ url: '/api/v1/users/self/profile' });
    return false;
  } catch (error) {
    return hasCode(error, 'signed-out');
  }
}

import type { HttpResponse, HttpRules, Outgoing } from '../../http/types.ts';
import { SourceError } from '../../source-error.ts';

/** Every route that is ever requested, with `#` for an id. A trailing slash is part of a route. */
const ROUTES = new Set([
  '/d2l/api/versions/',
  '/d2l/lp/auth/xsrf-tokens',
  '/d2l/le/content/#/topics/files/download/#/DirectFileTopicDownload',
  ...['organization/info', 'users/whoami', 'enrollments/myenrollments/'].map(
    (route) => `/d2l/api/lp/#.#/${route}`,
  ),
  ...[
    'calendar/events/myEvents/',
    'calendar/events/myEventsWithOccurrences/',
    'content/myItems/',
    'grades/final/values/myGradeValues/',
    '#/calendar/events/myEvents/',
    '#/calendar/events/myEventsWithOccurrences/',
    '#/checklists/',
    '#/checklists/#/items/',
    '#/content/myItems/',
    '#/content/toc',
    '#/content/topics/#/file',
    '#/discussions/forums/',
    '#/discussions/forums/#/topics/',
    '#/discussions/forums/#/topics/#/posts/',
    '#/dropbox/folders/',
    '#/dropbox/folders/#/attachments/#',
    '#/dropbox/folders/#/feedback/group/#/attachments/#',
    '#/dropbox/folders/#/feedback/user/#/attachments/#',
    '#/dropbox/folders/#/submissions/#/files/#',
    '#/dropbox/folders/#/submissions/mysubmissions/',
    '#/grades/',
    '#/grades/categories/',
    '#/grades/final/values/myGradeValue',
    '#/grades/values/myGradeValues/',
    '#/news/',
    '#/news/#/attachments/#',
    '#/overview',
    '#/overview/attachment',
    '#/quizzes/',
    '#/rubrics/',
  ].map((route) => `/d2l/api/le/#.#/${route}`),
]);

/** A file in a course's own folder. An escaped slash could lead out of it. */
const COURSE_FILE = /^\/content\/enforced\/\d+(-[^/]*)?\/(?!.*%(2f|5c)).+/i;

/** The page that stands in for an answer after the sign-in has lapsed is about 300 bytes. */
const LARGEST_STUB = 2000;

export const rules: HttpRules = {
  parallel: 4,
  allows: ({ method, path }) =>
    method === 'GET' && (ROUTES.has(path.replace(/\b\d+\b/g, '#')) || COURSE_FILE.test(path)),
  authorize({ headers }, { token }) {
    if (token) headers.set('authorization', `Bearer ${token}`);
  },
  classify: (response, request) =>
    asksToSignIn(response, request)
      ? new SourceError('signed-out', 'The Brightspace sign-in has lapsed.')
      : undefined,
};

function asksToSignIn({ status, headers, text }: HttpResponse, { path }: Outgoing): boolean {
  // Everyone who is signed in may ask who they are. Anywhere else, a 403 may be a closed tool.
  if (path.endsWith('/users/whoami') && status >= 300 && (status < 400 || status === 403)) return true;
  if (status >= 300) return /\/d2l\/(login|lp\/auth\/)/i.test(headers.get('location') ?? '');
  return isLoginStub(text);
}

/** A teacher's own page may mention the login address too, but it has something to show. */
function isLoginStub(text: string): boolean {
  if (text.length > LARGEST_STUB || !text.includes('location.replace') || !text.includes('/d2l/login'))
    return false;
  return text.replace(/<(script|noscript|title|style)\b[^]*?<\/\1>|<[^>]*>/gi, '').trim() === '';
}

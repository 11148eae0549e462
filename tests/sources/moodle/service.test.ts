import { expect, test } from 'vitest';
import { html } from '../../../src/demo/loopback.ts';
import { settingsSchema } from '../../../src/model/settings.ts';
import { createHttp } from '../../../src/sync/http/client.ts';
import { moodle } from '../../../src/sync/sources/moodle/index.ts';
import { BATCH, SERVICE_PATH } from '../../../src/sync/sources/moodle/rules.ts';
import { Service } from '../../../src/sync/sources/moodle/service.ts';
import { moodleSchool } from './school.ts';

const settings = settingsSchema.parse({ sync: { retryDelayMs: 0 } });

async function connected(quirks) {
  const school = await moodleSchool(quirks);
  const http = createHttp({ root: school.root, rules: moodle.http, credential: school.signIn(), settings });
  const service = await Service.open(http);
  school.server.requests.length = 0;
  const contents = (courseid) =>
    service.call('core_course_get_contents', { courseid }).then(
      ([general]) => general.name,
      ({ code }) => code,
    );
  return { school, http, service, contents };
}

test('calls made together travel twenty to a request, one request at a time', async () => {
  const { school, contents } = await connected();
  school.server.latency = 5;
  const answers = await Promise.all(Array.from({ length: 45 }, () => contents(1000)));
  expect(new Set(answers)).toEqual(new Set(['General']));
  expect(school.server.requests).toHaveLength(3);
  expect(school.server.peakParallel).toBe(1);
});

test('the calls after a refused one are sent again', async () => {
  const { contents } = await connected();
  expect(await Promise.all([1000, 5, 2000, 6].map(contents))).toEqual([
    'General',
    'closed',
    'General',
    'closed',
  ]);
});

test('a call that crashes the server spoils only itself', async () => {
  const { school, contents } = await connected();
  school.server.intercept = (request, next) =>
    /(=|%3A)2000/.test(request.body) ? html('Fatal error', 500) : next(request);
  expect(await Promise.all([1000, 2000, 1000].map(contents))).toEqual(['General', 'school-error', 'General']);
});

test('a site without the batch function is asked call by call', async () => {
  const { school, contents } = await connected({ disabledFunctions: [BATCH] });
  expect(await Promise.all([1000, 2000].map(contents))).toEqual(['General', 'General']);
  expect(school.server.requests).toHaveLength(2);
});

test.each([
  ['an expired token', (school) => school.expireSignIn(), 'signed-out'],
  ['the service switched off', ({ quirks }) => (quirks.outage = 'mobile-service-off'), 'blocked'],
  [
    'one function switched off',
    ({ quirks }) => (quirks.disabledFunctions = ['core_course_get_contents']),
    'closed',
  ],
  ['a new site policy', ({ quirks }) => (quirks.outage = 'sitepolicynotagreed'), 'action-needed'],
])('%s in the middle of a run is told from the others', async (_, happen, code) => {
  const { school, contents } = await connected({ german: true, version: '5.0' });
  happen(school);
  expect(await Promise.all([1000, 2000].map(contents))).toEqual([code, code]);
});

const read = 'core_course_get_contents';

test.each([
  { wsfunction: 'mod_page_view_page' },
  { wsfunction: 'mod_quiz_get_attempt_summary' },
  { wsfunction: `${read}_and_more` },
  { wsfunction: [read, 'mod_assign_save_submission'] },
  { wsfunction: BATCH, 'requests[0][function]': read, 'requests[1][function]': 'core_course_view_course' },
  { wsfunction: BATCH, 'requests[0][function]': BATCH },
  {},
])('%j never leaves the computer', async (form) => {
  const { school, http } = await connected();
  await expect(http.request({ url: SERVICE_PATH, form })).rejects.toMatchObject({ code: 'internal' });
  expect(school.server.requests).toEqual([]);
});

test.each(['/mod/page/view.php', '/webservice/pluginfile.php/../upload.php', '/login/token.php'])(
  'the token is never sent to %s',
  async (url) => {
    const { school, http } = await connected();
    await expect(http.request({ url, form: {} })).rejects.toMatchObject({ code: 'internal' });
    expect(school.server.requests).toEqual([]);
  },
);

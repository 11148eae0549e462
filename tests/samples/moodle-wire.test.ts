import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { json } from '../../src/demo/loopback.ts';
import { settingsSchema } from '../../src/model/settings.ts';
import { createHttp, createProbe } from '../../src/sync/http/client.ts';
import { catalogueOf } from '../../src/sync/sources/moodle/catalogue.ts';
import { moodle } from '../../src/sync/sources/moodle/index.ts';
import { Service } from '../../src/sync/sources/moodle/service.ts';
import { sampleText } from '../support/samples.ts';
import { INDEX, startReplay } from './moodle-replay.ts';

const settings = settingsSchema.parse({ sync: { retryDelayMs: 0 } });
const probe = createProbe(moodle.http, settings);

async function connected() {
  const replay = await startReplay();
  const root = replay.server.origin;
  const http = createHttp({ root, rules: moodle.http, credential: replay.signIn(), settings });
  return { replay, root, http, service: await Service.open(http) };
}

describe('recorded sign-ins', () => {
  async function byPassword(recording) {
    const replay = await startReplay();
    replay.override = (path) => path === '/login/token.php' && recording;
    const dialogue = { say() {}, ask: async () => 'typed', choose: async (_, [first]) => first.value };
    return moodle.signIn.terminal(dialogue, { root: replay.server.origin, probe, settings });
  }

  test('give the token and not the private one', async () => {
    expect(await byPassword('auth/token.json')).toEqual({ token: 'a'.repeat(32) });
    const launches = INDEX.filter(({ headers }) => headers.location?.includes('://token='));
    expect(launches.map(({ headers }) => moodle.signIn.token.read(headers.location))).toEqual(
      Array(3).fill('a'.repeat(32)),
    );
  });

  test.each([
    ['auth/token-wrong-password.json', /did not accept/],
    ['errors/maintenance-token.json', /maintenance/],
    ['errors/mobile-service-off-token.json', /switched off/],
    ['errors/web-services-off-token.json', /switched off/],
  ])('%s is explained', (recording, cause) => expect(byPassword(recording)).rejects.toThrow(cause));
});

describe('recorded downloads', () => {
  async function download(recording) {
    const { replay, root, http } = await connected();
    const connection = await moodle.connect({ root, http, settings });
    replay.override = (path) => path.includes('pluginfile') && recording;
    const handle = { path: '/webservice/pluginfile.php/20/mod_resource/content/0/lecture-01.pdf' };
    return connection.download({ file: { handle }, conditions: {} }, ({ body }) => buffer(body));
  }

  test('give the bytes', async () => {
    expect(
      createHash('sha1')
        .update(await download())
        .digest('hex'),
    ).toMatch(/^a66096f5/);
  });

  test.each([
    ['file-bad-token.json', 'signed-out'],
    ['file-no-token.json', 'internal'],
    ['file-missing.json', 'not-found'],
    ['file-restricted.json', 'closed'],
    ['maintenance-file.json', 'school-error'],
    ['file-plain-pluginfile', 'unrecognised'],
  ])('%s is %s, and never a file', (name, code) =>
    expect(download(`errors/${name}`)).rejects.toMatchObject({ code }),
  );
});

test('a recorded batch that stops at an error has its last call sent again', async () => {
  const { replay, service } = await connected();
  const stopped = json(JSON.parse(sampleText('moodle/errors/batch-stops-at-error.json')));
  replay.server.intercept = (request, next) => (request.body.includes('overview') ? stopped : next(request));
  const answers = await Promise.allSettled([
    service.call('gradereport_overview_get_course_grades'),
    service.call('core_course_get_contents', { courseid: 5 }),
    service.call('core_group_get_course_user_groups'),
  ]);
  expect(answers).toMatchObject([
    { value: { grades: { length: 3 } } },
    { reason: { code: 'closed' } },
    { value: { groups: { length: 2 } } },
  ]);
});

test.each(['assignments', 'quizzes', 'forums'])(
  'the %s of a course that is not ours are closed, not empty',
  async (list) => {
    const { replay, service } = await connected();
    replay.override = (name) => name.includes(list) && `errors/not-enrolled-${list}.json`;
    const course = { key: '5' };
    await expect(catalogueOf(service, [course])[list](course)).rejects.toMatchObject({ code: 'closed' });
  },
);

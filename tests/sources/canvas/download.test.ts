import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startCanvas } from '../../../src/demo/canvas/index.ts';
import { html } from '../../../src/demo/loopback.ts';
import { settingsSchema } from '../../../src/model/settings.ts';
import { createHttp } from '../../../src/sync/http/client.ts';
import { canvas } from '../../../src/sync/sources/canvas/index.ts';
import { NOW, smallCampus } from '../../support/small-campus.ts';

const NOTES = 'Entropy measures the number of microstates.';

/** Lists the physics notes in one run, and gives a function that downloads them in a later one. */
async function notesAt(quirks, way = 'token') {
  const school = await startCanvas(smallCampus(), quirks);
  onTestFinished(async () => {
    await school.close();
    expect(school.violations).toEqual([]);
  });
  const root = school.server.origin;
  const settings = settingsSchema.parse({ sync: { retryDelayMs: 0 } });
  const credential =
    way === 'token' ? school.signIn() : { cookies: school.signInWithCookie().cookie.split('; ') };
  const http = createHttp({ root, rules: canvas.http, credential, settings });
  const connect = () =>
    canvas.connect({
      root,
      http,
      settings,
      now: NOW,
      depth: 'normal',
      memory: new Map(),
      known: async () => new Map(),
    });

  const first = await connect();
  const files = first.scopes((await first.courses()).items).find(({ resource }) => resource === 'files');
  const { key, file } = (await files.read()).items.find(({ title }) => title === 'entropy-notes.txt');
  const download = async () =>
    (await connect()).download({ key, file, conditions: {} }, ({ body }) => text(body));
  const ordinary = () => school.server.requests.filter(({ url }) => url.pathname.endsWith('/download'));
  return { school, download, ordinary };
}

describe.each(['token', 'cookie'])('a Canvas download by %s', (way) => {
  it('comes from storage, so that it counts as no view', async () => {
    const { download, ordinary } = await notesAt({ files: { 152: { mustView: true } } }, way);
    expect(await download()).toBe(NOTES);
    expect(ordinary()).toEqual([]);
  });

  it.each(['refused', 'broken'])(
    'takes the ordinary way when the storage address is %s',
    async (publicUrl) => {
      const { download } = await notesAt({ files: { 152: { publicUrl } } }, way);
      expect(await download()).toBe(NOTES);
    },
  );

  it('goes without the file rather than tick off a requirement', async () => {
    const { download, ordinary } = await notesAt(
      { files: { 152: { publicUrl: 'refused', mustView: true } } },
      way,
    );
    await expect(download()).rejects.toThrow(/Open it once in Canvas/);
    expect(ordinary()).toEqual([]);
  });

  it('goes without it too when the modules cannot be read', async () => {
    const faults = [{ fault: 'server-error', path: /modules/ }];
    const { download, ordinary } = await notesAt({ faults, files: { 152: { publicUrl: 'refused' } } }, way);
    await expect(download()).rejects.toMatchObject({ code: 'incomplete' });
    expect(ordinary()).toEqual([]);
  });

  it('takes a sign-in page neither for the file nor for the end of the sign-in', async () => {
    const { download } = await notesAt({ files: { 152: { publicUrl: 'refused', loginPage: true } } }, way);
    await expect(download()).rejects.toMatchObject({ code: 'unrecognised' });
  });

  it.each(['<p>Sign in</p>', `<p>${'Sign in. '.repeat(50)}</p>`])(
    'refuses bytes of another size',
    async (page) => {
      const { school, download } = await notesAt({}, way);
      school.storage.intercept = () => html(page);
      await expect(download()).rejects.toThrow(/not the file of 43 bytes/);
    },
  );
});

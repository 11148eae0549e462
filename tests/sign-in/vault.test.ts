import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { askKeychainProgram } from '../../src/sync/sign-in/keychain.ts';
import { openVault } from '../../src/sync/sign-in/vault.ts';

const CREDENTIAL = { cookies: ['sid=hush'], feedUrl: 'https://school.example/feed?code=hush', signedInAt: 1 };

let home, state, keys, asked;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'vault-'));
  [state, keys, asked] = ['open', new Map(), 0];
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

/** Each call opens the vault afresh, as each command does. */
const vault = () =>
  openVault(home, async (verb, name, secret) => {
    asked++;
    if (state !== 'open') return { state };
    if (verb === 'set') keys.set(name, secret);
    if (verb === 'delete') keys.delete(name);
    return { state, secret: keys.get(name) };
  });
const file = () => join(home, 'credentials', 'my-uni.json');

test('with a keychain the file holds no secret, and removal leaves neither file nor key', async () => {
  await vault().save('my-uni', CREDENTIAL);
  await vault().save('my-uni', CREDENTIAL);
  expect(readFileSync(file(), 'utf8')).not.toContain('hush');
  expect(await vault().load('my-uni')).toEqual(CREDENTIAL);
  await vault().remove('my-uni');
  expect([keys.size, readdirSync(join(home, 'credentials')), await vault().protection('my-uni')]).toEqual([
    0,
    [],
    'none',
  ]);
});

test('with no keychain the file is private, and is encrypted at the first sign-in that finds one', async () => {
  state = 'absent';
  await vault().save('my-uni', CREDENTIAL);
  expect(await vault().load('my-uni')).toEqual(CREDENTIAL);
  if (process.platform !== 'win32') {
    expect([file(), join(home, 'credentials')].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o600, 0o700,
    ]);
  }
  state = 'open';
  await vault().save('my-uni', { ...CREDENTIAL, cookies: ['sid=rotated'] });
  expect(await vault().protection('my-uni')).toBe('file');
  await vault().save('my-uni', { ...CREDENTIAL, signedInAt: 2 });
  expect(await vault().protection('my-uni')).toBe('keychain');
});

test.each(['locked', 'absent'])(
  'a keychain that is now %s is named, and nothing is lost or written in the clear',
  async (now) => {
    await vault().save('my-uni', CREDENTIAL);
    [state, asked] = [now, 0];
    expect([await vault().protection('my-uni'), asked]).toEqual(['keychain', 0]);
    await expect(vault().load('my-uni')).rejects.toMatchObject({ code: 'keychain-locked' });
    await expect(vault().save('my-uni', { token: 'new' })).rejects.toMatchObject({ code: 'keychain-locked' });
    state = 'open';
    expect(await vault().load('my-uni')).toEqual(CREDENTIAL);
  },
);

test('a keychain that never answers counts as locked, and one that cannot load as absent', async () => {
  const ask = (code, timeout) => {
    writeFileSync(join(home, 'keychain.mjs'), code);
    return askKeychainProgram(join(home, 'keychain.mjs'), [], '', timeout);
  };
  expect(await ask('setInterval(() => {}, 1000)', 200)).toEqual({ state: 'locked' });
  expect(await ask("import 'no-such-addon'", 60_000)).toEqual({ state: 'absent' });
});

test('a lost key or a damaged file means signed out, and the next sign-in mends it', async () => {
  await vault().save('my-uni', CREDENTIAL);
  keys.clear();
  expect(await vault().load('my-uni')).toBeUndefined();
  writeFileSync(file(), '{"keyName');
  expect(await vault().load('my-uni')).toBeUndefined();
  await vault().save('my-uni', CREDENTIAL);
  expect(await vault().load('my-uni')).toEqual(CREDENTIAL);
});

test('a token from the environment is used and never written, nor are its cookies', async () => {
  state = 'absent';
  vi.stubEnv('COURSEPACK_TOKEN_MY_UNI', 'from-env\n');
  const loaded = await vault().load('my-uni');
  await vault().save('my-uni', { ...loaded, cookies: ['sid=from-env'], feedUrl: CREDENTIAL.feedUrl });
  expect(await vault().load('my-uni')).toEqual({ token: 'from-env', feedUrl: CREDENTIAL.feedUrl });
  expect(await vault().protection('my-uni')).toBe('environment');
  expect(readFileSync(file(), 'utf8')).not.toContain('from-env');
});

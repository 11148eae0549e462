import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packBundle, refuseSecrets } from '../../scripts/extension-bundle.ts';
import { demoCampus } from '../../src/demo/content/index.ts';
import { DEMO_SCHOOLS } from '../../src/demo/schools.ts';
import { TOOLS } from '../../src/mcp/catalogue.ts';
import { storePath } from '../../src/store/home.ts';
import { lastRun } from '../../src/store/runs.ts';
import { NOW } from '../support/small-campus.ts';
import { newStudent, refOf } from '../support/student.ts';
import { hasBuiltInSqlite } from './node-sqlite.ts';

const COMMAND = /coursepack [a-z]/;
const PATIENTLY = { timeout: 100_000, interval: 500 };

const mcpb = (...args) =>
  promisify(execFile)(process.execPath, ['node_modules/@anthropic-ai/mcpb/dist/cli/cli.js', ...args]);

test.for([
  ['.env.local', 'A=1'],
  ['school.pem', ''],
  ['chunk.js', `const token = "1234~${'aB3'.repeat(21)}";`],
  ['chunk.js', `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${'A'.repeat(64)}`],
])('packing refuses %s that is shaped like a secret', async ([name, content]) => {
  const { home } = await newStudent();
  writeFileSync(join(home, name), content);
  expect(() => refuseSecrets(home)).toThrow(`${name} looks like a secret`);
});

describe.skipIf(!hasBuiltInSqlite)('the bundle, unpacked elsewhere', () => {
  let extensionPath, manifest;

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'coursepack-'));
    extensionPath = join(folder, 'Claude Extensions');
    await packBundle(join(folder, 'coursepack.mcpb'));
    await mcpb('unpack', join(folder, 'coursepack.mcpb'), extensionPath);
    manifest = JSON.parse(readFileSync(join(extensionPath, 'manifest.json'), 'utf8'));
    return () => rmSync(folder, { recursive: true, force: true });
  });

  /** As the host starts it, but for an `execPath` that fails as the host's own would. */
  async function launch(student, userConfig = {}) {
    const config = { manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: '/' };
    const { args, env } = await getMcpConfigForManifest(config);
    const client = new Client({ name: 'host', version: '1' });
    const errors = [];
    client.onerror = (error) => errors.push(error);
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [
          '--no-addons',
          '--no-warnings',
          '--import',
          'data:text/javascript,process.execPath=""',
          ...args,
        ],
        env: { ...student.env(), ...env },
        cwd: student.home,
      }),
    );
    onTestFinished(() => client.close());
    const ask = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
    return { client, ask, errors };
  }

  async function demoCanvas() {
    const school = await DEMO_SCHOOLS[0].start(demoCampus({ now: NOW, school: 'canvas' }));
    onTestFinished(() => school.close());
    return school;
  }

  test('passes mcpb validate, lists the catalogue, and carries its licences', async () => {
    const { stdout } = await mcpb('validate', join(extensionPath, 'manifest.json'));
    expect(stdout).toContain('validation passes');
    expect(manifest.tools.map(({ name }) => name)).toEqual(TOOLS.map(({ name }) => name));
    expect(manifest.user_config).toMatchObject({
      sign_in: { sensitive: true },
      feed_url: { sensitive: true },
    });
    expect(readFileSync(join(extensionPath, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8')).toMatch(
      /^officeparser /m,
    );
    expect(readdirSync(join(extensionPath, 'node_modules'))).toEqual(['pdf-parse', 'pdfjs-dist']);
  });

  test('syncs the demo Canvas once among three copies, PDFs included, and answers', async () => {
    const [school, student] = [await demoCanvas(), await newStudent()];
    const { token } = school.signIn();
    const form = { school_url: school.url, sign_in: token };
    const copies = await Promise.all([1, 2, 3].map(() => launch(student, form)));
    const [{ ask }] = copies;
    expect(await ask('list_deadlines')).not.toMatch(COMMAND);

    await expect.poll(() => ask('get_status'), PATIENTLY).toMatch(/Last sync: .*, complete/);
    for (const copy of copies) expect(await copy.ask('list_deadlines')).toMatch(/^Complete[^]*Problem set 4/);
    const found = await ask('search', { query: 'entropy', kind: 'file' });
    expect(found).toMatch(/^Complete/);
    expect(found).toMatch(/slide \d/);
    const ref = refOf(found, 'Entropy.pdf');
    expect(await ask('read', { ref })).toMatch(/page 1[^]*^> .*entropy/im);
    expect(await ask('view_page', { ref, page: 1 })).toContain('Pages cannot be drawn here');
    expect(await ask('read', { ref, section: 'page 1', ocr: true })).toContain('has no OCR');
    for (const name of ['get_status', 'get_briefing']) expect(await ask(name)).not.toMatch(COMMAND);

    // The other library opens the same store.
    expect(await student.ask('search', { query: 'entropy', kind: 'file' })).toBe(found);
    expect(await student.workspace(({ db }) => lastRun(db))).toMatchObject({ id: 1 });
    expect(readFileSync(storePath(student.home), 'latin1')).not.toContain(token);
    expect([...school.violations, ...copies.flatMap(({ errors }) => errors)]).toEqual([]);
  });

  test('with the form empty it makes no store, and reads the one that a terminal makes', async () => {
    const [school, student] = [
      await demoCanvas(),
      await newStudent({ settings: { files: { download: false } } }),
    ];
    const { ask } = await launch(student);
    expect(await ask('list_deadlines')).toMatch(/no data yet.*Add a school in Coursepack's settings form/);
    expect(existsSync(storePath(student.home))).toBe(false);

    await student.add(school);
    await student.sync();
    expect(await ask('list_deadlines')).toBe(await student.ask('list_deadlines'));
  });

  test('answers while the school hangs, and a sync cut off by the host goes on at the next start', async () => {
    const [school, student] = [
      await demoCanvas(),
      await newStudent({ settings: { files: { download: false } } }),
    ];
    const form = { school_url: school.url, sign_in: school.signIn().token };
    let isHanging = false;
    school.server.intercept = (request, answer) => {
      isHanging ||= request.url.pathname.includes('/assignment');
      return isHanging ? new Promise(() => undefined) : answer(request);
    };
    const first = await launch(student, form);
    await expect.poll(() => isHanging, PATIENTLY).toBe(true);
    expect(await first.ask('list_deadlines')).toMatch(/Gap \[never-read\].*keep Claude Desktop open/);
    await first.client.close();

    school.server.intercept = undefined;
    const { ask } = await launch(student, form);
    await expect.poll(() => ask('list_deadlines'), PATIENTLY).toMatch(/^Complete[^]*Problem set 4/);
  });
});

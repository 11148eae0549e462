import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { demoCampus } from '../../src/demo/content/index.ts';
import { DEMO_SCHOOLS } from '../../src/demo/schools.ts';

/** Without the checkout's tools, which `npm run` puts on the path. */
export const OUTSIDE = {
  ...process.env,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  COURSEPACK_KEYCHAIN: 'off',
};

/** Gives what the program printed, and throws if it failed. */
export async function run(program, args, { input = '', ...options } = {}) {
  // On Windows, npm and the commands that it installs are batch files.
  const shell = process.platform === 'win32';
  const running = promisify(execFile)(program, args, { env: OUTSIDE, shell, maxBuffer: 2 ** 26, ...options });
  running.child.stdin.on('error', () => undefined).end(input);
  return (await running).stdout;
}

/** Adds and syncs the demo Canvas with the installed command, and keeps the school open during `use`. */
export async function withSyncedStore(command, home, use) {
  const [{ name, start }] = DEMO_SCHOOLS;
  const school = await start(demoCampus({ now: Date.now(), school: name }));
  const env = { ...OUTSIDE, COURSEPACK_HOME: home };
  const coursepack = (args, input) => run(command, args, { env, cwd: home, input });
  try {
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, 'config.json'), JSON.stringify({ sync: { perSecond: 10_000 } }));
    await coursepack(['add', school.source, school.url, '--token-stdin'], school.signIn().token);
    await coursepack(['sync']);
    await use({ school, coursepack, env });
  } finally {
    await school.close();
  }
}

/** Asks what needs each part of the install: SQLite, the PDF and Office readers, the canvas and OCR. */
export async function checkAnswers(transport) {
  const client = new Client({ name: 'trial', version: '1' });
  await client.connect(transport);
  async function ask(name, input) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert.ok(!isError, content[0].text);
    return content;
  }
  try {
    assert.match((await ask('list_deadlines', {}))[0].text, /Problem set 4/);
    const [{ text }] = await ask('search', { query: 'entropy', kind: 'file' });
    assert.match(text, /slide \d/);
    const [, ref] = /^(?=.*Entropy\.pdf).*?\[(i\d+)\]/m.exec(text);
    assert.equal((await ask('view_page', { ref, page: 1 }))[1]?.type, 'image');
    assert.match(
      (await ask('read', { ref, section: 'page 1', ocr: true }))[0].text,
      /OCR text[^]*Toss three coins/,
    );
  } finally {
    await client.close();
  }
}

// Follows the Dockerfile with no Docker engine: each stage is a folder, and this Node stands in for the base image.
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAnswers, OUTSIDE, run, withSyncedStore } from './student.ts';

const NOBODY = 65_534;

const linesOf = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** Needs root, to serve as a user who can write neither the image nor the store. */
export async function tryDockerfile(folder) {
  const { root, user, env, entrypoint } = await buildImage(folder);
  assert.ok(user && !['root', '0'].includes(user));
  const [command, home] = [join(root, entrypoint[0]), join(root, env.COURSEPACK_HOME)];

  await withSyncedStore(command, home, async ({ coursepack }) => {
    const token = (await coursepack(['serve', '--print-token'])).trim();
    await run('chown', ['-R', String(NOBODY), home]);
    await run('chmod', ['-R', 'a-w', home]);
    const server = spawn(command, [...entrypoint.slice(1), '--host', '127.0.0.1', '--port', '0'], {
      env: { PATH: OUTSIDE.PATH, COURSEPACK_HOME: home },
      cwd: root,
      uid: NOBODY,
      gid: NOBODY,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exit = once(server, 'exit');
    try {
      const [url] = /http:\S+\/mcp/.exec(await Promise.race([once(server.stdout, 'data'), exit]));
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      await checkAnswers(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
      await coursepack(['sync']);
      await checkAnswers(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
    } finally {
      server.kill('SIGTERM');
    }
    assert.deepEqual(await exit, [0, null]);
  });
}

async function buildImage(folder) {
  let stage;
  const instructions = {
    FROM: (text) => {
      const root = join(folder, text.split(' AS ')[1] ?? 'image');
      stage = { root, cwd: root, env: {} };
    },
    WORKDIR: (path) => (stage.cwd = join(stage.root, path)),
    COPY: (text) => copy(text, stage, folder),
    RUN: (script) => run('sh', ['-c', script], { cwd: stage.cwd }),
    USER: (name) => (stage.user = name),
    ENV: (pair) => Object.assign(stage.env, Object.fromEntries([pair.split('=')])),
    EXPOSE: () => undefined,
    ENTRYPOINT: (list) => (stage.entrypoint = JSON.parse(list)),
  };
  for (const line of linesOf('Dockerfile')) {
    const [, name, rest] = /^(\w+) (.*)/.exec(line);
    await instructions[name](rest);
  }
  return stage;
}

function copy(text, { root, cwd }, folder) {
  const options = { recursive: true, verbatimSymlinks: true };
  if (text === '. .') {
    const [everything, ...allowed] = linesOf('.dockerignore');
    assert.equal(everything, '*');
    for (const line of allowed) cpSync(line.slice(1), join(cwd, line.slice(1)), options);
  } else {
    const [, from, source, target] = /^--from=(\S+) (\S+) (\S+)$/.exec(text);
    cpSync(join(folder, from, source), join(root, target), options);
  }
}

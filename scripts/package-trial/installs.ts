import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { NOTICES_FILE } from '../licences.js';
import { checkAnswers, run, withSyncedStore } from './student.ts';

const NEEDED =
  /^(?:package\.json|README\.md|LICENSE|dist\/(?:chunks\/)?[^/]+\.(?:c?js|txt)|(?:launchd|systemd|windows)\/[^/]+)$/;

export async function tryTarball(folder) {
  const [{ filename, files }] = JSON.parse(
    await run('npm', ['pack', '--json', '--pack-destination', folder]),
  );
  const strays = files.map(({ path }) => path).filter((path) => !NEEDED.test(path));
  assert.deepEqual(strays, []);
  await installAndUse(folder, [join(folder, filename)]);
}

/** From a repository of the working tree, so that uncommitted changes are tried too. */
export async function tryGit(folder) {
  const cwd = join(folder, 'repository');
  const files = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(cwd, file));
  await run('git', ['init'], { cwd });
  await run('git', ['add', '--all'], { cwd });
  await run('git', ['-c', 'user.name=Trial', '-c', 'user.email=trial@example.org', 'commit', '-m', 'Trial'], {
    cwd,
  });
  await installAndUse(folder, ['--install-links', `git+${pathToFileURL(cwd).href}`]);
}

async function installAndUse(folder, what) {
  const prefix = join(folder, 'prefix');
  await run('npm', ['install', '--global', '--prefix', prefix, ...what], { cwd: folder });

  const [bin, lib] = process.platform === 'win32' ? ['', ''] : ['bin', 'lib'];
  const installed = (path) => readFileSync(join(prefix, lib, 'node_modules/coursepack-mcp', path), 'utf8');
  const { version } = JSON.parse(installed('node_modules/better-sqlite3/package.json'));
  assert.equal(parseInt(version), parseInt(process.versions.node) < 22 ? 12 : 13);
  assert.match(installed(`dist/${NOTICES_FILE}`), /^zod \d/m);

  const command = join(prefix, bin, 'coursepack');
  await withSyncedStore(command, join(folder, 'home'), async ({ coursepack, env }) => {
    assert.match(await coursepack(['demo']), /Their copy still answers/);
    assert.match(await coursepack(['schedule', 'print', 'systemd']), /OnCalendar=/);
    await checkAnswers(new StdioClientTransport({ command, args: ['serve'], env, cwd: folder }));
  });
}

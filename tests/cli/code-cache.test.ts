import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/model/package-file.ts';

/** The built launcher, beside a bundle that prints one word. */
function installation() {
  const folder = mkdtempSync(join(tmpdir(), 'coursepack-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(packageFile('dist/coursepack.cjs'), join(folder, 'coursepack.cjs'));
  const install = (word) =>
    writeFileSync(join(folder, 'program.bundle.js'), `// ${word}\n(function () { console.log('${word}'); })`);
  install('old');
  const run = () => String(execFileSync(process.execPath, [join(folder, 'coursepack.cjs'), 'sync'])).trim();
  return { cache: join(folder, 'code-cache'), install, run };
}

test('compiled code is kept, and never run in place of a newer version', () => {
  const { cache, install, run } = installation();
  run();
  const file = join(cache, readdirSync(cache)[0]);
  const written = statSync(file).mtimeMs;
  expect([run(), statSync(file).mtimeMs]).toEqual(['old', written]);
  install('new');
  expect(run()).toBe('new');
});

test('a cache that is cut short, or cannot be written, does no harm', () => {
  const { cache, run } = installation();
  run();
  truncateSync(join(cache, readdirSync(cache)[0]), 100);
  expect(run()).toBe('old');
  rmSync(cache, { recursive: true });
  writeFileSync(cache, 'not a folder');
  expect(run()).toBe('old');
});

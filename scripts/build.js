import { build } from 'esbuild';
import { Buffer } from 'node:buffer';
import { rmSync, writeFileSync } from 'node:fs';
import { AS_MODULES, COMMON } from './bundling.js';
import { licenceNotices, NOTICES_FILE } from './licences.js';

/** CommonJS, which spares every start the loading of Node's ES module system. */
const buildCommand = () =>
  build({
    ...COMMON,
    entryPoints: ['src/cli/coursepack.ts'],
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.dirname': '__dirname' },
  });

const buildWorkers = () => build({ ...AS_MODULES, entryPoints: ['src/**/*.worker.ts'] });

/** One other character would double the script in memory. esbuild leaves them in regular expressions and tagged templates. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Scripts for src/cli/bundle-runner.ts, since V8's bytecode cannot be kept for ES modules. */
async function buildBundles() {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: ['src/cli/bundles/*.ts'],
    entryNames: '[name].bundle',
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__bundleUrl' },
    minifyWhitespace: true,
    lineLimit: 200,
    write: false,
  });
  const scripts = outputFiles.map(({ path, hash, text }) => ({
    path,
    text: `// ${Buffer.from(hash).toString('hex')}\n(function (require, __bundleUrl) {'use strict';${inAscii(text)}})`,
  }));
  return { scripts, metafile };
}

rmSync('dist', { recursive: true, force: true });
const builds = await Promise.all([buildBundles(), buildCommand(), buildWorkers()]);
for (const { path, text } of builds[0].scripts) writeFileSync(path, text);
writeFileSync(`dist/${NOTICES_FILE}`, licenceNotices(builds));

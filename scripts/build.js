import { build } from 'esbuild';
import { rmSync, writeFileSync } from 'node:fs';

/** Packages that hold native code or find their own files at run time, and so cannot be bundled. */
const UNBUNDLED = [
  '@napi-rs/canvas',
  '@napi-rs/keyring',
  'better-sqlite3',
  'officeparser',
  'pdf-parse',
  'playwright-core',
  'tesseract.js',
];

/** Parts of packages that would load at every start and never be used, each with what stands in its place. */
const UNUSED = [
  // The SDK validates JSON Schema only in forms that a server asks the user to fill in.
  [/sdk.dist.esm.validation.ajv-provider\.js$/, 'export class AjvJsonSchemaValidator {}'],
  [/zod.v4.locales.index\.js$/, "export { default as en } from './en.js';"],
];

const leaveOutUnused = {
  name: 'leave-out-unused',
  setup({ onLoad }) {
    for (const [filter, contents] of UNUSED) onLoad({ filter }, () => ({ contents }));
  },
};

const COMMON = {
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: UNBUNDLED,
  plugins: [leaveOutUnused],
  logLevel: 'error',
};

const buildCommand = () => build({ ...COMMON, entryPoints: ['src/cli/coursepack.ts'], format: 'esm' });

const buildWorkers = () =>
  build({
    ...COMMON,
    entryPoints: ['src/**/*.worker.ts'],
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    format: 'esm',
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });

/** Scripts for src/cli/bundle-runner.ts, since V8's bytecode cannot be kept for ES modules. */
async function buildBundles() {
  const { outputFiles } = await build({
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
  return outputFiles.map(({ path, hash, text }) => ({
    path,
    text: `// ${Buffer.from(hash).toString('hex')}\n(function (require, __bundleUrl) {'use strict';${text}})`,
  }));
}

rmSync('dist', { recursive: true, force: true });
const [bundles] = await Promise.all([buildBundles(), buildCommand(), buildWorkers()]);
for (const { path, text } of bundles) writeFileSync(path, text);

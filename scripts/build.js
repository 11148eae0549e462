import { build } from 'esbuild';
import { rmSync } from 'node:fs';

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

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['src/cli/coursepack.ts', 'src/**/*.worker.ts'],
  entryNames: '[name]',
  chunkNames: 'chunks/[name]-[hash]',
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: UNBUNDLED,
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  logLevel: 'error',
});

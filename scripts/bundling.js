import { readFileSync } from 'node:fs';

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
  // The first of these would load Node's own copy of undici as well.
  [/undici.lib.(web.(cookies|websocket|eventsource)|mock)\W/, 'module.exports = {};'],
  [/zod.v4.locales.index\.js$/, "export { default as en } from './en.js';"],
];

const leaveOutUnused = {
  name: 'leave-out-unused',
  setup({ onLoad }) {
    for (const [filter, contents] of UNUSED) onLoad({ filter }, () => ({ contents }));
  },
};

/** The SDK builds a schema for every message of the protocol as it loads. Marked as pure, those never used drop out. */
const dropUnusedSchemas = {
  name: 'drop-unused-schemas',
  setup({ onLoad }) {
    onLoad({ filter: /sdk.dist.esm.types\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /^((?:export )?const \w+Schema = )([^]*?);(?=\n[^\s}])/gm,
        '$1/* @__PURE__ */ (() => $2)();',
      ),
    }));
  },
};

export const COMMON = {
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: UNBUNDLED,
  plugins: [leaveOutUnused, dropUnusedSchemas],
  metafile: true,
  logLevel: 'error',
  logOverride: { 'empty-import-meta': 'error' },
};

export const AS_MODULES = {
  ...COMMON,
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

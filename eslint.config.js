import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const SQL = ['kysely', 'better-sqlite3', 'node:sqlite'];
const SDK = ['@modelcontextprotocol/*'];
const NETWORK = ['undici', 'node:https', 'playwright-core'];
const UNUSED = { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] };

/** Imports point one way: each folder names the folders and packages that it must not reach. */
const layer = (folder, folders, packages) => ({
  files: [`src/${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(${folders.join('|')})/`, message: 'See docs/architecture.md.' },
          { group: packages, message: 'See docs/architecture.md.' },
        ],
      },
    ],
  },
});

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended], rules: UNUSED },
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  {
    files: ['src/**/*.ts', 'migrations/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      ...UNUSED,
    },
  },
  layer('model', ['sync', 'readers', 'store', 'mcp', 'cli', 'demo'], [...SQL, ...SDK, ...NETWORK, 'node:fs']),
  layer('readers', ['sync', 'store', 'mcp', 'cli', 'demo'], [...SQL, ...SDK, ...NETWORK]),
  layer('store', ['sync', 'readers', 'mcp', 'cli', 'demo'], [...SDK, ...NETWORK]),
  layer('mcp', ['sync', 'cli', 'demo'], [...SQL, ...NETWORK]),
  layer('sync', ['mcp', 'cli', 'demo'], [...SQL, ...SDK]),
  layer('sync/sources', ['store', 'mcp', 'cli', 'demo'], [...SQL, ...SDK, ...NETWORK]),
  layer('extension', ['demo'], [...SQL, ...SDK, ...NETWORK]),
  layer('cli', ['tests'], [...SQL, ...SDK]),
  // A simulated school is built from the reference, so it may not lean on the client that it tests.
  layer('demo', ['sync', 'store', 'mcp', 'cli'], [...SQL, ...SDK]),
);

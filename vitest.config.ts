import { defineConfig } from 'vitest/config';

const SAMPLE_TESTS = 'tests/samples/**/*.test.ts';

export default defineConfig({
  test: {
    globalSetup: 'tests/support/build.ts',
    env: { COURSEPACK_KEYCHAIN: 'off' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'product', include: ['tests/**/*.test.ts'], exclude: [SAMPLE_TESTS] } },
      { extends: true, test: { name: 'samples', include: [SAMPLE_TESTS] } },
    ],
  },
});

// Installs Coursepack as a user would, outside the checkout, and uses it. Arguments: tarball, git, dockerfile.
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryDockerfile } from './package-trial/dockerfile.ts';
import { tryGit, tryTarball } from './package-trial/installs.ts';

const TRIALS = { tarball: tryTarball, git: tryGit, dockerfile: tryDockerfile };

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : ['tarball', 'git']) {
  if (!TRIALS[name]) throw new Error(`The trials are: ${Object.keys(TRIALS).join(', ')}.`);
  const folder = mkdtempSync(join(tmpdir(), 'coursepack-trial-'));
  // The Dockerfile's server runs as another user.
  chmodSync(folder, 0o755);
  const startedAt = Date.now();
  try {
    await TRIALS[name](folder);
    console.log(
      `${name}: passed on Node ${process.version} in ${Math.round((Date.now() - startedAt) / 1000)} s`,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

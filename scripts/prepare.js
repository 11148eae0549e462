// npm runs this after an install in a checkout, before a pack, and to build a package that it fetches from git.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const {
  npm_config_global: isGlobal,
  npm_config_install_links: copies,
  _PACOTE_NO_PREPARE_: isFromGit,
} = process.env;

// For a global install from git, npm passes --global on to the install that should fetch the build tools.
// That leaves the clone without them, and links the command to the clone, which npm then deletes.
if (isGlobal && isFromGit && !copies) {
  console.error('To install Coursepack from git, add one option: npm install --global --install-links <URL>');
  process.exit(1);
}
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-dry-run', {
    stdio: 'inherit',
  });
}
await import('./build.js');

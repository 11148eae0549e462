import { createRequire } from 'node:module';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION = manifest.version;

/** The path of a file shipped with Coursepack, such as `dist/reader.worker.js`, bundled or not. */
export function packageFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#package/${name}`);
}

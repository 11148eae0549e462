import { UsageError } from '../../model/user-error.ts';
import type { Source } from '../source.ts';

/** Each source is loaded on first use, so that a student pays only for the systems that their schools run. */
const SOURCES = new Map<string, () => Promise<Source>>([
  ['canvas', async () => (await import('./canvas/index.ts')).canvas],
  ['brightspace', async () => (await import('./brightspace/index.ts')).brightspace],
  ['vtop', async () => (await import('./vtop/index.ts')).vtop],
  ['moodle', async () => (await import('./moodle/index.ts')).moodle],
  ['ics', async () => (await import('./ics/index.ts')).ics],
]);

export const SOURCE_NAMES = [...SOURCES.keys()];

export function loadSource(name: string): Promise<Source> {
  const load = SOURCES.get(name.toLowerCase());
  if (load) return load();
  return Promise.reject(
    new UsageError(`There is no source "${name}". The sources are: ${SOURCE_NAMES.join(', ')}.`),
  );
}

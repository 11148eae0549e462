import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The recordings belong to other people, so they lie beside the repository and never in it. */
export const samplePath = (name) =>
  fileURLToPath(new URL(`../../../shared/samples/${name}`, import.meta.url));

export const sampleText = (name) => readFileSync(samplePath(name), 'utf8');

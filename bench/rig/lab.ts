import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A Monday morning. A fixed date gives every run the same weeks ahead. */
export const NOW = Date.parse('2027-02-08T14:00:00Z');

export const projectFile = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** Real documents belong to other people, so they lie beside the repository, if anywhere. */
export const SAMPLES = [projectFile('../shared/samples/documents')].find((folder) => existsSync(folder));

let scratch = '';
let kept: string | undefined;

/** Seeded stores go into `keep`, if given, and a later run takes them as they are. */
export function openLab(keep?: string): void {
  // Made-up sign-ins have no place in a real keychain.
  process.env.COURSEPACK_KEYCHAIN = 'off';
  scratch = mkdtempSync(join(tmpdir(), 'coursepack-bench-'));
  kept = keep && resolve(keep);
  if (kept) mkdirSync(kept, { recursive: true });
}

export const closeLab = (): void => rmSync(scratch, { recursive: true, force: true });

export const newFolder = (): string => mkdtempSync(join(scratch, 'work-'));

export const storeFolder = (name: string): string => join(kept ?? scratch, name);

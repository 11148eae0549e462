import { readFileSync } from 'node:fs';
import { packageFile } from '../../model/package-file.ts';
import type { Plan } from './plan.ts';

/** One operating system's way of running a command at intervals. `name` is the plan's. */
export interface Scheduler {
  /** Where its units are kept. */
  folder(home: string): string;
  fileNames(name: string): string[];
  /** The text of each file, in the same order. */
  units(plan: Plan): string[];
  /** Where the files are not to be UTF-8. */
  encode?(unit: string): Uint8Array;
  /** Puts the written units to work, in place of any earlier ones. `path` is the first file's. */
  start(name: string, path: string): Promise<void>;
  stop(name: string): Promise<void>;
  isStarted(name: string): Promise<boolean>;
}

/** A shipped template with its `{{blanks}}` filled in. */
export function filled(template: string, values: Record<string, string | number>): string {
  return readFileSync(packageFile(template), 'utf8').replace(/\{\{(\w+)\}\}/g, (_, blank: string) => {
    const value = values[blank];
    if (value === undefined) throw new Error(`${template} has an unknown blank, ${blank}.`);
    return String(value);
  });
}

export function xmlText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export const twoDigits = (value: number): string => String(value).padStart(2, '0');

import type { Depth } from '../model/run.ts';
import type { Settings } from '../model/settings.ts';
import type { Instant } from '../model/when.ts';
import type { Db } from '../store/tables.ts';
import type { Vault } from './sign-in/vault.ts';
import type { Source } from './source.ts';

/** What the sync side of Coursepack works with. */
export interface Workspace {
  home: string;
  db: Db;
  settings: Settings;
  vault: Vault;
  now: Instant;
  /** The student's. */
  zone: string;
  loadSource(name: string): Promise<Source>;
}

/** One sync. Its `now` is when it began, so that everything it reads is equally old. */
export interface Run extends Workspace {
  id: number;
  depth: Depth;
  /** Slow resources that were read in full more recently than this are left for a later run. */
  slowEvery?: number;
  /** Ids of accounts that are backing off: their sign-in is left alone, and only their feed is read. */
  resting?: number[];
  /** Ctrl-C, or the overall deadline. Its reason is a `SourceError`. */
  signal: AbortSignal;
  progress(update: Progress): void;
}

export interface Progress {
  account: string;
  /** What is being counted, such as `lists` or `files`. */
  step: string;
  done: number;
  total: number;
}

import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { type Settings, settingsSchema } from '../model/settings.ts';
import { typedPath } from '../model/typed-path.ts';
import { messageOf, UserError } from '../model/user-error.ts';

/** The folder that holds the store, the settings and the credentials. */
export function findHome(env: NodeJS.ProcessEnv = process.env): string {
  if (env.COURSEPACK_HOME) return typedPath(env.COURSEPACK_HOME);
  // Not AppData: packaged Windows apps see a private copy of it, so the timer and the server would disagree.
  if (process.platform === 'win32') return join(homedir(), '.coursepack');
  return join(
    env.XDG_DATA_HOME ? resolve(env.XDG_DATA_HOME) : join(homedir(), '.local', 'share'),
    'coursepack',
  );
}

export const storePath = (home: string): string => join(home, 'coursepack.db');
export const settingsPath = (home: string): string => join(home, 'config.json');

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** SQLite gives its journal files the mode of the database, so that is made private before SQLite sees it. */
export function touchPrivateFile(path: string): void {
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}

/** Readers see the old content or the new, never half of it. */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function loadSettings(home: string): Settings {
  return parseSettings(readSettingsFile(home), settingsPath(home));
}

/** The settings as the student wrote them, without defaults. */
export function readSettingsFile(home: string): unknown {
  const path = settingsPath(home);
  if (!existsSync(path)) return {};
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new UserError(
      `${path} could not be read: ${messageOf(error)}. Mend it, or delete it for the defaults.`,
    );
  }
}

export function parseSettings(written: unknown, path: string): Settings {
  const result = settingsSchema.safeParse(written);
  if (result.success) return result.data;
  throw new UserError(`Mend these settings in ${path}:\n${z.prettifyError(result.error)}`);
}

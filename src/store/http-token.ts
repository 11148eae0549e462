import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '../model/user-error.ts';
import { makePrivateFolder } from './home.ts';

/** The characters that a bearer token may hold, and too many of them to guess. */
const STRONG_TOKEN = /^[\w.~+/-]{32,}=*$/;

export const httpTokenPath = (home: string): string => join(home, 'http-token');

/** The bearer token of `serve --http`. It is made on first use, and deleting its file changes it. */
export function httpToken(home: string): string {
  const path = httpTokenPath(home);
  const token = readOrMake(home, path);
  if (process.platform !== 'win32' && statSync(path).mode & 0o077) {
    throw new UserError(`Other users can open ${path}. Delete it to get a new, private token.`);
  }
  if (STRONG_TOKEN.test(token)) return token;
  throw new UserError(`${path} must hold 32 or more letters and digits. Delete it to get a new token.`);
}

function readOrMake(home: string, path: string): string {
  try {
    if (!existsSync(path)) {
      makePrivateFolder(home);
      writeFileSync(path, `${randomBytes(32).toString('base64url')}\n`, { flag: 'wx', mode: 0o600 });
    }
    return new TextDecoder().decode(readFileSync(path)).trim();
  } catch (error) {
    throw new UserError(
      `The token file could not be made or read (${messageOf(error)}). ` +
        "Run `coursepack serve --print-token` as the store's owner, where the store can be written, and serve as that user.",
    );
  }
}

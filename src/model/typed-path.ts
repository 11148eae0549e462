import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** An absolute path from one as people type it, in a shell that may have left the `~` alone. */
export function typedPath(typed: string, base = '.'): string {
  return resolve(base, withHome(typed));
}

/** A path that was pasted or dragged in: perhaps in quotes, perhaps a file URL. It may turn out to be a link. */
export function pastedPath(pasted: string): string {
  const text = pasted.trim().replace(/^["'“‘](.*)["'”’]$/, '$1');
  return /^file:\/\//i.test(text) ? fileURLToPath(text) : withHome(text);
}

/** What it may mean, most literal first. Terminals escape the spaces of a dragged path. */
export function readingsOf(pasted: string): string[] {
  const path = pastedPath(pasted);
  return [pasted, path, path.replace(/\\(.)/g, '$1')];
}

const withHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, homedir());

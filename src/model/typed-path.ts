import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** An absolute path from one as people type it, in a shell that may have left the `~` alone. */
export function typedPath(typed: string, base = '.'): string {
  return resolve(base, typed.replace(/^~(?=$|[/\\])/, homedir()));
}

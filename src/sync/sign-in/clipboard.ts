import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../../model/user-error.ts';

const POWERSHELL = ['powershell.exe', '-NoProfile', '-Command', 'Get-Clipboard -Raw'];
const READERS: Partial<Record<NodeJS.Platform, string[][]>> = { darwin: [['pbpaste']], win32: [POWERSHELL] };
/** The last is for Linux inside Windows. */
const UNIX_READERS = [
  ['wl-paste'],
  ['xclip', '-selection', 'clipboard', '-o'],
  ['xsel', '-b', '-o'],
  POWERSHELL,
];

export async function readClipboard(): Promise<string> {
  for (const [program = '', ...args] of READERS[process.platform] ?? UNIX_READERS) {
    const read = await promisify(execFile)(program, args, { timeout: 10_000 }).catch(() => undefined);
    if (read) return read.stdout;
  }
  throw new UserError(
    'The clipboard is empty or cannot be read (on Linux it takes wl-paste, xclip or xsel). Use --paste instead.',
  );
}

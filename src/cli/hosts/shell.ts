import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Whether the student's shell knows the program. What npm puts on the PATH for one run does not count. */
export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && !folder.includes('node_modules'))
    .some((folder) => [program, `${program}.exe`].some((name) => existsSync(join(folder, name))));
}

/** One word of a command, as PowerShell or a Unix shell wants it typed. */
export function shellWord(word: string): string {
  if (/^[\w/.=-]+$/.test(word)) return word;
  return `'${word.replaceAll("'", process.platform === 'win32' ? "''" : "'\\''")}'`;
}

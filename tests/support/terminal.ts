import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished, vi } from 'vitest';
import { packageFile } from '../../src/model/package-file.ts';

/** util-linux's `script` provides the terminal. */
export const hasTerminal = process.platform === 'linux';

export const KEYS = { enter: '\r', down: '\x1b[B', space: ' ', interrupt: '\x03', yes: 'y', no: 'n' };

/** Runs the built command in a real terminal, with `env` as its whole environment. */
export function inTerminal(env, args, { columns = 200 } = {}) {
  const line = `/bin/stty cols ${columns} rows 50; exec "$NODE" "$CLI" ${args}`;
  const child = spawn('/usr/bin/script', ['-qec', line, '/dev/null'], {
    env: { ...env, SHELL: '/bin/sh', NODE: process.execPath, CLI: packageFile('dist/coursepack.cjs') },
  });
  onTestFinished(() => child.kill());
  let output = '';
  let seen = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  const screen = () => stripVTControlCharacters(output).replaceAll('\r', '');
  return {
    exit: once(child, 'close').then(([code]) => code),
    raw: () => output,
    screen,
    type: (text) => child.stdin.write(`${text}\r`),
    press: (...keys) => child.stdin.write(keys.map((key) => KEYS[key]).join('')),
    /** Waits for the pattern in what has not been looked at yet. */
    shows: (pattern) =>
      vi.waitFor(() => {
        const match = pattern.exec(screen().slice(seen));
        if (!match) throw new Error(`No ${pattern} in:\n${screen()}`);
        seen += match.index + match[0].length;
        return match;
      }, 30_000),
  };
}

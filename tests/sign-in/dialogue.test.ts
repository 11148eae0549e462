import { expect, test } from 'vitest';
import { pasteJoiner } from '../../src/cli/dialogue.ts';

const [START, END] = ['\x1b[200~', '\x1b[201~'];

test.each([
  [['a', 'b', '\r'], 'ab\r'],
  [[`${START}a=1\rb=2\r${END}`, '\r'], 'a=1 b=2\r'],
  [[`${START}a=1\r`, `b=2${END}\r`], 'a=1 b=2\r'],
  [['a=1\r\nb=2', '\r'], 'a=1 b=2\r'],
])(
  'only a typed Enter ends a hidden prompt, so no pasted secret reaches the shell: %j',
  (pieces, expected) => {
    const joined = pasteJoiner();
    expect(pieces.map((piece) => joined(piece)).join('')).toBe(expected);
  },
);

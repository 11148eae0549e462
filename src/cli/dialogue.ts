import { log, password, select, text } from '@clack/prompts';
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { UserError } from '../model/user-error.ts';
import { hasDisplay } from '../sync/sign-in/chromium.ts';
import type { Prompts } from '../sync/sign-in/ways.ts';
import { fitted } from './output.ts';

const IMAGE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'gif', 'webp', 'bmp'];
const PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l', start: '\x1b[200~', end: '\x1b[201~' };
const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** The student pressed Ctrl-C or Escape at a question. */
export class Cancelled extends UserError {
  constructor() {
    super('Cancelled. Nothing was saved.');
  }
}

/** Words as they are shown beside the prompts' guide line. */
export const besideGuide = (words: string): string => fitted(printable(words), { margin: 3 });

/** Questions for the student, where there is a terminal to ask them in. */
export function terminalPrompts({ open = true } = {}): Prompts | undefined {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return undefined;
  const ask: Prompts['ask'] = async (question, { hidden } = {}) => {
    const message = printable(question);
    const answer = await (hidden
      ? withWholePastes((input) => password({ message, input }))
      : text({ message }));
    return answered<string | undefined>(answer) ?? '';
  };

  return {
    say: (words) => log.info(besideGuide(words)),
    ask,

    async choose(question, options) {
      const listed = options.map(({ label }, value) => ({ value, label: printable(label) }));
      const chosen =
        options[answered<number>(await select({ message: printable(question), options: listed }))];
      if (!chosen) throw new Error('There was nothing to choose from.');
      return chosen.value;
    },

    async askAboutImage(question, { bytes, extension }) {
      const folder = mkdtempSync(join(tmpdir(), 'coursepack-'));
      const remove = (): void => rmSync(folder, { recursive: true, force: true });
      process.once('exit', remove);
      try {
        // The system opens a file by its ending, so the school does not get to choose just any.
        const ending = IMAGE_EXTENSIONS.find((each) => each === extension.replace(/^\./, '')) ?? 'png';
        const path = join(folder, `image.${ending}`);
        writeFileSync(path, bytes, { mode: 0o600 });
        if (open && hasDisplay()) openWithSystem(path);
        log.info(`The image is at ${path}`);
        return await ask(question);
      } finally {
        process.off('exit', remove);
        remove();
      }
    },
  };
}

/** A paste of several lines would end the prompt at the first, and hand the rest of the secret to the shell. */
async function withWholePastes<T>(prompt: (input: Readable) => Promise<T>): Promise<T> {
  const { stdin, stdout } = process;
  const input = new PassThrough();
  const joined = pasteJoiner();
  const pass = (keys: string): void => void input.write(joined(keys));
  stdin.setRawMode(true).setEncoding('utf8').on('data', pass).resume();
  stdout.write(PASTE.on);
  try {
    return await prompt(input);
  } finally {
    stdout.write(PASTE.off);
    stdin.off('data', pass).setRawMode(false).pause();
  }
}

/** Takes what the terminal sends, piece by piece, and keeps only the line ends that were typed. */
export function pasteJoiner(): (keys: string) => string {
  let pasting = false;
  return (keys) =>
    keys
      .split(PASTE.start)
      .map((piece, index) => {
        const [before = '', after] = piece.split(PASTE.end);
        const isPasted = pasting || index > 0;
        pasting = isPasted && after === undefined;
        // Where the terminal does not mark a paste, text that follows a line end at once gives it away.
        if (!isPasted) return before.replace(/[\r\n]+(?=[^\r\n])/g, ' ');
        const pasted = after === undefined ? before : before.replace(/[\r\n]+$/, '');
        return pasted.replace(/[\r\n]+/g, ' ') + (after ?? '');
      })
      .join('');
}

export function answered<T>(answer: T | symbol): T {
  if (typeof answer === 'symbol') throw new Cancelled();
  return answer;
}

/** The path is printed as well, so a missing viewer is no fault. */
export function openWithSystem(path: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [path], { detached: true, stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}

const printable = (words: string): string => words.replace(/[^\P{Cc}\n]/gu, '');

import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { messageOf, UserError } from '../../model/user-error.ts';

const PATIENCE = 60_000;
const LONGEST_COMPLAINT = 300;

interface Options extends Pick<SpawnOptions, 'shell' | 'signal'> {
  input?: string;
  /** Added to our own environment. */
  env?: Record<string, string>;
}

/** Runs another program to its end. Any failure is a `UserError` with the program's own complaint. */
export async function runExternal([program = '', ...args]: string[], options: Options = {}): Promise<void> {
  const { input = '', env, shell, signal } = options;
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ['pipe', 'ignore', 'pipe'],
    shell,
    signal,
    windowsHide: true,
  });
  let complaint = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    complaint = (complaint + text).slice(-LONGEST_COMPLAINT);
  });
  // A program is free to leave its input unread.
  child.stdin.on('error', () => undefined).end(input);
  // A shell line may hold a token, so it is never named.
  const name = shell ? 'The command' : program;
  try {
    await once(child, 'close', { signal: AbortSignal.timeout(PATIENCE) });
  } catch (error) {
    child.kill('SIGKILL');
    child.stderr.destroy();
    // What is still open belongs to something that it left running in the background.
    if (child.exitCode === 0) return;
    const isMissing = messageOf(error).endsWith('ENOENT');
    throw new UserError(`${name} ${isMissing ? 'is not installed' : 'did not finish'}.`);
  }
  if (child.exitCode === 0) return;
  throw new UserError(
    `${name} failed (${child.exitCode ?? child.signalCode}): ${complaint.trim() || 'no message'}`,
  );
}

export function succeeds(command: string[]): Promise<boolean> {
  return runExternal(command).then(
    () => true,
    () => false,
  );
}

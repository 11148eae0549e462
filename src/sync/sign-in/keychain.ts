import { execFile } from 'node:child_process';
import { extensionMode } from '../../model/extension.ts';
import { packageFile } from '../../model/package-file.ts';
import { KEYCHAIN_EXIT, KEYCHAIN_SERVICE } from './keychain-protocol.ts';

/** `absent`: this computer, or this session on it, has no keychain. */
export type KeychainAnswer = { state: 'open'; secret?: string } | { state: 'locked' } | { state: 'absent' };

/** Names and secrets are plain words of letters, digits and hyphens. */
export type Keychain = (verb: Verb, name: string, secret?: string) => Promise<KeychainAnswer>;
type Verb = 'get' | 'set' | 'delete';

const MAC_NO_SUCH_ITEM = 44;

/** A person may be typing the keychain's password. A timer has nobody to wait for. */
const patience = (): number => (process.stderr.isTTY ? 60_000 : 10_000);

export const systemKeychain: Keychain = async (verb, name, secret = '') => {
  if (process.env.COURSEPACK_KEYCHAIN === 'off') return { state: 'absent' };
  if (process.platform === 'darwin') return macKeychain(verb, name, secret);
  // The other keychains need an addon and a second Node.
  if (extensionMode()) return { state: 'absent' };
  return askKeychainProgram(packageFile('dist/keychain.worker.js'), [verb, name], secret);
};

export async function askKeychainProgram(
  script: string,
  args: string[],
  input: string,
  timeout = patience(),
): Promise<KeychainAnswer> {
  const { status, output } = await run(process.execPath, [script, ...args], input, timeout);
  if (status === 0) return { state: 'open', secret: output || undefined };
  return { state: status === 'timeout' || status === KEYCHAIN_EXIT.locked ? 'locked' : 'absent' };
}

/** macOS ties an item to the program that wrote it. Node changes with each upgrade, and `security` does not. */
async function macKeychain(verb: Verb, name: string, secret: string): Promise<KeychainAnswer> {
  const item = ['-s', KEYCHAIN_SERVICE, '-a', name];
  const args = {
    get: ['find-generic-password', ...item, '-w'],
    delete: ['delete-generic-password', ...item],
    // Other programs can read arguments, so the command that holds the secret goes in on standard input.
    set: ['-i'],
  }[verb];
  const input = verb === 'set' ? `add-generic-password -U ${item.join(' ')} -w ${secret}\n` : '';
  const { status, output } = await run('/usr/bin/security', args, input, patience());
  if (status === MAC_NO_SUCH_ITEM) return { state: 'open' };
  return status === 0 ? { state: 'open', secret: output || undefined } : { state: 'locked' };
}

interface Outcome {
  status: number | 'timeout' | undefined;
  output: string;
}

function run(program: string, args: string[], input: string, timeout: number): Promise<Outcome> {
  return new Promise((resolve) => {
    const options = { timeout, killSignal: 'SIGKILL', windowsHide: true } as const;
    const child = execFile(program, args, options, (error, stdout) => {
      resolve({ status: error?.killed ? 'timeout' : (child.exitCode ?? undefined), output: stdout.trim() });
    });
    // A program that ends without reading its input has said why in its status.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

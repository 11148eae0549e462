import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { makePrivateFolder, writePrivateFile } from '../../store/home.ts';
import { credentialSchema, type Credential } from '../credential.ts';
import { hasCode, SourceError } from '../source-error.ts';
import { systemKeychain, type Keychain } from './keychain.ts';

/** Where an account's sign-in is kept. */
export type Protection = 'keychain' | 'file' | 'environment' | 'none';

export const PROTECTION_WORDS: Record<Protection, string> = {
  keychain: 'encrypted under a key in the system keychain',
  file: 'in a file that only you can read, not encrypted',
  environment: 'a token from the environment, never written',
  none: 'not saved',
};

/** The accounts' secrets, one file each. A keychain that does not open is a `keychain-locked` SourceError. */
export interface Vault {
  load(account: string): Promise<Credential | undefined>;
  save(account: string, credential: Credential): Promise<void>;
  remove(account: string): Promise<void>;
  /** Never touches the keychain. */
  protection(account: string): Promise<Protection>;
}

const sealedSchema = z.object({ keyName: z.uuid(), iv: z.base64(), tag: z.base64(), data: z.base64() });
const fileSchema = z.union([sealedSchema, z.object({ plain: credentialSchema })]);
type Sealed = z.infer<typeof sealedSchema>;
type VaultFile = z.infer<typeof fileSchema>;

export function tokenVariable(account: string): string {
  return `COURSEPACK_TOKEN_${account.toUpperCase().replace(/[^A-Z\d]/g, '_')}`;
}

export function openVault(home: string, keychain: Keychain = systemKeychain): Vault {
  const pathOf = (account: string): string =>
    join(home, 'credentials', `${encodeURIComponent(account)}.json`);
  const keys = new Map<string, Buffer>();

  async function keyNamed(name: string): Promise<Buffer | undefined> {
    if (!keys.has(name)) {
      const answer = await keychain('get', name);
      if (answer.state !== 'open') throw lockedError();
      if (answer.secret) keys.set(name, Buffer.from(answer.secret, 'hex'));
    }
    return keys.get(name);
  }

  async function loadSaved(account: string): Promise<Credential | undefined> {
    const file = await readVaultFile(pathOf(account));
    if (!file || 'plain' in file) return file?.plain;
    // With the key gone, as on another computer, the student is simply signed out.
    const key = await keyNamed(file.keyName);
    return key && unseal(file, key);
  }

  async function protect(credential: Credential, before: VaultFile | undefined): Promise<VaultFile> {
    if (before && 'keyName' in before) {
      const key = await keyNamed(before.keyName);
      if (key) return seal(credential, before.keyName, key);
    } else if (before && before.plain.signedInAt === credential.signedInAt) {
      // Only a new sign-in looks for a keychain again, so that a timer never raises a password prompt.
      return { plain: credential };
    }
    const keyName = randomUUID();
    const { state } = await keychain('set', keyName, randomBytes(32).toString('hex'));
    if (state === 'absent') return { plain: credential };
    // Reading the key back proves that the keychain kept it.
    const key = state === 'open' && (await keyNamed(keyName));
    if (!key) throw lockedError();
    return seal(credential, keyName, key);
  }

  async function write(account: string, credential: Credential): Promise<void> {
    const path = pathOf(account);
    const file = await protect(credential, await readVaultFile(path));
    makePrivateFolder(dirname(path));
    writePrivateFile(path, JSON.stringify(file));
  }

  return {
    async load(account) {
      const token = environmentToken(account);
      if (!token) return loadSaved(account);
      return { token, feedUrl: (await loadSaved(account).catch(unlessLocked))?.feedUrl };
    },

    async save(account, credential) {
      const token = environmentToken(account);
      if (!token || token !== credential.token) return write(account, credential);
      // Cookies that came of the token are worth as much as it is, so only the feed's address is kept.
      const { feedUrl } = credential;
      await loadSaved(account)
        .then((saved) => (saved?.feedUrl === feedUrl ? undefined : write(account, { ...saved, feedUrl })))
        .catch(unlessLocked);
    },

    async remove(account) {
      const file = await readVaultFile(pathOf(account));
      await rm(pathOf(account), { force: true });
      if (file && 'keyName' in file) await keychain('delete', file.keyName);
    },

    async protection(account) {
      if (environmentToken(account)) return 'environment';
      const file = await readVaultFile(pathOf(account));
      if (!file) return 'none';
      return 'plain' in file ? 'file' : 'keychain';
    },
  };
}

export function environmentToken(account: string): string | undefined {
  return process.env[tokenVariable(account)]?.trim() || undefined;
}

function lockedError(): SourceError {
  return new SourceError('keychain-locked', 'The system keychain is locked, or cannot be reached from here.');
}

function unlessLocked(error: unknown): undefined {
  if (!hasCode(error, 'keychain-locked')) throw error;
}

function seal(credential: Credential, keyName: string, key: Buffer): Sealed {
  const iv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, iv);
  const data = Buffer.concat([cipher.update(JSON.stringify(credential)), cipher.final()]).toString('base64');
  return { keyName, iv: iv.toString('base64'), tag: cipher.getAuthTag().toString('base64'), data };
}

/** A damaged file counts as no sign-in, here and in `readVaultFile`: the next login replaces it. */
function unseal({ iv, tag, data }: Sealed, key: Buffer): Credential | undefined {
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, Buffer.from(iv, 'base64'), { authTagLength: 16 });
    decipher.setAuthTag(Buffer.from(tag, 'base64'));
    const text = Buffer.concat([decipher.update(data, 'base64'), decipher.final()]).toString();
    return credentialSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

async function readVaultFile(path: string): Promise<VaultFile | undefined> {
  try {
    return fileSchema.safeParse(JSON.parse(await readFile(path, 'utf8'))).data;
  } catch (error) {
    const missing = error instanceof Error && 'code' in error && error.code === 'ENOENT';
    if (missing || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A remembered browser profile holds the school's single sign-on, so it exists only where the student asked. */
export function profileFolder(home: string, account: string): string {
  return join(home, 'browsers', `${encodeURIComponent(account)}.profile`);
}

export function remembersBrowser(home: string, account: string): boolean {
  return existsSync(profileFolder(home, account));
}

export async function rememberBrowser(home: string, account: string): Promise<void> {
  await mkdir(profileFolder(home, account), { recursive: true, mode: 0o700 });
}

export async function forgetBrowser(home: string, account: string): Promise<void> {
  await rm(profileFolder(home, account), { recursive: true, force: true, maxRetries: 5 });
}

const pauseMark = (home: string, account: string): string =>
  join(profileFolder(home, account), 'needs-student');

export function mayRenew(home: string, account: string): boolean {
  return remembersBrowser(home, account) && !existsSync(pauseMark(home, account));
}

/** Each try may send a prompt to the student's phone, so none follows a failed one until they sign in by hand. */
export async function pauseRenewal(home: string, account: string): Promise<void> {
  await writeFile(pauseMark(home, account), '', { mode: 0o600 });
}

export async function resumeRenewal(home: string, account: string): Promise<void> {
  await rm(pauseMark(home, account), { force: true });
}

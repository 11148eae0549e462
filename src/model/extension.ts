import type { Instant } from './when.ts';

/** Whether the Claude Desktop extension has a filled settings form to sync from, or only reads the store. */
export type ExtensionMode = 'syncing' | 'reading';

/** What became of one field of the settings form. It holds digests, never the values. */
export interface FormEntry {
  digest: string;
  firstSeenAt: Instant;
  /** Why it is not in use, and when to try it again. */
  problem?: { cause: string; retryAt: Instant };
  /** The last value that the school accepted, and the account that it went to. */
  accepted?: { digest: string; account: string };
}

export interface FormRecord {
  /** Of the whole form, as the copy that started last was given it. */
  digest?: string;
  signIn?: FormEntry;
  feed?: FormEntry;
}

export const SETTINGS_FORM = "Coursepack's settings form (in Claude Desktop: Settings, Extensions)";

/** The mode is kept in the environment, so that every worker thread inherits it. */
export function enterExtension(mode: ExtensionMode): void {
  process.env.COURSEPACK_EXTENSION = mode;
}

/** Nothing, outside the extension. Inside it there is no terminal, no native addon and no second Node. */
export function extensionMode(): ExtensionMode | undefined {
  const mode = process.env.COURSEPACK_EXTENSION;
  return mode === 'syncing' || mode === 'reading' ? mode : undefined;
}

/** The words that fit where the student is. */
export function worded(words: { terminal: string; extension: string; reading?: string }): string {
  const mode = extensionMode();
  if (!mode) return words.terminal;
  return (mode === 'reading' ? words.reading : undefined) ?? words.extension;
}

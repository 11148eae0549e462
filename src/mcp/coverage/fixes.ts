import { extensionMode, SETTINGS_FORM, worded } from '../../model/extension.ts';
import type { GapCode } from './gaps.ts';

type Fault = GapCode | 'feed-refused';

/** What the student can do about a gap. Nothing, where it is the school's own choice. */
export function fixFor(code: Fault, account?: string): string | undefined {
  return extensionMode() ? fixInExtension(code) : fixInTerminal(code, account);
}

/** What `get_status` says of the next sync where no timer is installed. */
export function withoutTimer(): string {
  return worded({
    terminal: 'none is scheduled. `coursepack schedule install` sets a timer.',
    extension: 'within about an hour of the last, while Claude Desktop is open.',
    reading: `none is scheduled. Filling in ${SETTINGS_FORM} starts hourly syncs.`,
  });
}

function fixInTerminal(code: Fault, account?: string): string | undefined {
  const run = (command: string): string =>
    `run \`coursepack ${account ? `${command} ${account}` : command}\``;
  switch (code) {
    case 'signed-out':
    case 'wrong-person':
    case 'blocked':
      return run('login');
    case 'feed-refused':
      return `run \`coursepack login ${account} --feed\` with the calendar's new link`;
    case 'action-needed':
      return `open the school's site in a browser, then ${run('sync')}`;
    case 'keychain-locked':
      return `unlock the keychain, then ${run('sync')}`;
    case 'throttled':
    case 'school-error':
      return `${run('sync')} later`;
    case 'unreachable':
      return `check the connection, then ${run('sync')}`;
    case 'clock-wrong':
      return `set the clock, then ${run('sync')}`;
    case 'never-read':
    case 'stale':
    case 'interrupted':
    case 'incomplete':
    case 'suddenly-empty':
      return run('sync');
    case 'not-found':
    case 'unrecognised':
    case 'too-large':
    case 'internal':
      return `${run('sync')}; if it persists, check the school's site and report it`;
    case 'no-account':
      return 'run `coursepack setup`';
    case 'excluded':
      return 'change the setting with `coursepack config`, then sync';
    case 'timer-overdue':
      return 'run `coursepack schedule status`';
    case 'form-unused':
    case 'closed':
    case 'unreadable':
    case 'not-offered':
    case 'outside-window':
      return undefined;
  }
}

function fixInExtension(code: Fault): string | undefined {
  const isSyncing = extensionMode() === 'syncing';
  const fillIn = `fill in ${SETTINGS_FORM}`;
  const signIn = `enter this school's address and a new token or cookie in ${SETTINGS_FORM}`;
  const sync = isSyncing
    ? 'keep Claude Desktop open, where it syncs every hour'
    : `${fillIn}, so that it syncs`;
  switch (code) {
    case 'signed-out':
    case 'wrong-person':
    case 'blocked':
      return signIn;
    case 'feed-refused':
      return `enter the calendar's new link in ${SETTINGS_FORM}`;
    case 'form-unused':
      return `check ${SETTINGS_FORM}`;
    case 'action-needed':
      return `open the school's site in a browser, then ${sync}`;
    case 'keychain-locked':
      // Only macOS has a keychain that opens without an addon.
      return process.platform === 'darwin' ? `unlock the keychain, then ${sync}` : signIn;
    case 'unreachable':
      return `check the connection, then ${sync}`;
    case 'clock-wrong':
      return `set the clock, then ${sync}`;
    case 'never-read':
    case 'interrupted':
      return isSyncing ? 'keep Claude Desktop open while it syncs, and ask again in a few minutes' : sync;
    case 'throttled':
    case 'school-error':
    case 'stale':
    case 'incomplete':
    case 'suddenly-empty':
    case 'timer-overdue':
      return sync;
    case 'not-found':
    case 'unrecognised':
    case 'too-large':
    case 'internal':
      return `${sync}; if it persists, check the school's site and report it`;
    case 'no-account':
      return isSyncing ? `ask again in a minute; if it persists, check ${SETTINGS_FORM}` : fillIn;
    case 'excluded':
      return "change the setting in config.json, in Coursepack's data folder";
    case 'closed':
    case 'unreadable':
    case 'not-offered':
    case 'outside-window':
      return undefined;
  }
}

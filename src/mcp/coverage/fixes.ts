import type { GapCode } from './gaps.ts';

/** What the student can do about a gap. Nothing, where it is the school's own choice. */
export function fixFor(code: GapCode | 'feed-refused', account?: string): string | undefined {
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
    case 'closed':
    case 'unreadable':
    case 'not-offered':
    case 'outside-window':
      return undefined;
  }
}

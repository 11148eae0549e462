import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/** The stand-ins are shell scripts. */
export const hasShell = process.platform !== 'win32';

const PROGRAMS = ['systemctl', 'launchctl', 'schtasks', 'notify-send', 'osascript', 'powershell.exe'];

/** Records its call, and keeps one bit of state as a scheduler would: whether the timer is started. */
const SCRIPT = `#!/bin/sh
here="\${0%/*}"
if [ -e "$here/broken" ]; then echo 'Failed to connect to bus' >&2; exit 1; fi
printf '%s\\037' "\${0##*/}" "$@" \${COURSEPACK_BODY:+"$COURSEPACK_BODY"} >> "$here/calls"
printf '\\036' >> "$here/calls"
case "$1 $2" in
  '--user restart' | '/Create '*) echo on > "$here/started" ;;
  'bootstrap '*) [ ! -s "$here/started" ] && echo on > "$here/started" ;;
  '--user disable' | '/Delete '* | 'bootout '*) : > "$here/started" ;;
  '--user is-active' | '/Query '* | 'print '*) [ -s "$here/started" ] ;;
esac
`;

/** For this test, makes HOME a temporary folder, and PATH nothing but stand-ins for the system's programs. */
export function standIns() {
  const home = mkdtempSync(join(tmpdir(), 'coursepack-user-'));
  const bin = join(home, 'bin');
  mkdirSync(bin);
  for (const name of PROGRAMS) writeFileSync(join(bin, name), SCRIPT, { mode: 0o755 });
  vi.stubEnv('HOME', home).stubEnv('PATH', bin).stubEnv('XDG_CONFIG_HOME', '');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true });
  });

  /** The calls since the last look, each as its words. */
  function calls() {
    const path = join(bin, 'calls');
    const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
    rmSync(path, { force: true });
    return text
      .split('\x1e')
      .slice(0, -1)
      .map((call) => call.split('\x1f').slice(0, -1));
  }
  return {
    home,
    calls,
    /** The notifications since the last look, each as its title and body. */
    notifications: () => calls().map((words) => words.slice(-2).join('\n')),
    break: () => writeFileSync(join(bin, 'broken'), ''),
    mend: () => rmSync(join(bin, 'broken')),
    forgetTimer: () => writeFileSync(join(bin, 'started'), ''),
  };
}

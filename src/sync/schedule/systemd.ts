import { homedir } from 'node:os';
import { join } from 'node:path';
import { intervalText } from './interval.ts';
import { turnsOf } from './plan.ts';
import { runExternal, succeeds } from './external.ts';
import { filled, type Scheduler, twoDigits } from './scheduler.ts';

const systemctl = (...args: string[]): string[] => ['systemctl', '--user', ...args];

export const systemd: Scheduler = {
  folder: () => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user'),
  fileNames: (name) => [`${name}.service`, `${name}.timer`],

  units(plan) {
    const { hours, minutes } = turnsOf(plan);
    const { command, everyMinutes, jitterMinutes, limitMinutes } = plan;
    return [
      filled('systemd/coursepack.service', { command: command.map(quotedWord).join(' '), limitMinutes }),
      filled('systemd/coursepack.timer', {
        every: intervalText(everyMinutes),
        turns: `${hours?.map(twoDigits).join() ?? '*'}:${minutes.map(twoDigits).join()}:00`,
        jitterMinutes,
      }),
    ];
  },

  async start(name) {
    await runExternal(systemctl('daemon-reload'));
    await runExternal(systemctl('enable', `${name}.timer`));
    await runExternal(systemctl('restart', `${name}.timer`));
  },

  async stop(name) {
    await succeeds(systemctl('disable', '--now', `${name}.timer`));
    await succeeds(systemctl('clean', '--what=state', `${name}.timer`));
  },

  isStarted: (name) => succeeds(systemctl('is-active', `${name}.timer`)),
};

/** systemd reads JSON's escapes. It expands `%` everywhere, and `$` everywhere but in the program's path. */
function quotedWord(word: string, index: number): string {
  return JSON.stringify(word).replace(index === 0 ? /%/g : /[%$]/g, '$&$&');
}

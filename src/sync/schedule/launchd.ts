import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { turnsOf } from './plan.ts';
import { runExternal, succeeds } from './external.ts';
import { filled, type Scheduler, xmlText } from './scheduler.ts';

const UNLOAD_SECONDS = 20;

const domain = (): string => `gui/${userInfo().uid}`;
const labelOf = (name: string): string => `local.${name}`;
const serviceOf = (name: string): string => `${domain()}/${labelOf(name)}`;

export const launchd: Scheduler = {
  folder: () => join(homedir(), 'Library', 'LaunchAgents'),
  fileNames: (name) => [`${labelOf(name)}.plist`],

  units(plan) {
    const { hours = [undefined], minutes } = turnsOf(plan);
    const entry = (key: string, value?: number): string =>
      value === undefined ? '' : `<key>${key}</key><integer>${value}</integer>`;
    const turns = hours.flatMap((hour) =>
      minutes.map((minute) => `<dict>${entry('Hour', hour)}${entry('Minute', minute)}</dict>`),
    );
    return [
      filled('launchd/coursepack.plist', {
        name: labelOf(plan.name),
        arguments: plan.command.map((word) => `<string>${xmlText(word)}</string>`).join('\n    '),
        turns: turns.join('\n    '),
      }),
    ];
  },

  async start(name, path) {
    await launchd.stop(name);
    await runExternal(['launchctl', 'enable', serviceOf(name)]);
    await runExternal(['launchctl', 'bootstrap', domain(), path]);
  },

  async stop(name) {
    await succeeds(['launchctl', 'bootout', serviceOf(name)]);
    // A job that is in the middle of a sync stays loaded for a moment, and cannot be loaded again until it has gone.
    for (let waited = 0; waited < UNLOAD_SECONDS && (await launchd.isStarted(name)); waited++)
      await sleep(1000);
  },

  isStarted: (name) => succeeds(['launchctl', 'print', serviceOf(name)]),
};

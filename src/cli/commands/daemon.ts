import type { Command } from 'commander';
import { findHome } from '../../store/home.ts';
import { MINUTE } from '../../model/when.ts';
import { HOURLY, intervalText, parseInterval } from '../../sync/schedule/interval.ts';
import { described } from '../help.ts';
import { printLines } from '../output.ts';
import { untilStopped } from '../stop-signal.ts';
import { runDaemon } from '../unattended/daemon.ts';

const KEEP_ALIVE_MINUTES = 240;

interface Flags {
  every?: number;
  keepAlive?: string[];
  for?: number;
}

export function define(command: Command): void {
  described(command, 'Keep syncing in the foreground', 'daemon', 'daemon --every 30m --keep-alive vtop')
    .option('--every <interval>', 'from 15m to 12h (default: 1h)', parseInterval)
    .option('--keep-alive <account...>', 'keep a short sign-in from idling out')
    .option(
      '--for <interval>',
      'how long after each login to keep it alive, up to 12h (default: 4h)',
      parseInterval,
    )
    .action(async ({ every = HOURLY, keepAlive = [], for: minutes = KEEP_ALIVE_MINUTES }: Flags) => {
      const say = (line: string): void => printLines([line]);
      say(`Syncing every ${intervalText(every)}. Ctrl-C stops it.`);
      await untilStopped((signal) =>
        runDaemon({
          home: findHome(),
          everyMinutes: every,
          keepAlive: { accounts: keepAlive, limit: minutes * MINUTE },
          signal,
          say,
        }),
      );
      say('Stopped.');
    });
}

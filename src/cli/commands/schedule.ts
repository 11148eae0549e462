import { Argument, type Command, Option } from 'commander';
import { ageText, instantText, type Viewpoint } from '../../mcp/text/dates.ts';
import { typedPath } from '../../model/typed-path.ts';
import { findHome, loadSettings } from '../../store/home.ts';
import { HOURLY, intervalText, parseInterval } from '../../sync/schedule/interval.ts';
import { planFor } from '../../sync/schedule/plan.ts';
import {
  nativeKind,
  removeTimer,
  SCHEDULER_KINDS,
  type SchedulerKind,
  SCHEDULERS,
  type TimerStatus,
  timerStatus,
  writeUnits,
} from '../../sync/schedule/timer.ts';
import { terminalPrompts } from '../dialogue.ts';
import { EXIT } from '../exit-codes.ts';
import { writingTo } from '../export/destination.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';
import { untilStopped } from '../stop-signal.ts';
import { setUpTimer } from '../unattended/installation.ts';
import { runUnattended } from '../unattended/run.ts';
import { inOwnWorkspace } from '../workspace.ts';

const everyOption = (): Option =>
  new Option('--every <interval>', 'from 15m to 12h (default: 1h)').argParser(parseInterval);

export function define(command: Command): void {
  described(command, "Sync on this computer's own timer", 'schedule install', 'schedule status');

  described(
    command.command('install'),
    'Install the timer, or change it',
    'schedule install --every 2h --notify',
  )
    .addOption(everyOption())
    .option('--notify', 'show desktop notifications')
    .option('--no-notify', 'show none')
    .action(({ every, notify }: { every?: number; notify?: boolean }) =>
      inOwnWorkspace(async (workspace) => {
        printLines(await setUpTimer(workspace, { everyMinutes: every, notify, dialogue: terminalPrompts() }));
      }),
    );

  described(command.command('status'), 'Show the last result and the next run', 'schedule status')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: true }) =>
      inOwnWorkspace(async (workspace) => {
        const status = await timerStatus(workspace);
        if (json) printJson(status);
        else printLines(statusLines(status, workspace));
        if (status.faults.length > 0) process.exitCode = EXIT.failed;
      }),
    );

  described(command.command('remove'), 'Remove the timer', 'schedule remove').action(() =>
    inOwnWorkspace(async (workspace) => {
      printLines([(await removeTimer(workspace)) ? 'The timer is removed.' : 'There was no timer.']);
    }),
  );

  described(
    command.command('print'),
    'Print the units without installing them',
    'schedule print systemd --dir units',
  )
    .addArgument(new Argument('[scheduler]').choices(SCHEDULER_KINDS).default(nativeKind()))
    .addOption(everyOption())
    .option('--dir <folder>', 'write the files there', (typed) => typedPath(typed))
    .action(printUnits);

  described(command.command('run'), 'Do once what the timer does, as from cron', 'schedule run')
    .addOption(everyOption())
    .option('--home <folder>', 'in place of COURSEPACK_HOME', (typed) => typedPath(typed))
    .action(async ({ every, home = findHome() }: { every?: number; home?: string }) => {
      printLines([await untilStopped((signal) => runUnattended({ home, everyMinutes: every, signal }))]);
    });
}

async function printUnits(
  kind: SchedulerKind,
  { every = HOURLY, dir }: { every?: number; dir?: string },
): Promise<void> {
  const [scheduler, home] = [SCHEDULERS[kind], findHome()];
  const plan = planFor(home, loadSettings(home), every);
  if (dir) {
    const paths = await writingTo(dir, () => writeUnits(scheduler, plan, dir));
    printLines(paths.map((path) => `Wrote ${path}`));
    return;
  }
  const names = scheduler.fileNames(plan.name);
  const units = scheduler
    .units(plan)
    .map((unit, index) => (names.length > 1 ? `# ${names[index]}\n${unit}` : unit));
  process.stdout.write(units.join('\n'));
}

function statusLines({ timer, lastRun, log, faults }: TimerStatus, view: Viewpoint): string[] {
  const last =
    lastRun && `${instantText(lastRun.at, view)} (${ageText(lastRun.at, view.now)}). ${lastRun.summary}`;
  const next = timer && (timer.nextAt > view.now ? `about ${instantText(timer.nextAt, view)}` : 'due now');
  return [
    timer
      ? `Timer: ${timer.kind}, every ${intervalText(timer.everyMinutes)}.`
      : 'No timer is installed. `coursepack schedule install` sets one.',
    ...faults.map((fault) => `Fault: ${fault}`),
    `Last run: ${last ?? 'none yet.'}`,
    ...(next && faults.length === 0 ? [`Next run: ${next}.`] : []),
    ...(lastRun ? [`Log: ${log}`] : []),
  ];
}

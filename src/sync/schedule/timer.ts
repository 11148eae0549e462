import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/user-error.ts';
import { activeAccounts } from '../../store/accounts.ts';
import { writePrivateFile } from '../../store/home.ts';
import { tryLock } from '../../store/lock.ts';
import { getState, isOverdue, nextFiring, setState, type State, type Timer } from '../../store/state.ts';
import type { Instant } from '../../model/when.ts';
import type { Workspace } from '../run.ts';
import { environmentToken, tokenVariable } from '../sign-in/vault.ts';
import { HOURLY } from './interval.ts';
import { launchd } from './launchd.ts';
import { logPath } from './log.ts';
import { commandCautions } from './node-path.ts';
import { type Plan, planFor, timerName } from './plan.ts';
import type { Scheduler } from './scheduler.ts';
import { systemd } from './systemd.ts';
import { windows } from './windows.ts';

export const SCHEDULER_KINDS = ['launchd', 'systemd', 'windows'] as const;
export type SchedulerKind = (typeof SCHEDULER_KINDS)[number];
export const SCHEDULERS: Record<SchedulerKind, Scheduler> = { launchd, systemd, windows };

/** The `kind` of a timer that is `coursepack daemon`, and the name of the lock that it holds. */
export const DAEMON = 'daemon';

export function nativeKind(): SchedulerKind {
  return process.platform === 'darwin' ? 'launchd' : process.platform === 'win32' ? 'windows' : 'systemd';
}

/** Gives the paths of the files. */
export function writeUnits(scheduler: Scheduler, plan: Plan, folder: string): string[] {
  const units = scheduler.units(plan);
  mkdirSync(folder, { recursive: true });
  return scheduler.fileNames(plan.name).map((fileName, index) => {
    const [path, unit = ''] = [join(folder, fileName), units[index]];
    writePrivateFile(path, scheduler.encode?.(unit) ?? unit);
    return path;
  });
}

export interface Installation {
  timer: Timer;
  paths: string[];
  /** What may keep the timer from working, in words for the student. */
  cautions: string[];
}

/** Installs this home's timer, or replaces it. With no interval given, an installed timer keeps its own. */
export async function installTimer(
  workspace: Workspace,
  options: { everyMinutes?: number; kind?: SchedulerKind } = {},
): Promise<Installation> {
  const { db, home, settings, now } = workspace;
  const before = await getState(db, 'timer');
  const { everyMinutes = before?.everyMinutes ?? HOURLY, kind = nativeKind() } = options;
  const scheduler = SCHEDULERS[kind];
  const plan = planFor(home, settings, everyMinutes);
  const isFirst = !unitPaths(scheduler, home).some((path) => existsSync(path));
  const paths = writeUnits(scheduler, plan, scheduler.folder(home));
  const timer = { kind, everyMinutes, installedAt: now, command: plan.command };
  // It may fire at once, and must then find itself recorded.
  await setState(db, 'timer', timer);
  try {
    await scheduler.start(plan.name, paths[0] ?? '');
  } catch (error) {
    await setState(db, 'timer', before);
    if (isFirst) for (const path of paths) rmSync(path);
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `The timer could not be installed. ${error.message}\n\`coursepack daemon\` does the same work without one.`,
    );
  }
  return {
    timer,
    paths,
    cautions: [...commandCautions(plan.command), ...(await environmentCautions(workspace))],
  };
}

/** Tells whether there was a timer. */
export async function removeTimer({ db, home }: Workspace): Promise<boolean> {
  const timer = await getState(db, 'timer');
  const scheduler = schedulerOf(timer) ?? SCHEDULERS[nativeKind()];
  const name = timerName(home);
  const paths = unitPaths(scheduler, home).filter((path) => existsSync(path));
  if (timer?.kind === DAEMON && (await isDaemonRunning(home))) {
    throw new UserError('`coursepack daemon` is doing the syncing. Stop it with Ctrl-C where it runs.');
  }
  await scheduler.stop(name);
  if (await scheduler.isStarted(name)) {
    throw new UserError(`The system would not stop the timer ${name}. Try again from a desktop session.`);
  }
  for (const path of paths) rmSync(path);
  await setState(db, 'timer', undefined);
  return timer !== undefined || paths.length > 0;
}

export interface TimerStatus {
  /** Absent where nothing is scheduled. Its `command` is the one that the scheduler was given. */
  timer?: Timer & { nextAt: Instant };
  lastRun?: State['lastUnattended'];
  log: string;
  /** Each says what is wrong and how to mend it. */
  faults: string[];
}

export async function timerStatus(workspace: Workspace): Promise<TimerStatus> {
  const { db, home } = workspace;
  const timer = await getState(db, 'timer');
  return {
    timer: timer && { ...timer, nextAt: nextFiring(timer) },
    lastRun: await getState(db, 'lastUnattended'),
    log: logPath(home),
    faults: timer ? await faultsOf(timer, workspace) : [],
  };
}

async function faultsOf(timer: Timer, { home, now }: Workspace): Promise<string[]> {
  const install = 'Run `coursepack schedule install`.';
  const scheduler = schedulerOf(timer);
  const missing = timer.command?.slice(0, 2).find((path) => !existsSync(path));
  if (missing) return [`The timer runs ${missing}, which is no longer there. ${install}`];
  if (scheduler && !(await scheduler.isStarted(timerName(home)))) {
    return [`The system is not running the timer. ${install}`];
  }
  if (timer.kind === DAEMON && !(await isDaemonRunning(home))) {
    return ['The daemon has stopped. Run `coursepack daemon`, or `coursepack schedule remove` to forget it.'];
  }
  return isOverdue(timer, now)
    ? [
        `The timer is overdue. After sleep it catches up within minutes; if it does not, see ${logPath(home)} and run \`coursepack doctor\`.`,
      ]
    : [];
}

async function isDaemonRunning(home: string): Promise<boolean> {
  const lock = await tryLock(home, DAEMON);
  lock?.release();
  return !lock;
}

function schedulerOf(timer?: Timer): Scheduler | undefined {
  const kind = SCHEDULER_KINDS.find((each) => each === timer?.kind);
  return kind && SCHEDULERS[kind];
}

function unitPaths(scheduler: Scheduler, home: string): string[] {
  return scheduler.fileNames(timerName(home)).map((fileName) => join(scheduler.folder(home), fileName));
}

/** A timer starts with none of the shell's variables, and they may hold secrets, so they are not copied into it. */
async function environmentCautions({ db, settings }: Workspace): Promise<string[]> {
  const { HTTPS_PROXY, https_proxy, NODE_EXTRA_CA_CERTS } = process.env;
  const unseen = (variable: string, remedy: string): string => `A timer does not see ${variable}. ${remedy}`;
  const tokens = (await activeAccounts(db))
    .filter(({ name }) => environmentToken(name))
    .map(({ name }) => unseen(tokenVariable(name), `Unset it and run \`coursepack login ${name}\`.`));
  return [
    ...tokens,
    ...((HTTPS_PROXY ?? https_proxy) && !settings.sync.proxy
      ? [unseen('HTTPS_PROXY', 'Use the setting sync.proxy.')]
      : []),
    ...(NODE_EXTRA_CA_CERTS && !settings.sync.caFile
      ? [unseen('NODE_EXTRA_CA_CERTS', 'Use the setting sync.caFile.')]
      : []),
  ];
}

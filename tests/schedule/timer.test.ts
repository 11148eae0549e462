import { load } from 'cheerio';
import { execFile, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { settingsSchema } from '../../src/model/settings.ts';
import { HOUR } from '../../src/model/when.ts';
import { showNotification } from '../../src/sync/schedule/desktop.ts';
import { parseInterval } from '../../src/sync/schedule/interval.ts';
import { appendToLog } from '../../src/sync/schedule/log.ts';
import { commandCautions, stableNodePath } from '../../src/sync/schedule/node-path.ts';
import { planFor } from '../../src/sync/schedule/plan.ts';
import {
  installTimer,
  removeTimer,
  SCHEDULER_KINDS,
  SCHEDULERS,
  timerStatus,
  writeUnits,
} from '../../src/sync/schedule/timer.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';
import { hasShell, standIns } from './stand-ins.ts';

const AWKWARD = `Sam's 100% "courses" & $HOME %h <é>`;
const DEFAULTS = settingsSchema.parse({});
const { PATH } = process.env;
const outside = (program, ...args) =>
  spawnSync(program, args, { env: { ...process.env, PATH }, encoding: 'utf8' });
const has = (program) => outside(program, '--version').status === 0;

/** Reads each scheduler's command back out of its first file, by that scheduler's rules. */
const COMMAND_IN = {
  launchd(path) {
    const $ = load(readFileSync(path, 'utf8'), { xml: true });
    return $('array > string')
      .toArray()
      .map((word) => $(word).text());
  },
  systemd: (path) =>
    /^ExecStart=(.*)/m
      .exec(readFileSync(path, 'utf8'))[1]
      .match(/"(?:\\.|[^"\\])*"/g)
      .map((word, index) =>
        JSON.parse(word).replace(index === 0 ? /%(.)/g : /[%$](.)/g, (pair, second) =>
          pair[0] === second ? second : '<expanded>',
        ),
      ),
  windows: (path) =>
    load(readFileSync(path, 'utf16le'), { xml: true })('Arguments')
      .text()
      .match(/"(?:\\"|[^"])*"/g)
      .map((word) => word.slice(1, -1).replaceAll('\\"', '"')),
};

/** A plan whose Node, script and home all lie in a folder with an awkward name. */
function awkwardPlan(folder, everyMinutes = 60) {
  const programs = join(folder, 'my 50% $tools');
  mkdirSync(programs, { recursive: true });
  const home = join(folder, AWKWARD);
  const plan = planFor(home, DEFAULTS, everyMinutes);
  for (const [index, name] of ['node', 'coursepack.cjs'].entries()) {
    if (!existsSync(join(programs, name))) symlinkSync(plan.command[index], join(programs, name));
    plan.command[index] = join(programs, name);
  }
  return { plan, home };
}

describe.runIf(hasShell)('units', () => {
  test.each(SCHEDULER_KINDS)(
    'the %s command syncs as written, with no environment, from an awkward path',
    async (kind) => {
      const folder = standIns().home;
      const { student } = await enrolled(startCanvas(smallCampus()));
      const { plan, home } = awkwardPlan(folder);
      renameSync(student.home, home);
      const [program, ...args] = COMMAND_IN[kind](writeUnits(SCHEDULERS[kind], plan, folder)[0]);
      expect([program, ...args]).toEqual(plan.command);
      const { stdout } = await promisify(execFile)(program, args, { env: {}, cwd: '/' });
      expect(stdout).toBe('canvas: complete.\n');
      expect(readFileSync(join(home, 'schedule.log'), 'utf8')).toMatch(/Z canvas: complete\.\n$/);
    },
  );

  test.runIf(has('systemd-analyze')).each([15, 60, 480])(
    'systemd accepts the units for every %i minutes',
    (every) => {
      const folder = standIns().home;
      const paths = writeUnits(SCHEDULERS.systemd, awkwardPlan(folder, every).plan, folder);
      expect(outside('systemd-analyze', 'verify', ...paths)).toMatchObject({ status: 0, stderr: '' });
      const [, calendar] = /^OnCalendar=(.*)/m.exec(readFileSync(paths[1], 'utf8'));
      const { stdout } = outside('env', 'TZ=UTC', 'systemd-analyze', 'calendar', '--iterations=5', calendar);
      const turns = stdout.match(/\d{4}-\S+ \S+ UTC/g).map(Date.parse);
      expect(turns.slice(1).map((at, index) => (at - turns[index]) / 60_000)).toEqual([
        every,
        every,
        every,
        every,
      ]);
    },
  );

  test.runIf(has('python3'))('strict parsers accept the plist and the task', () => {
    const folder = standIns().home;
    const { plan } = awkwardPlan(folder, 360);
    const [[plist], [task]] = ['launchd', 'windows'].map((kind) =>
      writeUnits(SCHEDULERS[kind], plan, folder),
    );
    const script = `import json, plistlib, sys, xml.dom.minidom
xml.dom.minidom.parse(sys.argv[2])
print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))`;
    const python = spawnSync('python3', ['-c', script, plist, task], { env: { PATH }, encoding: 'utf8' });
    expect(JSON.parse(python.stdout)).toMatchObject({
      ProgramArguments: plan.command,
      StartCalendarInterval: [0, 6, 12, 18].map((Hour) => ({ Hour, Minute: plan.minute })),
    });
  });

  test('a Windows path that names a variable is refused, and one that ends in a backslash survives', () => {
    const unitFor = (home) => SCHEDULERS.windows.units(planFor(home, DEFAULTS, 60))[0];
    expect(() => unitFor('C:\\%PATH%\\x')).toThrow('%PATH%');
    expect(unitFor('D:\\')).toContain('"--home" "D:\\\\"<');
  });

  test('print needs no store, and installs nothing', async () => {
    const system = standIns();
    const student = await newStudent();
    expect((await student.run('schedule', 'print', 'systemd', '--every', '2h')).stdout).toContain(
      'OnCalendar=*-*-* 00,02,',
    );
    await student.run('schedule', 'print', 'launchd', '--dir', '~/units');
    expect(readdirSync(join(system.home, 'units'))).toEqual([expect.stringMatching(/\.plist$/)]);
    expect(system.calls()).toEqual([]);
  });
});

describe.runIf(hasShell)('installing', () => {
  test.each(SCHEDULER_KINDS)('%s: twice is harmless, and removing leaves nothing', async (kind) => {
    const system = standIns();
    const student = await newStudent();
    const install = (options) =>
      student.workspace((workspace) => installTimer(workspace, { kind, ...options }));
    const { paths } = await install({ everyMinutes: 120 });
    const contents = () => paths.map((path) => readFileSync(path));
    const first = contents();
    await install();
    expect(contents()).toEqual(first);
    expect(await student.workspace(timerStatus)).toMatchObject({
      timer: { kind, everyMinutes: 120 },
      faults: [],
    });

    system.forgetTimer();
    expect((await student.workspace(timerStatus)).faults).toEqual([
      expect.stringContaining('not running the timer'),
    ]);
    await install();
    expect(await student.workspace(removeTimer)).toBe(true);
    expect(paths.filter(existsSync)).toEqual([]);
    expect(await student.workspace(removeTimer)).toBe(false);
  });

  test('a system with no scheduler is left as it was, and the daemon is offered', async () => {
    const system = standIns();
    const student = await newStudent();
    system.break();
    await expect(
      student.workspace((workspace) => installTimer(workspace, { kind: 'systemd' })),
    ).rejects.toThrow(/connect to bus\n.*coursepack daemon/);
    expect(readdirSync(join(system.home, '.config/systemd/user'))).toEqual([]);
    expect((await student.workspace(timerStatus)).timer).toBeUndefined();
  });

  test('status shows the last and next run, and notices a timer that no longer fires', async () => {
    const system = standIns();
    const { student, wait } = await enrolled(startCanvas(smallCampus()));
    const installed = await student.run('schedule', 'install', '--notify', {
      env: { COURSEPACK_TOKEN_CANVAS: 'x' },
    });
    expect(installed.stdout).toContain('does not see COURSEPACK_TOKEN_CANVAS');
    expect(system.notifications().at(-1)).toContain('Notifications are on');
    expect(JSON.parse(readFileSync(join(student.home, 'config.json'), 'utf8'))).toMatchObject({
      notifications: { desktop: true },
      sync: { retryDelayMs: 1 },
    });
    wait(HOUR);
    await student.run('schedule', 'run');
    expect(await student.run('schedule', 'status')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /Last run: Mon 1 Feb 13:00 .*canvas: complete.\nNext run: about Mon 1 Feb 14:00/,
      ),
    });
    wait(3 * HOUR);
    expect(await student.run('schedule', 'status')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('overdue'),
    });
    expect(await student.ask('list_deadlines')).toContain('[timer-overdue]');
  });

  test("Node is recorded by the link that an upgrade keeps, never by one shell's", () => {
    const root = realpathSync(standIns().home);
    const place = (path, target) => {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (target) symlinkSync(target, join(root, path));
      else writeFileSync(join(root, path), '');
      return join(root, path);
    };
    const brewed = place('Cellar/node@22/22.1.0/bin/node');
    const fleeting = dirname(place('fnm_multishells/7/bin/node', brewed));
    const another = dirname(place('usr/bin/node'));
    expect(stableNodePath(brewed, `${fleeting}:${another}`)).toBe(brewed);
    expect(commandCautions([brewed, '/x.js'])).toHaveLength(1);
    const linked = place('local/bin/node', brewed);
    expect(stableNodePath(brewed, dirname(linked))).toBe(linked);
    place('opt/node@22', join(root, 'Cellar/node@22/22.1.0'));
    expect(stableNodePath(brewed, '')).toBe(join(root, 'opt/node@22/bin/node'));
  });

  test("a school's words reach each desktop as text", async () => {
    const system = standIns();
    const body = '"; $(x) <b>A & B</b> C:\\new';
    for (const platform of ['linux', 'darwin', 'win32']) await showNotification('Title', body, platform);
    const calls = system.calls();
    expect(calls.map((words) => words.at(-1))).toEqual([
      '"; $(x) &lt;b&gt;A &amp; B&lt;/b&gt; C:\\\\new',
      body,
      body,
    ]);
    expect(calls.flatMap((words) => words.slice(0, -1)).join()).not.toContain('$(x)');
  });
});

test('intervals are taken as people write them, and those that would let dates go stale are refused', () => {
  expect(['30m', '30 min', '0.5h', 'Hourly', '2 hours', '120m'].map(parseInterval)).toEqual([
    30, 30, 30, 60, 120, 120,
  ]);
  for (const bad of ['1m', '24h', '5h', '', '60', 'soon'])
    expect(() => parseInterval(bad)).toThrow('15m, 20m');
});

test('the log is bounded', async () => {
  const { home, now } = await newStudent();
  for (let line = 0; line < 200; line++) appendToLog(home, now, 'x'.repeat(5000));
  const logs = readdirSync(home).filter((name) => name.startsWith('schedule.log'));
  expect(logs.map((name) => readFileSync(join(home, name))).join('').length).toBeLessThan(280_000);
});

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { daemonTick } from '../../src/cli/unattended/daemon.ts';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { packageFile } from '../../src/model/package-file.ts';
import { DAY, HOUR, MINUTE } from '../../src/model/when.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled } from '../support/student.ts';

const SCRIPT = packageFile('dist/coursepack.cjs');
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

function started(student, ...args) {
  const child = spawn(process.execPath, [SCRIPT, ...args], { env: student.env() });
  onTestFinished(() => void child.kill('SIGKILL'));
  const running = { child, output: '', ended: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text));
  return running;
}

function ticking({ student, school, wait }, options = {}) {
  const said = [];
  const keepAlive = { accounts: [], limit: 0 };
  const { signal } = new AbortController();
  const say = (line) => said.push(line);
  const tick = daemonTick(
    { home: student.home, everyMinutes: 60, keepAlive, signal, say, ...options },
    () => student.now,
  );
  return async (after) => {
    wait(after);
    school.server.requests.length = 0;
    await tick();
    return said.splice(0).join();
  };
}

test.runIf(process.platform !== 'win32')(
  'the daemon, a manual sync and two servers run together, and the daemon stops cleanly',
  async () => {
    const { student, school } = await enrolled(startCanvas(smallCampus()));
    const servers = [1, 2].map(() => new Client({ name: 'test', version: '1' }));
    for (const server of servers) {
      await server.connect(
        new StdioClientTransport({ command: process.execPath, args: [SCRIPT, 'serve'], env: student.env() }),
      );
      onTestFinished(() => server.close());
    }
    async function askBoth() {
      for (const server of servers) {
        expect((await server.callTool({ name: 'list_deadlines' })).content[0].text).toContain(
          'Problem set 4',
        );
      }
    }
    // The school holds its answers, so that the daemon is in the middle of a sync for as long as the test needs.
    let release;
    const held = new Promise((resolve) => (release = resolve));
    school.server.intercept = (request, answer) => held.then(() => answer(request));
    school.server.requests.length = 0;

    const daemon = started(student, 'daemon');
    await eventually(() => expect(school.server.requests).not.toEqual([]));
    const manual = started(student, 'sync', '--deep');
    await eventually(() => expect(manual.output).toContain('Waiting for it'));
    await askBoth();
    release();
    while (manual.child.exitCode === null) await askBoth();
    expect(await manual.ended).toEqual([0, null]);
    await eventually(() => expect(daemon.output).toContain('canvas: complete.'));

    expect((await student.run('daemon')).stderr).toContain('already running');
    expect(await student.run('schedule', 'status')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('daemon, every 1h'),
    });
    daemon.child.kill('SIGTERM');
    expect(await daemon.ended).toEqual([0, null]);
    expect(await student.ask('get_status')).toContain('none is scheduled');
  },
);

test('it syncs when due: once after sleep, after a clock change, and with new settings and credentials', async () => {
  const began = await enrolled(startCanvas(smallCampus()));
  const { student, school } = began;
  const tick = ticking(began);
  expect(await tick(0)).toContain('complete');
  expect(await tick(59 * MINUTE)).toBe('');
  expect(await tick(5 * MINUTE)).toContain('complete');
  expect(await tick(3 * DAY)).toContain('complete');
  expect(await tick(MINUTE)).toBe('');
  expect(await tick(-2 * HOUR)).toContain('complete');

  student.configure({ unknown: true });
  expect(await tick(2 * HOUR)).toContain('Mend these settings');
  student.configure({});
  school.expireSignIn();
  expect(await tick(2 * HOUR)).toContain('signed-out');
  await student.add(school);
  expect(await tick(2 * HOUR)).toContain('complete');
  expect((await student.run('schedule', 'status')).stdout).toContain('The daemon has stopped');
});

test('keep-alive is opt-in, ends at its limit, and leaves a dead sign-in alone', async () => {
  const began = await enrolled(startBrightspace(smallCampus()));
  const { student, school } = began;
  const touches = async (tick, after) => (await tick(after)) === '' && school.server.requests.length > 0;
  const plain = ticking(began);
  await plain(0);
  expect(await touches(plain, 5 * MINUTE)).toBe(false);

  const tick = ticking(began, { everyMinutes: 720, keepAlive: { accounts: ['brightspace'], limit: HOUR } });
  await tick(0);
  expect(await touches(tick, MINUTE)).toBe(false);
  expect(await touches(tick, 4 * MINUTE)).toBe(true);
  expect(await touches(tick, HOUR)).toBe(false);
  await student.add(school);
  school.expireSignIn();
  expect(await touches(tick, 5 * MINUTE)).toBe(true);
  expect(await touches(tick, 5 * MINUTE)).toBe(false);
  expect(school.violations).toEqual([]);
});

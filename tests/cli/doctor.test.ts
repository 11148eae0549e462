import { chmodSync, closeSync, openSync, readdirSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkNode } from '../../src/cli/doctor/computer.ts';
import { redactor, withoutHosts } from '../../src/cli/doctor/redaction.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { storePath } from '../../src/store/home.ts';
import { getState, setState } from '../../src/store/state.ts';
import { hasShell } from '../schedule/stand-ins.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';
import { newComputer } from './computer.ts';

async function doctor(student, ...flags) {
  const { code, stdout } = await student.run('doctor', '--json', ...flags);
  const { findings } = JSON.parse(stdout);
  const faults = findings.filter(({ level }) => level === 'fault');
  return {
    code,
    stdout,
    of: (subject) => findings.find((each) => each.subject === subject),
    faults: Object.fromEntries(faults.map(({ subject, text, fix }) => [subject, `${text} Fix: ${fix}`])),
  };
}

test('Node is held to the versions that the package names', () => {
  const levels = ['18.20.0', '20.18.3', '20.19.0', '22.12.0', '22.13.0', '23.1.0', '26.0.0'].map(
    (version) => checkNode(version).level,
  );
  expect(levels).toEqual(['fault', 'fault', 'ok', 'fault', 'ok', 'fault', 'ok']);
});

describe.runIf(hasShell)('doctor', () => {
  test('a healthy computer passes, and each fault then comes with its fix and nothing private', async () => {
    const computer = newComputer();
    const { student, school } = await enrolled(startCanvas(smallCampus()), { name: 'my-own-name' });
    await student.run('connect', 'cursor', '--write');
    await student.run('schedule', 'install');
    const healthy = await doctor(student);
    expect([healthy.code, healthy.faults]).toEqual([0, {}]);
    for (const subject of [
      'Store',
      'Sign-in to <account 1>',
      'Calendar feed of <account 1>',
      'Timer',
      'Cursor',
    ]) {
      expect(healthy.of(subject), subject).toMatchObject({ level: 'ok' });
    }

    school.expireSignIn();
    school.server.intercept = (request, pass) =>
      request.url.pathname.endsWith('.ics') ? { status: 404 } : pass(request);
    chmodSync(student.home, 0o755);
    await student.workspace(async ({ db }) =>
      setState(db, 'timer', { ...(await getState(db, 'timer')), command: ['/Users/Ada King/old/node'] }),
    );
    await student.run('connect', 'gemini', '--write', { env: { COURSEPACK_HOME: computer.path('other') } });
    computer.write('.cursor/mcp.json', '{"mcpServers": {"coursepack": {"command": "/gone/node"}}}');
    computer.write('.codex/config.toml', 'key = "hunter2');
    const sick = await doctor(student);
    expect(sick.code).toBe(1);
    expect(sick.faults).toEqual({
      'Data folder': expect.stringContaining('chmod -R go-rwx "$COURSEPACK_HOME"'),
      'Sign-in to <account 1>': expect.stringMatching(/signed-out.*coursepack login <account 1>/),
      'Calendar feed of <account 1>': expect.stringMatching(/no longer works.*--feed/),
      Timer: expect.stringMatching(/runs …\/node, .*Fix: run `coursepack schedule install`$/),
      Codex: expect.stringMatching(/line 1.*~\/.codex\/config.toml/),
      Cursor: expect.stringMatching(/does not start.*connect cursor --write/),
      'Gemini CLI': expect.stringMatching(/another data folder.*connect gemini --write/),
    });
    const printed = healthy.stdout + sick.stdout + (await student.run('doctor')).stdout;
    const own = [
      school.campus.student.name,
      'my-own-name',
      'Ada',
      'hunter2',
      '127.0.0.1',
      student.home,
      computer.home,
    ];
    for (const secret of [...own, ...school.secrets()]) expect(printed).not.toContain(secret);

    school.server.requests.length = 0;
    await doctor(student, '--offline');
    expect(school.server.requests).toEqual([]);
  });

  test("the timer's recorded command is started, not only looked for", async () => {
    const computer = newComputer();
    const { student } = await enrolled(startCanvas(smallCampus()));
    await student.run('schedule', 'install');
    computer.write('old.js', 'process.exit(1)');
    await student.workspace(async ({ db }) =>
      setState(db, 'timer', {
        ...(await getState(db, 'timer')),
        command: [process.execPath, computer.path('old.js')],
      }),
    );
    expect((await doctor(student, '--offline')).faults.Timer).toMatch(/no longer works.*schedule install/);
  });

  test('damage deep in the store is found', async () => {
    newComputer();
    const student = await newStudent();
    await student.workspace(() => undefined);
    const file = openSync(storePath(student.home), 'r+');
    writeSync(file, Buffer.alloc(4096, 7), 0, 4096, statSync(storePath(student.home)).size - 4096);
    closeSync(file);
    expect((await doctor(student)).faults.Store).toMatch(/damaged.*Fix: restore/);
  });

  test('wrong settings are named, and never quoted', async () => {
    newComputer();
    const student = await newStudent();
    for (const [content, expected] of [
      ['{"sync": {"proxy": hunter2}}', /cannot be read as JSON/],
      ['{"sync": {"proxy": "hunter2", "paralel": 1}}', /sync.proxy, sync.paralel/],
    ]) {
      writeFileSync(join(student.home, 'config.json'), content);
      const { faults, stdout } = await doctor(student);
      expect(faults.Settings).toMatch(expected);
      expect(stdout).not.toContain('hunter2');
    }
  });

  test('before any setup it points there, and makes nothing', async () => {
    const computer = newComputer();
    const { faults } = await doctor(computer);
    expect(faults).toEqual({ Store: expect.stringContaining('coursepack setup') });
    expect(readdirSync(computer.home)).toEqual(['bin']);
  });

  test('names, hosts, links and folders are taken out of any message', () => {
    const { home } = newComputer();
    const redacted = redactor(`${home}/data`, [
      { root: 'https://lms.example.edu', school: 'Example (North)', user_name: 'Ada King' },
    ]);
    expect(
      redacted(
        `Ada King of Example (North): lms.example.edu sent https://sso.example.edu/?t=1. See ${home}/data/log.`,
      ),
    ).toBe('<name> of <school>: <school> sent <link>. See ~/data/log.');
    expect(withoutHosts('No answer from feeds.example.edu:8443. Set sync.proxy.')).toBe(
      'No answer from <host>. Set sync.proxy.',
    );
  });
});

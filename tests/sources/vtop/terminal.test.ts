import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startVtop } from '../../../src/demo/vtop/index.ts';
import { packageFile } from '../../../src/model/package-file.ts';
import { newStudent } from '../../support/student.ts';
import { vitCampus } from './vit-campus.ts';

/** Runs the built command in a real terminal, which util-linux's `script` provides. */
function inTerminal(student, args) {
  const child = spawn('script', ['-qec', `stty cols 200 rows 50; exec "$NODE" "$CLI" ${args}`, '/dev/null'], {
    env: {
      ...student.env(),
      SHELL: '/bin/sh',
      NODE: process.execPath,
      CLI: packageFile('dist/coursepack.js'),
      COURSEPACK_DEBUG: '1',
    },
  });
  onTestFinished(() => child.kill());
  const exit = once(child, 'close').then(([code]) => code);
  let output = '';
  let seen = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  const screen = () => stripVTControlCharacters(output);
  return {
    exit,
    screen,
    type: (text) => child.stdin.write(`${text}\r`),
    shows: (pattern) =>
      vi.waitFor(() => {
        const match = pattern.exec(screen().slice(seen));
        if (!match) throw new Error(`No ${pattern} in:\n${screen()}`);
        seen += match.index + match[0].length;
        return match;
      }, 30_000),
  };
}

test.runIf(process.platform === 'linux')(
  'a student signs in at the terminal, wrong CAPTCHA first',
  async () => {
    const school = await startVtop(vitCampus(), { emailedCode: true });
    onTestFinished(() => school.close());
    const { gate } = school;
    const student = await newStudent();
    await student.add(school);
    school.expireSignIn();

    const terminal = inTerminal(student, 'login --no-open');
    await terminal.shows(/VTOP username/);
    terminal.type(gate.username.toLowerCase());
    await terminal.shows(/Password/);
    terminal.type(gate.password);

    const [, first] = await terminal.shows(/The image is at (\S+)[^]*?Letters/);
    expect(statSync(first).mode & 0o077).toBe(0);
    terminal.type('wrong');
    const [, second] = await terminal.shows(/not the right CAPTCHA[^]*?The image is at (\S+)[^]*?Letters/);
    // The simulated image holds its answer as a JPEG comment.
    const answer = readFileSync(second).subarray(6, -2).toString();
    terminal.type(answer.toLowerCase());
    await terminal.shows(/Code from the email/);
    terminal.type(gate.emailedCode);

    expect(await terminal.exit, terminal.screen()).toBe(0);
    expect(gate.loginAttempts).toBe(2);
    expect([first, second].filter(existsSync)).toEqual([]);
    expect(await student.ask('get_attendance')).toMatch(/^Complete[^]*6 of 8/);
    expect(school.violations).toEqual([]);

    // What was typed is echoed in lower case, so any of these on the screen came from the debug log.
    const secrets = [...school.secrets(), answer];
    expect(terminal.screen()).toContain('/vtop/login');
    expect(secrets.filter((secret) => terminal.screen().includes(secret))).toEqual([]);
    const saved = readdirSync(student.home, { recursive: true })
      .map((name) => join(student.home, name))
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path, 'latin1'))
      .join();
    expect([gate.password, gate.username, answer].filter((secret) => saved.includes(secret))).toEqual([]);
  },
);

test.runIf(process.platform === 'linux')('a setting turns the typed sign-in off', async () => {
  const school = await startVtop(vitCampus());
  onTestFinished(() => school.close());
  const student = await newStudent({ settings: { signIn: { interactive: false, browserPath: '/nowhere' } } });
  const terminal = inTerminal(student, `add vtop ${school.url}`);
  await terminal.shows(/browser/i);
  expect(terminal.screen()).not.toContain('VTOP username');
  expect(school.gate.loginAttempts).toBe(0);
});

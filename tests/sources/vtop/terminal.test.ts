import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startVtop } from '../../../src/demo/vtop/index.ts';
import { newStudent } from '../../support/student.ts';
import { hasTerminal, inTerminal } from '../../support/terminal.ts';
import { vitCampus } from './vit-campus.ts';

test.runIf(hasTerminal)('a student signs in at the terminal, wrong CAPTCHA first', async () => {
  const school = await startVtop(vitCampus(), { emailedCode: true });
  onTestFinished(() => school.close());
  const { gate } = school;
  const student = await newStudent();
  await student.add(school);
  school.expireSignIn();

  const terminal = inTerminal({ ...student.env(), COURSEPACK_DEBUG: '1' }, 'login --no-open');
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
});

test.runIf(hasTerminal)('a setting turns the typed sign-in off', async () => {
  const school = await startVtop(vitCampus());
  onTestFinished(() => school.close());
  const student = await newStudent({ settings: { signIn: { interactive: false, browserPath: '/nowhere' } } });
  const terminal = inTerminal({ ...student.env(), COURSEPACK_DEBUG: '1' }, `add vtop ${school.url}`);
  await terminal.shows(/browser/i);
  expect(terminal.screen()).not.toContain('VTOP username');
  expect(school.gate.loginAttempts).toBe(0);
});

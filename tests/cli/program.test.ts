import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { wrapped } from '../../src/cli/output.ts';
import { COMMAND_GROUPS } from '../../src/cli/program.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { smallCampus } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';
import { hasTerminal, inTerminal } from '../support/terminal.ts';

const COMMANDS = Object.values(COMMAND_GROUPS).flatMap(Object.entries);

test('every command file is listed', () => {
  expect(COMMANDS.map(([name]) => `${name}.ts`).sort()).toEqual(readdirSync('src/cli/commands').sort());
});

test.each(COMMANDS)('%s has an example in its help and in the manual', async (name, [, load]) => {
  const command = new Command(name);
  (await load()).define(command);
  for (const each of [command, ...command.commands]) {
    const path = each === command ? name : `${name} ${each.name()}`;
    let help = '';
    each.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples?:\n  coursepack ${path}`));
  }
  expect(readFileSync('docs/commands.md', 'utf8')).toContain(`\`coursepack ${name}`);
});

test('the bare command points to setup, and later shows the day', async () => {
  expect(await (await newStudent()).run()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('coursepack setup'),
  });
  const { student } = await enrolled(startCanvas(smallCampus()));
  expect(await student.run()).toEqual(await student.run('today'));
});

test('help is found either way, and a slip gets a suggestion', async () => {
  const student = await newStudent();
  expect((await student.run('help', 'due')).stdout).toContain('--days');
  expect(await student.run('gardes')).toMatchObject({ code: 2, stderr: expect.stringContaining('grades?') });
});

test('lines wrap at words, and keep links, commands and quotation marks', () => {
  expect(wrapped('- one two three four', 10)).toBe('- one two\n  three\n  four');
  expect(wrapped('  > said the teacher', 12)).toBe('  > said the\n  > teacher');
  expect(wrapped('See https://example.edu/a/b now', 10)).toBe('See\n  https://example.edu/a/b\n  now');
  expect(wrapped('Fix: run `coursepack sync`.', 20)).toBe('Fix: run\n  `coursepack sync`.');
});

test.runIf(hasTerminal)(
  'a narrow terminal is fitted, NO_COLOR is heeded, and a pipe gets whole lines',
  async () => {
    const { student } = await enrolled(startCanvas(smallCampus()));
    const unset = { CI: undefined, NO_COLOR: undefined, FORCE_COLOR: undefined };
    const env = { ...student.env(), ...unset, TERM: 'xterm-256color' };
    const [plain, coloured] = [{ ...env, NO_COLOR: '1' }, env].map((each) =>
      inTerminal(each, 'due', { columns: 40 }),
    );
    await Promise.all([plain.exit, coloured.exit]);
    const { stdout: piped } = await student.run('due');
    const widest = (text) => Math.max(...text.split('\n').map((line) => line.length));
    const words = (text) => text.replace(/^#+ /gm, '').split(/\s+/);
    expect(widest(plain.screen())).toBeLessThanOrEqual(40);
    expect(widest(piped)).toBeGreaterThan(40);
    expect(words(plain.screen())).toEqual(words(piped));
    expect([coloured.raw(), plain.raw(), piped].map((text) => text.includes('\x1b'))).toEqual([
      true,
      false,
      false,
    ]);
  },
);

describe('config', () => {
  const written = ({ home }) => JSON.parse(readFileSync(join(home, 'config.json'), 'utf8'));

  test("a value is read by its setting's type, and the rest of the file stays", async () => {
    const student = await newStudent();
    const before = written(student);
    for (const words of [
      ['files.maxfilemb', '250'],
      ['files.media', 'yes'],
      ['courses.exclude', '2210', 'Art, Craft and Design'],
      ['sync.userAgent', '5'],
      ['export.calendar', 'term.ics'],
      ['timeZone', 'Asia/Kolkata'],
    ]) {
      expect(await student.run('config', 'set', ...words)).toMatchObject({ code: 0 });
    }
    await student.run('config', 'unset', 'timeZone');
    expect(written(student)).toEqual({
      sync: { ...before.sync, userAgent: '5' },
      files: { ...before.files, maxFileMb: 250, media: true },
      courses: { exclude: ['2210', 'Art, Craft and Design'] },
      export: { calendar: resolve('term.ics') },
    });
    expect((await student.run('config', 'get', 'files.maxFileMb')).stdout).toBe('250\n');
  });

  test('a wrong name or value changes nothing, and a bad value in the file can be mended', async () => {
    const student = await newStudent();
    writeFileSync(join(student.home, 'config.json'), '{"timeZone": "Mars"}');
    expect((await student.run('config', 'set', 'maxFileMb', '1')).stderr).toContain(
      'Did you mean files.maxFileMb?',
    );
    expect(await student.run('config', 'set', 'files.maxFileMb', 'lots')).toMatchObject({ code: 2 });
    expect(written(student)).toEqual({ timeZone: 'Mars' });
    await student.run('config', 'set', 'timeZone', 'UTC');
    expect(written(student)).toEqual({ timeZone: 'UTC' });
  });
});

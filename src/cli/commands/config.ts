import type { Command } from 'commander';
import * as z from 'zod';
import { settingsSchema } from '../../model/settings.ts';
import { typedPath } from '../../model/typed-path.ts';
import { UsageError } from '../../model/user-error.ts';
import { findHome, loadSettings, readSettingsFile, settingsPath } from '../../store/home.ts';
import { saveSettings } from '../../store/settings-file.ts';
import { described } from '../help.ts';
import { printJson, printLines } from '../output.ts';

/** Each setting's schema by its dotted name, such as `files.maxFileMb`. */
const SETTINGS = new Map(
  Object.entries(settingsSchema.shape).flatMap(([name, schema]): [string, z.ZodType][] => {
    const inner = schema.unwrap();
    if (!(inner instanceof z.ZodObject)) return [[name, schema]];
    return Object.entries<z.ZodType>(inner.shape).map(([key, each]) => [`${name}.${key}`, each]);
  }),
);
/** A timer runs in another folder, so these are saved as absolute paths. */
const PATH_SETTING = /^export\.|(?:Path|File)$/;

const WANTED: Record<string, string> = {
  boolean: 'Give true or false',
  number: 'Give a number',
  integer: 'Give a whole number',
};

const tableSchema = z.record(z.string(), z.unknown()).catch({});

export function define(command: Command): void {
  described(command, 'Show or change settings', 'config get', 'config set files.maxFileMb 250');

  described(
    command.command('get', { isDefault: true }),
    'Show one setting, a group or all',
    'config get files',
  )
    .argument('[name]', 'such as files or files.maxFileMb')
    .option('--json', 'print JSON')
    .action(get);

  described(
    command.command('set'),
    'Change a setting',
    'config set timeZone Europe/Berlin',
    'config set courses.exclude "PHYS 201" "Library Skills"',
  )
    .argument('<name>', 'as listed by `coursepack config get`')
    .argument('<value...>', 'a list takes several, and is replaced whole')
    .action((typed: string, words: string[]) => {
      const [name, schema] = settingNamed(typed);
      change(name, valueFor(name, schema, words));
    });

  described(command.command('unset'), 'Go back to the default', 'config unset courses.exclude')
    .argument('<name>', 'as listed by `coursepack config get`')
    .action((typed: string) => change(settingNamed(typed)[0], undefined));

  described(command.command('path'), 'Print where the settings file is', 'config path').action(() =>
    console.log(settingsPath(findHome())),
  );
}

function get(typed: string | undefined, { json }: { json?: true }): void {
  const settings = loadSettings(findHome());
  const prefix = typed === undefined ? '' : `${typed.toLowerCase()}.`;
  const group = [...SETTINGS.keys()].filter((name) => name.toLowerCase().startsWith(prefix));
  if (typed !== undefined && group.length === 0) {
    const value = valueAt(settings, settingNamed(typed)[0]);
    if (json) printJson(value ?? null);
    else if (value !== undefined) console.log(typeof value === 'string' ? value : JSON.stringify(value));
  } else if (json) {
    printJson(Object.fromEntries(group.map((name) => [name, valueAt(settings, name) ?? null])));
  } else {
    printLines(group.map((name) => settingLine(settings, name)));
  }
}

function change(name: string, value: unknown): void {
  const home = findHome();
  const written = tableSchema.parse(readSettingsFile(home));
  const [top = '', key] = name.split('.');
  saveSettings(home, {
    ...written,
    [top]: key ? { ...tableSchema.parse(written[top]), [key]: value } : value,
  });
  printLines([settingLine(loadSettings(home), name)]);
}

function settingNamed(typed: string): [name: string, schema: z.ZodType] {
  const wanted = typed.toLowerCase();
  const found = [...SETTINGS].find(([name]) => name.toLowerCase() === wanted);
  if (found) return found;
  const last = wanted.split('.').at(-1) || wanted;
  const near = [...SETTINGS.keys()].filter((name) => name.toLowerCase().includes(last));
  const hint = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : '`coursepack config get` lists them.';
  throw new UsageError(`There is no setting "${typed}". ${hint}`);
}

/** A shell gives only words, so the setting's own type says how to read them. */
function valueFor(name: string, schema: z.ZodType, words: string[]): unknown {
  const text = words.join(' ');
  const { type } = z.toJSONSchema(schema, { io: 'input' });
  const readings: Record<string, () => unknown> = {
    string: () => (text && PATH_SETTING.test(name) ? typedPath(text) : text),
    boolean: () => z.stringbool().safeParse(text).data ?? text,
    array: () => (text.startsWith('[') ? (jsonIn(text) ?? words) : words),
  };
  const result = schema.safeParse(readings[String(type)]?.() ?? jsonIn(text) ?? text);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const wanted = issue?.code === 'invalid_type' ? WANTED[String(type)] : undefined;
  throw new UsageError(`${name} was not changed. ${wanted ?? issue?.message ?? 'Give another value'}.`);
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function valueAt(settings: unknown, name: string): unknown {
  return name.split('.').reduce((table, key) => tableSchema.parse(table)[key], settings);
}

/** A proxy's address may hold a password. */
function settingLine(settings: unknown, name: string): string {
  const value = valueAt(settings, name);
  if (value === undefined) return `${name} is not set`;
  return `${name} = ${JSON.stringify(value).replace(/\/\/[^/\s]*@/, '//…@')}`;
}

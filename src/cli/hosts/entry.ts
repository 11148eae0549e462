import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { messageOf, UserError } from '../../model/user-error.ts';
import { writePrivateFile } from '../../store/home.ts';
import { runExternal } from '../../sync/schedule/external.ts';
import type { Host } from './catalogue.ts';
import { Malformed, type Table } from './formats.ts';
import { type Launch, launchFor } from './launch.ts';

/** A Coursepack server as a host is to know it. */
export interface Server {
  name: string;
  home: string;
}

export const ownServer = (home: string): Server => ({ name: 'coursepack', home });

/** A host's settings file, and what it says of one server. */
export interface HostSettings {
  text: string;
  whole: Table;
  servers: Table;
  entry?: Table;
  /** Absent where there is no entry, or one that starts no program. */
  launch?: Launch;
}

/** A host's file could not be understood or changed. The `reason` quotes nothing from it. */
export class HostFileError extends UserError {
  readonly reason: string;

  constructor(host: Host, reason: string) {
    super(
      `${host.file()} was left as it is, because ${reason}. ` +
        `Mend it and try again, or add the entry by hand: \`coursepack connect ${host.name}\` prints it.`,
    );
    this.reason = reason;
  }
}

const tableSchema = z.record(z.string(), z.unknown());

export function readSettings(host: Host, name: string): HostSettings {
  try {
    const file = host.file();
    const text = existsSync(file) ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)) : '';
    const whole = tableSchema.parse(host.format.parse(text));
    const servers = tableSchema.parse(whole[host.section] ?? {});
    const entry = tableSchema.safeParse(servers[name]).data;
    return { text, whole, servers, entry, launch: host.dialect.schema.safeParse(entry).data };
  } catch (error) {
    if (error instanceof Malformed) throw new HostFileError(host, error.message);
    throw new HostFileError(
      host,
      error instanceof z.ZodError
        ? `it is not laid out as ${host.label} expects`
        : 'it cannot be read as UTF-8 text',
    );
  }
}

/** The entry as a settings file of its own, to be pasted by hand. */
export function entryText(host: Host, { name, home }: Server): string {
  return host.format.edit('', [host.section, name], present(host.dialect.write(launchFor(home)))).trimEnd();
}

export function isConnected(host: Host, server: Server): boolean {
  try {
    const { launch } = readSettings(host, server.name);
    return isDeepStrictEqual(launch, wantedLaunch(server, launch));
  } catch (error) {
    if (error instanceof HostFileError) return false;
    throw error;
  }
}

/** Adds the server to the host's settings, or brings its entry up to date. Gives the path of the backup, if any. */
export async function writeEntry(host: Host, server: Server): Promise<string | undefined> {
  const settings = readSettings(host, server.name);
  const launch = wantedLaunch(server, settings.launch);
  const { commands } = host;
  if (!commands) {
    const text = editedText(host, server.name, launch, settings);
    return withBackup(host, (file) => replaceFile(file, text));
  }
  return withBackup(host, async () => {
    try {
      if (settings.entry) await runExternal(commands.remove(server.name));
      await runExternal(commands.add(server.name, launch));
    } catch (error) {
      throw new UserError(
        `${host.label} is not connected: ${messageOf(error)}\n\`coursepack connect ${host.name}\` prints the command to run yourself.`,
      );
    }
  });
}

/** Variables that the student added to the entry stay. */
function wantedLaunch({ home }: Server, before?: Launch): Launch {
  const { COURSEPACK_HOME, ...theirs } = before?.env ?? {};
  const launch = launchFor(home);
  return { ...launch, env: { ...theirs, ...launch.env } };
}

function editedText(host: Host, name: string, launch: Launch, settings: HostSettings): string {
  const { format, section, dialect } = host;
  // Fields such as a timeout are the student's. An entry of another kind, such as a URL, has none that would fit.
  const before = settings.launch && settings.entry;
  const entry = present({ ...before, ...dialect.write(launch) });
  const expected = { ...settings.whole, [section]: { ...settings.servers, [name]: entry } };
  try {
    const text = format.edit(settings.text, [section, name], entry, before);
    // Cloning drops the difference between objects with and without a prototype.
    if (isDeepStrictEqual(structuredClone(format.parse(text)), structuredClone(expected))) return text;
  } catch {
    // An edit that fails and an edit that changes anything else are refused alike.
  }
  throw new HostFileError(host, 'it is written in a way that Coursepack cannot safely edit');
}

async function withBackup(
  host: Host,
  change: (file: string) => void | Promise<void>,
): Promise<string | undefined> {
  const file = host.file();
  try {
    if (!existsSync(file)) {
      await change(file);
      return undefined;
    }
    accessSync(file, constants.W_OK);
    const backup = freeBackupPath(file);
    writePrivateFile(backup, readFileSync(file));
    await change(realpathSync(file));
    return backup;
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) throw new HostFileError(host, 'it cannot be written');
    throw error;
  }
}

function freeBackupPath(file: string, number = 1): string {
  const path = `${file}.backup-${number}`;
  return existsSync(path) ? freeBackupPath(file, number + 1) : path;
}

function replaceFile(file: string, text: string): void {
  const before = statSync(file, { throwIfNoEntry: false });
  mkdirSync(dirname(file), { recursive: true });
  writePrivateFile(file, text);
  if (before) chmodSync(file, before.mode);
}

const present = (table: Table): Table =>
  Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined));

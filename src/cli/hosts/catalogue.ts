import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { UsageError } from '../../model/user-error.ts';
import { type Format, json, jsonWithComments, toml } from './formats.ts';
import { type Dialect, type Launch, opencodeDialect, plainDialect, typedDialect } from './launch.ts';
import { isOnPath } from './shell.ts';

/** An assistant's program, and where it lists its MCP servers. */
export interface Host {
  /** As typed after `connect`. */
  name: string;
  label: string;
  /** The settings that hold for all of the student's projects. */
  file(): string;
  format: Format;
  /** The key in that file under which servers are listed by name. */
  section: string;
  dialect: Dialect;
  /** Its own command, where it has one. */
  program?: string;
  /** Set where the host rewrites the file all the time, so that only its own command may change it. */
  commands?: {
    add(name: string, launch: Launch): string[];
    remove(name: string): string[];
  };
  /** What makes it notice a new server. */
  restart: string;
}

const inHome = (...path: string[]): string => join(homedir(), ...path);
const configFolder = (): string => process.env.XDG_CONFIG_HOME || inHome('.config');

function applicationFolder(): string {
  if (process.platform === 'darwin') return inHome('Library', 'Application Support');
  return process.platform === 'win32' ? process.env.APPDATA || inHome('AppData', 'Roaming') : configFolder();
}

/** The packaged Windows app reads a private copy of AppData. */
function claudeDesktopFolder(): string {
  const packages = join(process.env.LOCALAPPDATA || inHome('AppData', 'Local'), 'Packages');
  const own = existsSync(packages) && readdirSync(packages).find((name) => name.startsWith('Claude_'));
  return join(own ? join(packages, own, 'LocalCache', 'Roaming') : applicationFolder(), 'Claude');
}

function opencodeFile(): string {
  const file = join(configFolder(), 'opencode', 'opencode.json');
  return existsSync(`${file}c`) ? `${file}c` : file;
}

export const HOSTS: Host[] = [
  {
    name: 'claude-desktop',
    label: 'Claude Desktop',
    file: () => join(claudeDesktopFolder(), 'claude_desktop_config.json'),
    format: json,
    section: 'mcpServers',
    dialect: plainDialect,
    restart: 'Quit Claude Desktop fully and open it again.',
  },
  {
    name: 'claude-code',
    label: 'Claude Code',
    file: () => join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
    format: json,
    section: 'mcpServers',
    dialect: typedDialect,
    program: 'claude',
    commands: {
      add: (name, { command, args, env }) => [
        ...['claude', 'mcp', 'add', '--scope', 'user', name],
        ...Object.entries(env).flatMap(([variable, value]) => ['--env', `${variable}=${value}`]),
        ...['--', command, ...args],
      ],
      remove: (name) => ['claude', 'mcp', 'remove', '--scope', 'user', name],
    },
    restart: 'Start a new Claude Code session.',
  },
  {
    name: 'codex',
    label: 'Codex',
    file: () => join(process.env.CODEX_HOME || inHome('.codex'), 'config.toml'),
    format: toml,
    section: 'mcp_servers',
    dialect: plainDialect,
    program: 'codex',
    restart: 'Start a new Codex session.',
  },
  {
    name: 'cursor',
    label: 'Cursor',
    file: () => inHome('.cursor', 'mcp.json'),
    format: jsonWithComments,
    section: 'mcpServers',
    dialect: plainDialect,
    program: 'cursor',
    restart: 'Restart Cursor.',
  },
  {
    name: 'vscode',
    label: 'VS Code',
    file: () => join(applicationFolder(), 'Code', 'User', 'mcp.json'),
    format: jsonWithComments,
    section: 'servers',
    dialect: typedDialect,
    program: 'code',
    restart: 'Restart VS Code, and allow the server when it asks.',
  },
  {
    name: 'gemini',
    label: 'Gemini CLI',
    file: () => inHome('.gemini', 'settings.json'),
    format: jsonWithComments,
    section: 'mcpServers',
    dialect: plainDialect,
    program: 'gemini',
    restart: 'Start a new Gemini CLI session.',
  },
  {
    name: 'opencode',
    label: 'opencode',
    file: opencodeFile,
    format: jsonWithComments,
    section: 'mcp',
    dialect: opencodeDialect,
    program: 'opencode',
    restart: 'Start a new opencode session.',
  },
];

/** By its name or its label, however spaced. */
export function hostNamed(typed: string): Host {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const host = HOSTS.find(({ name, label }) => [name, label].map(plain).includes(plain(typed)));
  if (host) return host;
  throw new UsageError(`Name one of these assistants: ${HOSTS.map(({ name }) => name).join(', ')}.`);
}

/** Whether the host has left its settings or its command on this computer. */
export function isInstalled(host: Host): boolean {
  const settings = host.commands ? host.file() : dirname(host.file());
  return existsSync(settings) || (host.program !== undefined && isOnPath(host.program));
}

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { packageFile } from '../../src/model/package-file.ts';
import { standIns } from '../schedule/stand-ins.ts';

const OWN_VARIABLES = [
  'COURSEPACK_HOME',
  'XDG_DATA_HOME',
  'CODEX_HOME',
  'CLAUDE_CONFIG_DIR',
  'DISPLAY',
  'WAYLAND_DISPLAY',
];

/** Keeps servers in ~/.claude.json as `claude mcp` does, and like it refuses a name that is taken. */
const CLAUDE = `#!${process.execPath}
const fs = require('node:fs');
const file = process.env.HOME + '/.claude.json';
const settings = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
const servers = (settings.mcpServers ??= {});
const [, verb, , , name, ...rest] = process.argv.slice(2);
if (verb === 'remove') delete servers[name];
else if (servers[name]) process.exit(1);
else {
  const [command, ...args] = rest.splice(rest.indexOf('--')).slice(1);
  const env = Object.fromEntries(rest.filter((word) => word !== '--env').map((word) => word.split('=')));
  servers[name] = { type: 'stdio', command, args, env };
}
fs.writeFileSync(file, JSON.stringify(settings));
`;

/** A computer with an empty home folder, no display, and no programs but stand-ins. */
export function newComputer() {
  const system = standIns();
  for (const name of OWN_VARIABLES) vi.stubEnv(name, undefined);
  const path = (name) => join(system.home, name);
  function write(name, content, mode) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode });
  }
  return {
    ...system,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    installClaude: () => write('bin/claude', CLAUDE, 0o755),
    run: (...args) =>
      new Promise((resolve) => {
        const child = execFile(
          process.execPath,
          [packageFile('dist/coursepack.cjs'), ...args],
          (_, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
        );
      }),
  };
}

/** Asks as a host would: by starting its entry. */
export async function askThrough({ command, args, env }, name, input = {}) {
  const client = new Client({ name: 'host', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env }));
  try {
    return (await client.callTool({ name, arguments: input })).content[0].text;
  } finally {
    await client.close();
  }
}

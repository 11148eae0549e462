import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { hostNamed, HOSTS, isInstalled } from '../../src/cli/hosts/catalogue.ts';
import { connectHost } from '../../src/cli/hosts/connection.ts';
import { entryText, isConnected, ownServer, readSettings } from '../../src/cli/hosts/entry.ts';
import { findHome } from '../../src/store/home.ts';
import { hasShell } from '../schedule/stand-ins.ts';
import { newComputer } from './computer.ts';

const connect = (name, home = findHome()) => connectHost(hostNamed(name), ownServer(home));
const settingsOf = (name) => readSettings(hostNamed(name), 'coursepack');

describe.runIf(hasShell)('connect', () => {
  test.each(HOSTS)(
    '$label gets absolute paths, and the data folder only where it is not the usual one',
    async (host) => {
      const computer = newComputer();
      expect(isInstalled(host)).toBe(false);
      computer.installClaude();
      const custom = computer.path(`Zoë's "own" data`);
      await connect(host.name, custom);
      const { launch } = settingsOf(host.name);
      expect([launch.command, launch.args[0]].every(isAbsolute)).toBe(true);
      expect(launch).toMatchObject({ args: [expect.any(String), 'serve'], env: { COURSEPACK_HOME: custom } });
      expect(isInstalled(host)).toBe(true);

      expect(isConnected(host, ownServer(findHome()))).toBe(false);
      await connect(host.name);
      expect(settingsOf(host.name).launch.env).toEqual({});
      expect(await connect(host.name)).toEqual([`${host.label} is already connected.`]);
    },
  );

  test("each host's entry has that host's shape", () => {
    newComputer();
    const text = (name) => entryText(hostNamed(name), ownServer('/data'));
    const env = { COURSEPACK_HOME: '/data' };
    const plain = { command: expect.any(String), args: [expect.any(String), 'serve'], env };
    expect(JSON.parse(text('Claude Desktop'))).toEqual({ mcpServers: { coursepack: plain } });
    expect(JSON.parse(text('VS Code'))).toEqual({ servers: { coursepack: { type: 'stdio', ...plain } } });
    expect(JSON.parse(text('opencode')).mcp.coursepack).toEqual({
      type: 'local',
      command: [plain.command, ...plain.args],
      environment: env,
    });
    expect(text('codex')).toMatch(/^\[mcp_servers.coursepack\]\ncommand = [^]*COURSEPACK_HOME = "\/data"$/);
  });

  test('other entries, comments and line ends stay, and each earlier file is kept', async () => {
    const computer = newComputer();
    const before = [
      '// my servers',
      '{',
      '\t"mcpServers": {',
      '\t\t"notes": { "command": "notes", "env": { "KEY": "secret" } }, // keep me',
      '\t},',
      '\t"limit": 12345678901234567890',
      '}',
      '',
    ].join('\r\n');
    computer.write('.cursor/mcp.json', `\ufeff${before}`, 0o640);
    await connect('cursor');
    const after = computer.read('.cursor/mcp.json');
    expect(after.split('\r\n')).toEqual(expect.arrayContaining(before.split('\r\n')));
    expect(after).not.toMatch(/[^\r]\n/);
    expect(statSync(computer.path('.cursor/mcp.json')).mode & 0o777).toBe(0o640);

    await connect('cursor', '/elsewhere');
    expect(computer.read('.cursor/mcp.json.backup-1')).toBe(`\ufeff${before}`);
    expect(computer.read('.cursor/mcp.json.backup-2')).toBe(after);
    expect(statSync(computer.path('.cursor/mcp.json.backup-1')).mode & 0o077).toBe(0);
  });

  test("the student's own fields in the entry survive an update", async () => {
    const computer = newComputer();
    computer.write(
      '.gemini/settings.json',
      '{"mcpServers": {"coursepack": {\n"command": "/old/node",\n// slow laptop\n"timeout": 9, "env": {"TZ": "UTC"}}}}',
    );
    await connect('gemini');
    expect(settingsOf('gemini').entry).toMatchObject({ timeout: 9, env: { TZ: 'UTC' } });
    expect(settingsOf('gemini').launch.command).not.toBe('/old/node');
    expect(computer.read('.gemini/settings.json')).toContain('// slow laptop');
  });

  test('an entry in the middle of a TOML file is replaced, and nothing else', async () => {
    const computer = newComputer();
    const head = '# mine\nmodel = "o9" # fast\nsince = 2026-01-02T03:04:05Z\n\n';
    const tail = '# the next one\n[mcp_servers.coursepack-demo]\ncommand = "x"\n';
    const old =
      '[mcp_servers."coursepack"]\ncommand = "/old"\nargs = [\n  "a",\n]\nstartup_timeout_sec = 30\n\n';
    computer.write('.codex/config.toml', head + old + tail);
    await connect('codex', '/data');
    const after = computer.read('.codex/config.toml');
    expect([after.startsWith(head), after.endsWith(tail)]).toEqual([true, true]);
    expect(settingsOf('codex').entry).toMatchObject({
      startup_timeout_sec: 30,
      env: { COURSEPACK_HOME: '/data' },
    });
  });

  test.each([
    ['cursor', '.cursor/mcp.json', '{\n"key": "secret" oops', /line 2/],
    ['cursor', '.cursor/mcp.json', '[]', /not laid out/],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": []}', /not laid out/],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": {}, "mcpServers": {"a": {}}}', /cannot safely edit/],
    ['cursor', '.cursor/mcp.json', Buffer.from('{"é": 1}', 'latin1'), /UTF-8/],
    ['claude-code', '.claude.json', '{"a": 1,}', /line 1/],
    ['codex', '.codex/config.toml', 'key = "secret', /line 1/],
    ['codex', '.codex/config.toml', 'mcp_servers = { other = { command = "x" } }', /cannot safely edit/],
  ])('%s: a file that cannot be merged is left untouched (%#)', async (name, file, content, reason) => {
    const computer = newComputer();
    computer.write(file, content);
    const { message } = await connect(name).catch((error) => error);
    expect(message).toMatch(reason);
    expect(message).not.toContain('secret');
    expect(readFileSync(computer.path(file))).toEqual(Buffer.from(content));
    expect(readdirSync(computer.home, { recursive: true }).join()).not.toContain('backup');
  });

  test('a settings file that is a link stays one', async () => {
    const computer = newComputer();
    computer.write('dotfiles/opencode.jsonc', '// nothing yet\n');
    computer.write('.config/opencode/other', '');
    const link = computer.path('.config/opencode/opencode.jsonc');
    symlinkSync(computer.path('dotfiles/opencode.jsonc'), link);
    await connect('opencode');
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(computer.read('dotfiles/opencode.jsonc')).toMatch(/"coursepack"/);
    expect(computer.read('dotfiles/opencode.jsonc')).toContain('// nothing yet');
  });

  test("Claude Code's file is left to its own command", async () => {
    const computer = newComputer();
    computer.write('.claude.json', '{}');
    await expect(connect('claude-code')).rejects.toThrow(/claude is not installed/);
    expect(computer.read('.claude.json')).toBe('{}');
  });

  test('without --write only the entry is on standard output, and the demo has a name of its own', async () => {
    const computer = newComputer();
    vi.stubEnv('COURSEPACK_HOME', computer.path('data'));
    const { stdout, stderr } = await computer.run('connect', 'cursor', '--demo');
    expect(JSON.parse(stdout).mcpServers['coursepack-demo'].env).toEqual({
      COURSEPACK_HOME: computer.path('data/demo'),
    });
    expect(stderr).toContain(computer.path('.cursor/mcp.json'));
    expect(readdirSync(computer.home)).toEqual(['bin']);
    expect(await computer.run('connect', 'claude')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('claude-desktop'),
    });
  });
});

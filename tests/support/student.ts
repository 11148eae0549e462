import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { toolNamed } from '../../src/mcp/catalogue.ts';
import { Desk } from '../../src/mcp/desk.ts';
import { createServer } from '../../src/mcp/server.ts';
import { packageFile } from '../../src/model/package-file.ts';
import { activeAccounts } from '../../src/store/accounts.ts';
import { sync } from '../../src/sync/engine.ts';
import { addPastedAccount } from '../../src/sync/enrolment.ts';
import { inWorkspace } from '../../src/sync/workspace.ts';
import { NOW } from './small-campus.ts';

/** No waiting between requests, and no OCR, unless a test asks for it. */
const HURRIED = { sync: { retryDelayMs: 1, perSecond: 100_000 }, files: { ocrSeconds: 0 } };

/**
 * A student with a home of their own, a clock (`student.now`), and an assistant connected over MCP.
 * It is cleaned up with the test; one made in `beforeAll` passes `keep` and calls `close` itself.
 */
export async function newStudent({ now = NOW, settings = {}, keep = false } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'coursepack-'));
  const desk = new Desk(home, () => student.now);
  const client = new Client({ name: 'test', version: '1' });
  const sources = new Map();

  const student = {
    home,
    now,
    client,

    /** Replaces config.json. */
    configure(given) {
      const merged = Object.entries(HURRIED).map(([group, values]) => [
        group,
        { ...values, ...given[group] },
      ]);
      writeFileSync(join(home, 'config.json'), JSON.stringify({ ...given, ...Object.fromEntries(merged) }));
    },

    /** Runs `work` with the open store, settings and vault. */
    workspace: (work) =>
      inWorkspace({ home, now: student.now, create: true }, (workspace) =>
        work({ ...workspace, loadSource: async (name) => sources.get(name) ?? workspace.loadSource(name) }),
      ),

    /** Adds the school's account or signs in to it again, with `pasted` or else a new sign-in. */
    add: (school, source, { name, pasted, feedUrl } = {}) =>
      student.workspace(async (workspace) => {
        if (source) sources.set(source.name, source);
        source ??= await workspace.loadSource(school.source);
        return addPastedAccount(workspace, source, {
          url: school.url,
          pasted: () => pasted ?? school.signIn(),
          name,
          feedUrl,
        });
      }),

    sync: (options = {}) =>
      student.workspace(async (workspace) =>
        sync(workspace, { accounts: await activeAccounts(workspace.db), ...options }),
      ),

    /** A tool's text, through the MCP client. A tool error throws. */
    async ask(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
      return content[0].text;
    },

    /** A tool's whole result, with its `coverage`. */
    async data(name, input = {}) {
      const { result, coverage } = await desk.ask(toolNamed(name), input);
      return { ...result, coverage };
    },

    /** What that sync found, as `list_changes` has it. */
    changesIn: async ({ since }) => (await student.data('list_changes', { since: `m${since}` })).changes,

    env: () => ({
      ...process.env,
      COURSEPACK_HOME: home,
      COURSEPACK_NOW: new Date(student.now).toISOString(),
    }),

    /** Runs the built command. A last argument `{ input, env }` gives it standard input or more variables. */
    run(...args) {
      const { input = '', env } = typeof args.at(-1) === 'object' ? args.pop() : {};
      return new Promise((resolve) => {
        const command = [packageFile('dist/coursepack.cjs'), ...args];
        const child = execFile(
          process.execPath,
          command,
          { env: { ...student.env(), ...env } },
          (_, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
        );
        child.stdin.on('error', () => undefined).end(input);
      });
    },

    async close() {
      await client.close();
      await desk.close();
      rmSync(home, { recursive: true, force: true });
    },
  };

  student.configure(settings);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer(desk).connect(far);
  await client.connect(near);
  if (!keep) onTestFinished(student.close);
  return student;
}

/** A student at a running school, synced once. Both end with the test. */
export async function enrolled(starting, { source, settings, ...signIn } = {}) {
  const school = await starting;
  onTestFinished(() => school.close().catch(() => undefined));
  const student = await newStudent({ now: school.campus.now, settings });
  await student.add(school, source, signIn);
  const report = await student.sync();

  /** Moves both clocks on. */
  function wait(milliseconds) {
    student.now = school.campus.now += milliseconds;
  }
  return { school, campus: school.campus, student, report, wait };
}

/** The ref on the first line of an answer that holds `text`. */
export function refOf(answer, text) {
  return /\[(i\d+)\]/.exec(lineWith(answer, text))[1];
}

export function lineWith(answer, text) {
  const line = answer.split('\n').find((each) => each.includes(text));
  if (!line) throw new Error(`No line has "${text}" in:\n${answer}`);
  return line;
}

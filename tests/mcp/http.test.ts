import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { packageFile } from '../../src/model/package-file.ts';
import { httpToken, httpTokenPath } from '../../src/store/http-token.ts';
import { smallCampus } from '../support/small-campus.ts';
import { newStudent } from '../support/student.ts';

const PING = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
const hasModes = process.platform !== 'win32';

let student, server;

async function serve(...flags) {
  const args = [packageFile('dist/coursepack.cjs'), 'serve', '--http', '--port', '0', ...flags];
  const child = spawn(process.execPath, args, { env: student.env(), stdio: ['ignore', 'pipe', 'inherit'] });
  const printed = String(await once(child.stdout, 'data'));
  const token = readFileSync(httpTokenPath(student.home), 'utf8').trim();
  return { child, printed, token, url: new URL(/http:\S+\/mcp/.exec(printed)[0]) };
}

async function send(headers, { url = server.url, body = PING, method = 'POST' } = {}) {
  const all = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    authorization: `Bearer ${server.token}`,
    ...headers,
  };
  const sent = request(url, { method, headers: all }).on('error', () => undefined);
  const [response] = await once(sent.end(method === 'POST' ? body : undefined), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

beforeAll(async () => {
  const school = await startCanvas(smallCampus());
  student = await newStudent({ keep: true });
  await student.add(school);
  await student.sync();
  await school.close();
  server = await serve('--allow-host', 'https://Notes.example:8443/');
});

afterAll(async () => {
  server.child.kill();
  await once(server.child, 'exit');
  await student.close();
});

test('a sync leaves the files that a server on a read-only mount needs', () => {
  expect(statSync(join(student.home, 'coursepack.db-wal')).size).toBe(0);
  expect(existsSync(join(student.home, 'coursepack.db-shm'))).toBe(true);
});

test('clients with the token get the same answers as over stdio, side by side', async () => {
  async function ask() {
    const client = new Client({ name: 'test', version: '1' });
    const requestInit = { headers: { authorization: `Bearer ${server.token}` } };
    await client.connect(new StreamableHTTPClientTransport(server.url, { requestInit }));
    onTestFinished(() => client.close());
    return (await client.callTool({ name: 'list_deadlines' })).content[0].text;
  }
  const expected = await student.ask('list_deadlines');
  expect(expected).toContain('Problem set 4');
  expect(await Promise.all([ask(), ask(), ask()])).toEqual([expected, expected, expected]);
});

test('it listens on loopback, and its token stays in a private file', async () => {
  expect(server.url.hostname).toBe('127.0.0.1');
  expect(server.printed).not.toMatch(new RegExp(`${server.token}|without encryption`));
  if (hasModes) expect(statSync(httpTokenPath(student.home)).mode & 0o777).toBe(0o600);
  expect((await student.run('serve', '--print-token')).stdout).toBe(`${server.token}\n`);
});

test.for([
  [{ authorization: '' }, 401],
  [{ authorization: 'Bearer ' }, 401],
  [{ authorization: `Bearer ${'x'.repeat(43)}` }, 401],
  [{ host: 'other.example' }, 403],
  [{ host: 'localhost.other.example' }, 403],
  [{ origin: 'https://other.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ host: 'localhost:9000', origin: 'http://localhost:6274' }, 200],
  [{ host: 'notes.example', origin: 'https://notes.example' }, 200],
])('a request with %j gets %i', async ([headers, status]) => {
  expect((await send(headers)).status).toBe(status);
});

test('a wrong path, method or body is refused, and the server goes on', async () => {
  expect(await send({}, { url: new URL('/', server.url) })).toMatchObject({ status: 404 });
  expect(await send({}, { method: 'GET' })).toMatchObject({ status: 405, headers: { allow: 'POST' } });
  expect(await send({}, { body: '{' })).toMatchObject({ status: 400 });
  expect(await send({ 'content-length': 2 ** 21, connection: 'close' })).toMatchObject({ status: 413 });
  expect(await send({})).toMatchObject({ status: 200, headers: { 'cache-control': 'no-store' } });
});

test.for([
  [['--http', '--port', 'eighty'], 2, 'A port is a number'],
  [['--http', '--host', 'not a host'], 2, 'is not a host name'],
  [['--port', '9000'], 2, 'Add --http'],
])('serve %j says what is wrong', async ([flags, code, advice]) => {
  expect(await student.run('serve', ...flags)).toMatchObject({
    code,
    stderr: expect.stringContaining(advice),
  });
});

test('a port in use is named, with the way out', async () => {
  const { code, stderr } = await student.run('serve', '--http', '--port', server.url.port);
  expect(code).toBe(1);
  expect(stderr).toMatch(/already in use.*Choose another --port/);
});

test('a weak or exposed token is refused, and deleting the file makes a new one', async () => {
  const { home } = await newStudent();
  const first = httpToken(home);
  writeFileSync(httpTokenPath(home), '\n');
  expect(() => httpToken(home)).toThrow('32 or more');
  writeFileSync(httpTokenPath(home), `\uFEFF${first}\r\n`);
  expect(httpToken(home)).toBe(first);
  chmodSync(httpTokenPath(home), 0o644);
  if (hasModes) expect(() => httpToken(home)).toThrow('Other users');
  rmSync(httpTokenPath(home));
  expect(httpToken(home)).not.toBe(first);
});

// The suite itself needs Node 22. Its other scenarios call tools that only its own example server has.
describe.skipIf(parseInt(process.versions.node) < 22)('the MCP conformance suite', () => {
  let relay;

  // The suite cannot send a token, so a relay adds one and changes nothing else.
  beforeAll(async () => {
    relay = createServer((incoming, outgoing) => {
      const headers = { ...incoming.headers, authorization: `Bearer ${server.token}` };
      incoming.pipe(
        request(server.url, { method: incoming.method, headers }, (response) =>
          response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
        ),
      );
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    return () => relay.close().closeAllConnections();
  });

  test.for([
    'server-initialize',
    'ping',
    'tools-list',
    'prompts-list',
    'resources-list',
    'completion-complete',
    'dns-rebinding-protection',
  ])('passes %s', async (scenario) => {
    const suite = 'node_modules/@modelcontextprotocol/conformance/dist/index.js';
    const url = `http://127.0.0.1:${relay.address().port}/mcp`;
    const args = [suite, 'server', '--url', url, '--scenario', scenario];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    expect(stdout).toMatch(/Passed: ([1-9])\/\1, 0 failed, 0 warnings/);
  });
});

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { packageFile } from '../../src/model/package-file.ts';
import { onePage, rawPdf, stream } from '../readers/desk.ts';
import { smallCampus, textFile } from '../support/small-campus.ts';
import { enrolled, newStudent, refOf } from '../support/student.ts';
import { allRefs, askEverything } from './questions.ts';

const canTrace = spawnSync('strace', ['-f', '-e', 'trace=none', 'true']).status === 0;

/** Asks the built server everything, page images included, with `wrapper` before its command. */
async function serveEverything(wrapper = []) {
  const campus = smallCampus();
  const pdf = rawPdf([...onePage(), stream('1 0 0 rg 0 0 100 100 re f')]);
  campus.courses[0].modules[0].files.push({
    ...textFile(153, 'diagram.pdf', pdf),
    mediaType: 'application/pdf',
  });
  const { student, school } = await enrolled(startCanvas(campus));
  const refs = [
    refOf(await student.ask('get_outline', { course: 'c1' }), 'diagram.pdf'),
    ...(await allRefs(student)),
  ];
  const [before, requests] = [contentsOf(student.home), school.server.requests.length];

  const [command, ...args] = [...wrapper, process.execPath, packageFile('dist/coursepack.cjs'), 'serve'];
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env: student.env() }));
  const answers = await askEverything(client, refs).finally(() => client.close());
  expect(answers.flatMap(({ content }) => content).filter(({ type }) => type === 'image')).toHaveLength(1);
  expect(school.server.requests).toHaveLength(requests);
  return { before, after: contentsOf(student.home) };
}

/** The cache is disposable, and readers mark their place in SQLite's -shm file. */
function contentsOf(home) {
  const names = readdirSync(home, { recursive: true }).filter(
    (name) => !/^cache|-shm$/.test(name) && statSync(join(home, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(home, name), 'base64')]));
}

test('the server leaves every byte of the store as it was', async () => {
  const { before, after } = await serveEverything();
  expect(after).toEqual(before);
});

test.runIf(canTrace)('the server and its workers open no socket, and no credential', async () => {
  const log = join((await newStudent()).home, 'calls');
  await serveEverything(['strace', '-f', '-o', log, '-e', 'trace=socket,connect,bind,listen,openat']);
  const calls = readFileSync(log, 'utf8').split('\n');
  expect(calls.some((call) => /coursepack\.db"/.test(call))).toBe(true);
  expect(calls.filter((call) => /\b(socket|connect|bind|listen)\(|[/]credentials/.test(call))).toEqual([]);
});

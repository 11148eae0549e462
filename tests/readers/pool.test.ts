import { execFileSync } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { pdf } from '../../src/demo/content/documents/index.ts';
import { newDesk, onePage, rawPdf, stream } from './desk.ts';

const sound = pdf([{ title: 'Entropy', text: '' }]);

/** Each of twelve forms draws the next ten times. */
const endless = rawPdf([
  ...onePage('/XObject << /X 5 0 R >>'),
  stream('/X Do'),
  ...Array.from({ length: 12 }, (_, level) =>
    stream(
      '/X Do '.repeat(10),
      `/Subtype /Form /BBox [0 0 1 1] /Resources << /XObject << /X ${level + 6} 0 R >> >>`,
    ),
  ),
  stream('BT /F 9 Tf (a) Tj ET', '/Subtype /Form /BBox [0 0 1 1]'),
]);

const desk = newDesk();
const hurried = newDesk({ seconds: 8, memoryMb: 4000 });
const cramped = newDesk({ memoryMb: 400 });
const closing = newDesk();
const children = [];
subscribe('child_process', ({ process }) => children.push(process));

it('gives up on a stuck file, and reads the others', async () => {
  const [stuck, beside] = await Promise.all([hurried.read(endless), hurried.read(sound)]);
  expect([stuck.problem, beside.state, (await hurried.read(sound)).state]).toEqual([
    'timed-out',
    'read',
    'read',
  ]);
});

it('stops a small file that swells in memory, and reads the others', async () => {
  const packed = deflateSync(deflateSync(Buffer.alloc(400e6, ' '), { level: 1 })).toString('latin1');
  const swelling = rawPdf([...onePage(), stream(packed, '/Filter [/FlateDecode /FlateDecode]')]);
  const [swollen, beside] = await Promise.all([cramped.read(swelling), cramped.read(sound)]);
  expect([swollen.problem, beside.state]).toEqual(['too-large', 'read']);
});

it('outlives the death of a worker, and does not blame the file when it was killed', async () => {
  children.length = 0;
  const reading = desk.read(endless);
  await vi.waitUntil(() => children[0]?.pid);
  children[0].kill('SIGKILL');
  expect(await reading).toMatchObject({ problem: 'unavailable' });
  expect(await desk.read(sound)).toMatchObject({ state: 'read' });
});

it('does not call a missing file damaged', async () => {
  expect(await desk.pool.read({ path: join(desk.folder, 'gone'), name: 'a.pdf' })).toMatchObject({
    problem: 'unavailable',
  });
});

it('answers every call and leaves no process when it is closed early', async () => {
  children.length = 0;
  const readings = Promise.all([1, 2, 3].map(() => closing.read(endless)));
  await vi.waitUntil(() => children[0]?.pid);
  await closing.pool.close();
  expect((await readings).map(({ problem }) => problem)).toEqual(Array(3).fill('unavailable'));
  expect(children.filter(({ exitCode, signalCode }) => exitCode === null && !signalCode)).toEqual([]);
});

it('knows its own readings to be current', async () => {
  expect(desk.pool.currentReaders).toContain((await desk.read(sound)).reader);
  expect(desk.pool.currentReaders).not.toContain('pdf 0');
});

it('reads a PDF where there are no native add-ons and no second Node, and prints nothing of its own', () => {
  const source = (name) => JSON.stringify(new URL(`../../src/readers/${name}.ts`, import.meta.url));
  const script = `
    import { subscribe } from 'node:diagnostics_channel';
    import { createReaderPool } from ${source('pool')};
    import { viewPage } from ${source('viewer')};
    subscribe('child_process', () => process.exit(1));
    const [pool, path] = [createReaderPool(), process.argv[2]];
    const { passages } = await pool.read({ path, name: 'a.pdf' });
    await pool.close();
    console.log(passages[0].text, (await viewPage({ path })).problem);`;
  const command = ['--no-addons', '--import', 'tsx', desk.save(script, 'host.mjs'), desk.save(sound)];
  expect(execFileSync(process.execPath, command, { encoding: 'utf8' })).toBe('Entropy unavailable\n');
});

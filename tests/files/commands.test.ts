import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { safeName } from '../../src/cli/export/file-tree.ts';
import { exportFiles } from '../../src/cli/export/files.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { smallCampus, textFile } from '../support/small-campus.ts';
import { enrolled, lineWith, newStudent, refOf } from '../support/student.ts';
import { hasTerminal, inTerminal } from '../support/terminal.ts';
import { filesIn, storedFiles, studying, tempFolder } from './shelf.ts';

/** The files in the student's home whose bytes hold the word, in any case. */
const holding = (student, word) =>
  Object.entries(filesIn(student.home))
    .filter(([, bytes]) => bytes.toString('latin1').toLowerCase().includes(word))
    .map(([path]) => path);

test('notes are imported, searched, listed and erased in a store with no school, and cause no gap', async () => {
  const student = await newStudent();
  const folder = tempFolder({
    'week 1/gas.md': 'Boyle studied pressure.',
    'week 1/twin.md': 'Boyle studied pressure.',
    'week 2/gas.md': 'Avogadro counted molecules.',
    '.git/config': 'hidden',
  });
  const { code, stdout } = await student.run('import', pathToFileURL(folder).href, '--as-of', '2027-01-20');
  expect({ code, lines: stdout.match(/^\w+/gm) }).toEqual({
    code: 0,
    lines: ['Imported', 'Already', 'Imported'],
  });
  expect(storedFiles(student)).toHaveLength(2);

  const found = await student.ask('search', { query: 'Boyle' });
  expect(found).toMatch(/^Complete[^]*imported snapshot/);
  const ref = refOf(found, 'gas.md');
  expect(await student.ask('read', { ref })).toMatch(/^Complete[^]*Snapshot.*as of Wed 20 Jan/);
  expect((await student.data('get_status')).accounts).toEqual([]);
  expect((await student.run('import', '--list')).stdout.match(/^- /gm)).toHaveLength(2);

  expect((await student.run('import', '--remove', ref)).code).toBe(0);
  expect(holding(student, 'boyle')).toEqual([]);
  expect(await student.ask('search', { query: 'Avogadro' })).toContain('week 2/gas.md');
});

test('snapshots under one title are versions in the order of their dates', async () => {
  const { student } = await studying();
  const folder = tempFolder({ 'a.txt': 'Early thesis', 'b.txt': 'Final thesis' });
  const add = (name, date) =>
    student.run('import', join(folder, name), '--title', 'Essay', '--as-of', date, '--course', 'history');
  await add('b.txt', '2027-01-25');
  expect((await add('a.txt', '2027-01-10')).stdout).toContain('as version 1');
  expect((await add('a.txt', '2027-01-10')).stdout).toContain('Already stored');
  const ref = refOf(await student.ask('get_outline', { course: 'HIS1100' }), '“Essay”');
  expect(await student.ask('compare_versions', { ref })).toMatch(
    /10 Jan.*25 Jan[^]*\[-Early-\]\{\+Final\+\}/,
  );
  expect(await student.ask('search', { query: 'thesis' })).toMatch(/^(?![^]*Early)[^]*Final thesis/);
});

test('a wrong import says why and stores nothing', async () => {
  const student = await newStudent();
  const folder = tempFolder({ 'a.txt': 'One', 'b.txt': 'Two' });
  expect(await student.run('import', folder, join(folder, 'c.txt'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('c.txt'),
  });
  expect((await student.run('import', folder, '--title', 'Both')).stderr).toContain('one file');
  expect((await student.run('import', folder, '--as-of', 'soon')).stderr).toContain('--as-of');
  expect(existsSync(join(student.home, 'files'))).toBe(false);
});

test('prune drops the bytes of earlier versions and keeps their text', async () => {
  const { student, module, replace, syncLater, ref } = await studying();
  replace(module.files[0], 'Second edition');
  await syncLater();
  expect(storedFiles(student)).toHaveLength(4);
  expect(JSON.parse((await student.run('prune', '--json')).stdout)).toMatchObject({
    files: 1,
    freedBytes: 43,
  });
  expect(storedFiles(student)).toHaveLength(3);
  expect(await student.ask('read', { ref: await ref('entropy'), version: 1 })).toContain('microstates');
});

test("remove --purge leaves no byte of the account, and all of the other's and of the notes", async () => {
  const secret = textFile(153, 'xylophone.txt', 'Quetzalcoatl first edition');
  const { student, campus, replace, syncLater } = await studying({ files: [secret] });
  const other = await startCanvas({
    ...smallCampus(),
    courses: smallCampus().courses.slice(1),
    messages: [],
  });
  onTestFinished(() => other.close());
  await student.add(other);
  replace(secret, 'Zeppelin second edition');
  campus.courses[0].work[3].html = '<p>Marzipan</p>';
  await syncLater();
  await student.run('import', join(tempFolder({ 'mine.txt': 'Kumquat' }), 'mine.txt'), '--course', 'PHY2010');
  mkdirSync(join(student.home, 'cache'));
  writeFileSync(join(student.home, 'cache', 'deck.pdf'), 'Zeppelin');
  writeFileSync(join(student.home, 'coursepack.db.format-1.backup'), 'Zeppelin');
  writeFileSync(join(student.home, 'schedule.log'), 'PHY2010');
  const words = [
    'quetzalcoatl',
    'zeppelin',
    'xylophon',
    'marzipan',
    'phy2010',
    'goggl',
    'neat derivation',
    'carnot',
  ];
  for (const word of words) expect(holding(student, word), word).not.toEqual([]);

  expect((await student.run('remove', 'moodle', '--purge')).code).toBe(0);
  for (const word of words) expect(holding(student, word), word).toEqual([]);
  expect(await student.ask('search', { query: 'Metternich' })).toMatch(/^Complete[^]*timeline/);
  expect(await student.ask('search', { query: 'Kumquat' })).toContain('mine.txt');
  expect(storedFiles(student)).toHaveLength(2);
});

const treeOf = (folder) =>
  Object.fromEntries(
    Object.entries(filesIn(folder)).flatMap(([path, bytes]) =>
      path.startsWith('.') ? [] : [[path, String(bytes)]],
    ),
  );

test('export writes a course, module and file tree, follows the school, and never overwrites an edit', async () => {
  const files = [textFile(153, 'Notes.txt', 'Upper'), textFile(154, 'notes.txt', 'Lower')];
  const { student, module, replace, syncLater } = await studying({ start: startCanvas, files });
  const folder = tempFolder();
  const run = () => student.workspace((workspace) => exportFiles(workspace, folder));
  const week = 'PHY2010 Thermal Physics/Week 1 - Entropy';
  expect(await run()).toMatchObject({ written: 5, missing: 0 });
  const paths = Object.keys(treeOf(folder));
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(5);
  expect(paths).toContain('HIS1100 Modern History/Revolutions/timeline.txt');
  expect(lineWith(paths.join('\n'), 'ps4')).toMatch(/^PHY2010.*\/Problem set 4\/ps4.txt$/);
  expect(await run()).toMatchObject({ written: 0, unchanged: 5 });

  writeFileSync(join(folder, week, 'entropy-notes.txt'), 'My margin notes');
  replace(module.files[0], 'Second edition');
  replace(files[0], 'Upper, revised');
  files[1].name = 'summary.txt';
  await syncLater();
  expect((await run()).edited).toHaveLength(1);
  const tree = treeOf(folder);
  expect(tree).toMatchObject({
    [`${week}/entropy-notes.txt`]: 'My margin notes',
    [`${week}/entropy-notes (new).txt`]: 'Second edition',
    [`${week}/Notes.txt`]: 'Upper, revised',
    [`${week}/summary.txt`]: 'Lower',
  });
  expect(Object.keys(tree)).toHaveLength(6);
  expect(await run()).toMatchObject({ written: 0, edited: [] });
});

test('a file listed by its title is exported with its extension', async () => {
  const { student } = await studying({ start: startVtop });
  const folder = tempFolder();
  await student.workspace((workspace) => exportFiles(workspace, folder));
  expect(Object.keys(treeOf(folder)).filter((path) => !path.endsWith('.txt'))).toEqual([]);
  expect(Object.values(treeOf(folder))).toContain('Metternich fled Vienna in March.');
});

test.each([
  ['../../etc', '_.._etc'],
  ['..', '_'],
  ['C:\\x', 'C__x'],
  ['con', '_con'],
  ['LPT1.tar', '_LPT1.tar'],
  ['What now? ...', 'What now_'],
  ['a\u202eb\nc', 'ab c'],
  ['熱'.repeat(100), '熱'.repeat(20)],
])('the name %j is safe as %j', (name, safe) => {
  expect(safeName(name)).toBe(safe);
  expect(safeName(safe)).toBe(safe);
});

test.runIf(hasTerminal)(
  'in a terminal, remove --purge asks first, and Enter alone erases nothing',
  async () => {
    const { student } = await enrolled(startCanvas(smallCampus()), {
      settings: { files: { download: false } },
    });
    async function answering(...keys) {
      const terminal = inTerminal(student.env(), 'remove canvas --purge');
      await terminal.shows(/Yes, erase it/);
      terminal.press(...keys);
      return terminal.exit;
    }
    expect(await answering('enter')).toBe(1);
    expect(await student.ask('list_deadlines')).toContain('Problem set 4');
    expect(await answering('down', 'enter')).toBe(0);
    expect(await student.ask('list_deadlines')).not.toContain('Problem set 4');
  },
);

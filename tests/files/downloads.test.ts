import { sql } from 'kysely';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { SourceError } from '../../src/sync/source-error.ts';
import { moodle } from '../../src/sync/sources/moodle/index.ts';
import { textFile } from '../support/small-campus.ts';
import { lineWith } from '../support/student.ts';
import { binaryFile, pdfOf, storedFiles, studying } from './shelf.ts';

const KB = 1 / 1024;
const fetches = (school, name) =>
  school.server.requests.filter(({ url }) => url.pathname.endsWith(name)).length;
const answering = (school, name, reply) =>
  (school.server.intercept = (request, answer) =>
    request.url.pathname.endsWith(name) ? reply() : answer(request));
const query = (student, text) => student.workspace(async ({ db }) => (await sql.raw(text).execute(db)).rows);

/** The real source, whose downloads go through `download`. */
const downloadingBy = (download) => ({
  ...moodle,
  async connect(context) {
    const connection = await moodle.connect(context);
    return { ...connection, download: (file, consume) => download({ connection, context }, file, consume) };
  },
});

test('equal bytes are stored once, privately, and a quick sync downloads nothing', async () => {
  const twin = textFile(153, 'copy.txt', 'Entropy measures the number of microstates.');
  const { student, school, module, syncLater } = await studying({ files: [twin] });
  expect(storedFiles(student)).toHaveLength(3);
  const { mode } = statSync(join(student.home, 'files', storedFiles(student)[0]));
  if (process.platform !== 'win32') expect(mode & 0o777).toBe(0o600);

  module.files.push(textFile(154, 'new.txt', 'Fresh'));
  const before = fetches(school, '.txt');
  await syncLater({ depth: 'quick' });
  expect(fetches(school, '.txt')).toBe(before);
});

test('an unchanged file is parsed again only when its reader has improved', async () => {
  const { student, syncLater, ref } = await studying();
  await query(student, `update passages set text = 'as read before' where text like 'Entropy measures%'`);
  await syncLater({ depth: 'deep' });
  expect(await student.ask('read', { ref: await ref('entropy') })).toContain('as read before');
  await query(student, `update contents set reader = 'text 0'`);
  expect((await syncLater()).changes).toEqual([]);
  expect(await student.ask('read', { ref: await ref('entropy') })).toContain('microstates');
});

test('skipped and unreadable files leave a sync complete, and show in coverage with their reasons', async () => {
  const files = [
    binaryFile(153, 'lecture.mp4', Buffer.from('film'), 'video/mp4'),
    textFile(154, 'huge.txt', 'quasar '.repeat(1000)),
    binaryFile(155, 'broken.pdf', pdfOf('Lost: text').subarray(0, 200), 'application/pdf'),
  ];
  const settings = { files: { maxFileMb: 2 * KB } };
  const { student, school, report, ref, syncLater } = await studying({ files, settings });
  expect(report.outcome).toBe('complete');
  expect(fetches(school, '.mp4') + fetches(school, 'huge.txt')).toBe(0);
  for (const [tool, input] of Object.entries({
    search: { query: 'quasar' },
    get_outline: { course: 'PHY2010' },
    get_status: {},
  })) {
    const answer = await student.ask(tool, input);
    expect(lineWith(answer, 'files.media')).toContain(`[${await ref('lecture')}]`);
    expect(lineWith(answer, 'files.maxFileMb')).toContain('Gap [excluded]');
    expect(lineWith(answer, 'Gap [unreadable]')).toContain('1 file is unreadable and cannot be searched');
  }
  expect(await student.ask('search', { query: 'quasar' })).toContain('Cannot tell');
  expect(await student.ask('search', { query: 'Vienna', course: 'HIS1100' })).toMatch(/^Complete/);
  expect(await student.ask('read', { ref: await ref('broken') })).toContain('damaged');

  student.configure({});
  expect((await syncLater()).changes).toEqual([]);
  expect(await student.ask('search', { query: 'quasar' })).toContain('huge');
});

test('a file whose size and kind the school does not list is judged as it arrives, once', async () => {
  const files = [
    binaryFile(153, 'talk.mp4', Buffer.from('film')),
    textFile(154, 'huge.txt', 'quasar '.repeat(1000)),
  ];
  const settings = { files: { maxFileMb: 2 * KB } };
  const { student, ref, syncLater } = await studying({ start: startVtop, files, settings });
  expect(await student.ask('read', { ref: await ref('talk') })).toContain('files.media');
  expect(await student.ask('read', { ref: await ref('huge') })).toContain('files.maxFileMb');
  await syncLater();
  expect(await query(student, `select checked_run from downloads where problem_code = 'excluded'`)).toEqual([
    { checked_run: 1 },
    { checked_run: 1 },
  ]);
});

test('at the cap earlier versions make way and keep their text, and then new files are skipped', async () => {
  const notes = textFile(153, 'long.txt', 'first '.repeat(100));
  const settings = { files: { maxTotalMb: KB } };
  const { student, module, replace, syncLater, ref } = await studying({ files: [notes], settings });
  replace(notes, 'later '.repeat(100));
  module.files.push(textFile(154, 'extra.txt', 'extra '.repeat(100)));
  expect((await syncLater()).outcome).toBe('complete');
  expect(storedFiles(student)).toHaveLength(4);
  const long = await ref('long');
  expect(await student.ask('read', { ref: long })).toContain('later later');
  expect(await student.ask('read', { ref: long, version: 1 })).toContain('first first');
  await expect(student.ask('view_page', { ref: long, version: 1 })).rejects.toThrow('pruned');
  expect(await student.ask('read', { ref: await ref('extra') })).toContain('files.maxTotalMb');
});

test('a lost file is asked for again only when its revision moves, and the old copy is marked', async () => {
  const { student, school, module, replace, syncLater, ref } = await studying();
  replace(module.files[0], 'Second edition');
  answering(school, 'entropy-notes.txt', () => ({ status: 404 }));
  expect((await syncLater()).outcome).toBe('partial');
  expect(await student.ask('read', { ref: await ref('entropy') })).toMatch(/out of date[^]*microstates/);
  expect(await student.ask('search', { query: 'microstates' })).toContain('1 file is perhaps out of date');
  const asked = fetches(school, 'entropy-notes.txt');
  expect((await syncLater()).outcome).toBe('complete');
  expect(fetches(school, 'entropy-notes.txt')).toBe(asked);

  school.server.intercept = undefined;
  replace(module.files[0], 'Third edition');
  await syncLater();
  expect(await student.ask('read', { ref: await ref('entropy') })).toMatch(/^Complete[^]*Third edition/);
});

test('a closed file is no failure, and is tried again after a new sign-in', async () => {
  const { student, school, module, syncLater, wait } = await studying();
  module.files.push(textFile(154, 'exam.txt', 'Enthalpy'));
  let refusal = new SourceError('closed', 'A token cannot open it.');
  const source = downloadingBy(({ connection }, file, consume) =>
    refusal ? Promise.reject(refusal) : connection.download(file, consume),
  );
  await student.add(school, source);
  expect((await syncLater()).outcome).toBe('complete');
  refusal = undefined;
  await syncLater();
  expect(await student.ask('search', { query: 'enthalpy' })).toMatch(
    /Gap \[closed\].*A token cannot open it/,
  );
  wait(1000);
  await student.add(school);
  await syncLater();
  expect(await student.ask('search', { query: 'enthalpy' })).toMatch(/^Complete[^]*exam/);
});

test('a renamed file is one change and no new contents', async () => {
  for (const start of [undefined, startCanvas]) {
    const { campus, syncLater } = await studying({ start });
    campus.courses[0].work[3].attachments[0].name = 'problems.txt';
    const changes = (await syncLater()).changes.filter(({ kind }) => kind === 'file');
    expect(changes).toMatchObject([{ type: 'changed', fields: [{ field: 'title', after: 'problems.txt' }] }]);
  }
});

test('a sync stopped among the downloads keeps its dates, and the next one carries on', async () => {
  const { student, school, module, syncLater } = await studying();
  module.files.push(textFile(154, 'exam.txt', 'Enthalpy'));
  const stop = new AbortController();
  answering(school, 'exam.txt', () => (stop.abort(), { status: 503 }));
  expect((await syncLater({ signal: stop.signal })).outcome).toBe('partial');
  expect(await student.ask('list_deadlines')).toMatch(/^Complete/);
  expect(await student.ask('search', { query: 'enthalpy' })).toContain('1 file is not downloaded');
  school.server.intercept = undefined;
  await syncLater();
  expect(await student.ask('search', { query: 'enthalpy' })).toMatch(/^Complete[^]*exam/);
});

test('what a source learns from downloads is kept when the sign-in ends among them', async () => {
  const { student, school, syncLater } = await studying();
  const source = downloadingBy(({ connection, context }, file, consume) => {
    context.memory.set('lesson', 'learnt');
    school.expireSignIn();
    return connection.download(file, consume);
  });
  await student.add(school, source);
  expect((await syncLater()).outcome).toBe('sign-in-needed');
  expect((await query(student, 'select memory from accounts'))[0].memory).toContain('learnt');
});

test('a full disk ends the sync, leaves no half of a file, and blames no school', async () => {
  const { student, school, syncLater } = await studying();
  async function* filling() {
    yield Buffer.from('half');
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  }
  const full = downloadingBy((_, __, consume) =>
    consume({ status: 200, headers: new Headers(), body: filling() }),
  );
  await student.add(school, full);
  await expect(syncLater()).rejects.toMatchObject({ code: 'ENOSPC' });
  expect(storedFiles(student)).toHaveLength(3);
  expect(await student.ask('search', { query: 'microstates' })).toMatch(/^Complete/);
});

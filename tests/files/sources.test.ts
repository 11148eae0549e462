import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { html } from '../../src/demo/loopback.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { textFile } from '../support/small-campus.ts';
import { lineWith } from '../support/student.ts';
import { binaryFile, deckOf, filesIn, storedFiles, studying } from './shelf.ts';

const SLIDES = [
  'Engines: Heat becomes work',
  'Carnot: The efficiency is 40 percent',
  'Fridges: Work moves heat',
];

/** Stands between the student and the one download that holds `text`. Canvas keeps files on a second host. */
function onDownload(school, text, alter) {
  (school.storage ?? school.server).intercept = async (request, answer) => {
    const reply = await answer(request);
    return Buffer.from(reply.body ?? '').includes(text) ? alter(reply) : reply;
  };
}

describe.each(Object.entries({ startCanvas, startBrightspace, startMoodle, startVtop }))('%s', (_, start) => {
  test('files in modules and on assignments are searched offline, and a replaced one is one change', async () => {
    const deck = binaryFile(153, 'lecture.pptx', deckOf(...SLIDES));
    const { student, school, report, replace, syncLater } = await studying({ start, files: [deck] });
    expect(report.outcome).toBe('complete');
    expect(await student.changesIn(report)).toEqual([]);
    expect(await student.ask('search', { query: 'Stirling' })).toContain('efficiency of a');
    expect(await student.ask('search', { query: 'fridges' })).toMatch(/lecture.*slide 3/);

    replace(deck, deckOf('Agenda: Today', SLIDES[0], 'Carnot: The efficiency is 45 percent', SLIDES[2]));
    // Some schools date their files by the day, so that only a check finds this.
    const { changes } = await syncLater({ depth: 'deep' });
    expect(changes).toHaveLength(1);
    expect(school.violations).toEqual([]);
    await school.close();
    expect(lineWith(await student.ask('list_changes'), 'lecture')).toContain(
      'slide 3 changed; slide 1 added',
    );
    expect(await student.ask('search', { query: 'fridges' })).toMatch(/lecture.*slide 4/);
  });

  test('a few files are checked in each run, which finds bytes replaced under the same date and size', async () => {
    const { student, school, module, syncLater } = await studying({ start });
    const requests = async (download) => {
      student.configure({ files: { download } });
      const count = () => school.server.requests.length + (school.storage?.requests.length ?? 0);
      const before = count();
      expect((await syncLater()).changes).toEqual([]);
      return count() - before;
    };
    await requests(false);
    expect(-(await requests(false)) + (await requests(true))).toBeLessThanOrEqual(5);

    module.files[0].bytes = () => Buffer.from('Entropy measures the number of macrostates.');
    const changes = [...(await syncLater()).changes, ...(await syncLater()).changes];
    expect(changes).toMatchObject([{ fields: [{ field: 'bytes', before: '1', after: '2' }] }]);
  });

  test('a login page, a cut or an error is never stored, and the next sync mends it', async () => {
    const { student, school, module, syncLater, ref } = await studying({ start });
    const before = storedFiles(student);
    module.files.push(textFile(154, 'exam.txt', 'The exam covers enthalpy and little else.'));
    for (const fault of [
      () => html('<!DOCTYPE html><html><body>Sign in to the campus network</body></html>'),
      (reply) => ({ ...reply, cut: true }),
      () => ({ status: 503, body: 'Service Unavailable' }),
    ]) {
      onDownload(school, 'enthalpy', fault);
      expect((await syncLater({ depth: 'deep' })).outcome).toBe('partial');
      expect(storedFiles(student)).toEqual(before);
      expect(await student.ask('read', { ref: await ref('exam') })).toMatch(
        /Gap \[.*This file is not downloaded/,
      );
    }
    onDownload(school, 'enthalpy', (reply) => reply);
    expect((await syncLater()).outcome).toBe('complete');
    expect(await student.ask('read', { ref: await ref('exam') })).toMatch(/^Complete[^]*covers enthalpy/);
  });

  test('bytes deleted from the disk are fetched again, with no change', async () => {
    const { student, syncLater } = await studying({ start });
    const before = filesIn(join(student.home, 'files'));
    rmSync(join(student.home, 'files'), { recursive: true });
    expect((await syncLater()).changes).toEqual([]);
    expect(filesIn(join(student.home, 'files'))).toEqual(before);
  });
});

import { expect, test } from 'vitest';
import { textFile } from '../../support/small-campus.ts';
import { refOf } from '../../support/student.ts';
import { atVit } from './vit-campus.ts';

const isDownload = (path) => /download/i.test(path);

test.each(['vellore', 'chennai', 'ap'])(
  'the files of %s can be searched, and a later sync only spot-checks them',
  async (site) => {
    const { student, school, syncLater } = await atVit({ site });
    expect(await student.ask('search', { query: 'microstates' })).toContain('entropy-notes');
    expect(await student.ask('search', { query: 'Stirling' })).toContain('Problem set 4 question paper');
    expect((await student.ask('search', { query: 'phones' })).includes('Exam hall rules')).toBe(
      site !== 'ap',
    );
    const { paths, changes } = await syncLater();
    expect(paths.filter(isDownload)).toHaveLength(2);
    expect(changes).toEqual([]);
    expect(school.violations).toEqual([]);
  },
);

test('an error page is never stored as a file, and the file is fetched once VTOP has it', async () => {
  const { student, quirks, syncLater } = await atVit({ brokenFiles: [152] });
  const ref = refOf(await student.ask('get_outline', { course: 'PHY2010' }), 'entropy-notes');
  expect(await student.ask('read', { ref })).not.toContain('Unable to process');
  quirks.brokenFiles = [];
  await syncLater({ days: 2 });
  expect(await student.ask('read', { ref })).toContain('microstates');
});

test('a sign-in form in the place of a file ends the sync as signed out', async () => {
  const { student, school, physics, syncLater } = await atVit({ expiry: 'login-page' });
  physics.modules[0].files.push(textFile(153, 'engines.txt', 'The Otto cycle has four strokes.'));
  school.server.intercept = (request, answer) => {
    if (isDownload(request.url.pathname)) school.expireSignIn();
    return answer(request);
  };
  expect((await syncLater()).outcome).toBe('sign-in-needed');
  school.server.intercept = undefined;
  await syncLater({ days: 1 });
  expect(await student.ask('search', { query: 'Otto' })).toContain('engines.txt');
});

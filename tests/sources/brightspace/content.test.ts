import { describe, expect, it } from 'vitest';
import { activityCode } from '../../../src/demo/brightspace/payload.ts';
import { DAY } from '../../../src/model/when.ts';
import { night, NOW, textFile } from '../../support/small-campus.ts';
import { lineWith } from '../../support/student.ts';
import { atBrightspace, linesWith } from './school.ts';

const withFiles = (...files) => ({ edit: (physics) => physics.modules[0].files.push(...files) });
const QUICK_LINK = '/d2l/common/dialogs/quickLink/quickLink.d2l?ou=100';
const search = (student, query) => student.ask('search', { query });

describe('topics', () => {
  it('are read whatever their names, and kept apart under one title', async () => {
    const { student, outline } = await atBrightspace(
      { content: { 153: { title: 'Slides' }, 154: { title: 'Slides' } } },
      withFiles(
        textFile(153, 'Case #5 100% done?.txt', 'Helmholtz'),
        textFile(154, 'b.txt', 'Gibbs'),
        textFile(155, 'empty', ''),
      ),
    );
    expect(linesWith(await outline(), 'Slides')).toHaveLength(2);
    expect(await search(student, 'Helmholtz')).toContain('Slides');
    expect(await search(student, 'Carnot')).toContain('Reading guide');
  });

  it.each([false, true])(
    'are not fetched while locked, unopened, broken or hosted (dates enforced: %s)',
    async (enforcesDates) => {
      const { paths, outline, resync, report } = await atBrightspace(
        {
          enforcesDates,
          content: {
            153: { state: 'locked' },
            154: { opensAt: night(2) },
            155: { state: 'broken' },
            231: { opensAt: night(2) },
          },
          courses: {
            100: {
              links: [
                { id: 156, title: 'Lecture video' },
                { id: 157, title: 'Simulator', url: 'https://example.org/sim' },
              ],
            },
          },
        },
        withFiles(...[153, 154, 155].map((id) => textFile(id, `${id}.txt`, 'Not yet'))),
      );
      expect(report.accounts[0].outcome).toBe('complete');
      expect(paths().join()).not.toMatch(/\/(15[3-7]|251)\//);
      expect(lineWith(await outline(), '153.txt')).toContain('locked');
      expect(await outline()).toMatch(/Lecture video[^]*Simulator/);
      expect((await resync()).paths.filter((path) => path.endsWith('/toc'))).toHaveLength(2);
    },
  );

  it('are fetched once their date has come', async () => {
    const { student, wait, resync } = await atBrightspace({ content: { 131: { opensAt: NOW + DAY } } });
    wait(DAY);
    await resync();
    expect(await search(student, 'microstates')).toContain('entropy-notes');
    expect(await search(student, 'Carnot')).toContain('Reading guide');
  });

  it('are not asked for again once found missing', async () => {
    const { resync, read, outline } = await atBrightspace({
      content: { 141: { state: 'missing' }, 152: { state: 'missing' } },
    });
    expect((await resync()).paths.join()).not.toMatch(/\/(141|152)\//);
    expect(await read(outline(), 'Reading guide')).toContain('lost its file');
  });

  it('are never stored cut short', async () => {
    const { student, quirks, wait, resync } = await atBrightspace({
      content: { 141: { state: 'cut' }, 152: { state: 'cut' } },
    });
    expect(await search(student, 'measures')).not.toContain('Entropy measures');
    quirks.content = {};
    wait(DAY);
    await resync();
    expect(await search(student, 'microstates')).toContain('entropy-notes');
    expect(await search(student, 'Carnot')).toContain('Reading guide');
  });

  it.each(['web-route', 'storage-host'])('are read where files come from the %s', async (topicFiles) => {
    const { student, school } = await atBrightspace({ topicFiles });
    expect(await search(student, 'microstates')).toContain('entropy-notes');
    expect(await search(student, 'Carnot')).toContain('Reading guide');
    expect(school.violations).toEqual([]);
  });

  it.each([false, true])(
    'show new bytes though their date stands still (validators: %s)',
    async (validators) => {
      const { physics, wait, resync } = await atBrightspace({ validators });
      physics.modules[0].files[0].bytes = () => Buffer.from('Entropy never falls.');
      physics.modules[0].pages[0].html = '<p>Read about Otto cycles.</p>';
      wait(8 * DAY);
      expect((await resync()).changes.map(({ title }) => title).sort()).toEqual([
        'Reading guide',
        'entropy-notes.txt',
      ]);
    },
  );

  it('go and come back when hidden and shown', async () => {
    const { quirks, resync } = await atBrightspace({}, withFiles(textFile(153, 'other.txt', 'Other')));
    quirks.content = { 152: { state: 'hidden' } };
    expect((await resync()).changes).toMatchObject([{ type: 'gone', title: 'entropy-notes.txt' }]);
    quirks.content = {};
    expect((await resync()).changes).toMatchObject([{ type: 'back' }]);
  });

  it('are not taken for the login page when they mention it', async () => {
    const html = "<p>Sign in again.</p><script>location.replace('/d2l/login?sessionExpired=1')</script>";
    const { read, outline } = await atBrightspace(
      {},
      { edit: (physics) => (physics.modules[0].pages[0].html = html) },
    );
    expect(await read(outline(), 'Reading guide')).toContain('Sign in again.');
  });
});

describe('links in texts', () => {
  const linked = (quirks = {}) =>
    atBrightspace(
      {
        ...quirks,
        content: {
          131: {
            description:
              '<a href="/content/enforced/100-PHY2010/deck%20%231.txt?isCourseFile=true&amp;ou=100">Deck</a>',
          },
        },
        courses: {
          100: {
            looseFiles: [
              textFile(153, 'deck #1.txt', 'Joule'),
              textFile(154, 'data/table.txt', 'Kelvin'),
              textFile(155, 'map.txt', 'Clausius'),
            ],
            overviewAttachment: textFile(156, 'syllabus.txt', 'Boltzmann'),
          },
        },
      },
      {
        edit(physics) {
          physics.modules[0].pages[0].html =
            '<a href="data/table.txt">Table</a> <a href="../200-HIS1100/timeline.txt">Elsewhere</a>';
          physics.announcements[0].html = `<a href="${QUICK_LINK}&amp;type=coursefile&amp;fileId=map.txt">Map</a>
            <a href="${QUICK_LINK}&amp;type=quiz&amp;rCode=${activityCode(115).toLowerCase()}">Quiz</a>
            <a href="/content/enforced/100-PHY2010/entropy-notes.txt">Notes</a>`;
        },
      },
    );

  it("lead to the course's own files, each stored once, with no quick link followed", async () => {
    const { student, school, paths, outline, read } = await linked();
    for (const [word, name] of [
      ['Joule', 'deck #1'],
      ['Kelvin', 'table.txt'],
      ['Clausius', 'map.txt'],
      ['Boltzmann', 'overview attachment'],
    ]) {
      expect(await search(student, word)).toContain(name);
    }
    expect(linesWith(await outline(), 'entropy-notes')).toHaveLength(1);
    expect(await read(student.ask('list_announcements'), 'Lab safety')).toContain('quiz_summary.d2l?qi=115');
    expect(paths().join()).not.toContain('200-HIS1100');
    expect(school.violations).toEqual([]);
  });

  it('stay as they were while the lists that resolve them are down', async () => {
    const { quirks, resync } = await linked();
    quirks.courses[100].tools = { content: 500, quizzes: 500 };
    expect(await resync()).toMatchObject({ outcome: 'partial', changes: [] });
  });

  it('wait for a cookie sign-in, and do not sign a token out', async () => {
    const { report, paths, student, school, quirks, wait, resync } = await linked({ credential: 'token' });
    expect(report.accounts[0].problem).toBeUndefined();
    expect(paths().join()).not.toContain('/content/enforced/');
    expect(await search(student, 'microstates')).toContain('entropy-notes');

    quirks.credential = 'cookie';
    wait(DAY);
    await student.add(school);
    await resync();
    expect(await search(student, 'Joule')).toContain('deck #1');
  });
});

describe('visit marks', () => {
  const visited = (quirks) => Object.values(quirks.content ?? {}).filter((own) => own.visited).length;
  const trees = (paths) => paths.filter((path) => path.endsWith('/toc')).length;

  it('are checked for once at a school that sets none', async () => {
    const { paths, physics, resync } = await atBrightspace();
    expect(trees(paths())).toBe(3);
    physics.modules[0].files.push(textFile(153, 'new.txt', 'New'));
    expect(trees((await resync()).paths)).toBe(2);
  });

  it.each([undefined, 'web-route'])(
    'stop downloads after one topic at a school that sets them (%s)',
    async (topicFiles) => {
      const { quirks, student, wait, resync } = await atBrightspace({ downloadsVisit: true, topicFiles });
      wait(8 * DAY);
      await resync({ depth: 'deep' });
      expect(visited(quirks)).toBe(1);
      expect(await search(student, 'microstates')).toContain('marks a topic as visited');
      expect(await search(student, 'Stirling')).toContain('ps4.txt');

      quirks.content[152] = { visited: true };
      await resync();
      expect(await search(student, 'microstates')).toContain('entropy-notes');
      expect(visited(quirks)).toBe(2);
    },
  );

  it('are never risked when downloads are off', async () => {
    const { quirks, outline } = await atBrightspace(
      { downloadsVisit: true },
      { settings: { files: { download: false } } },
    );
    expect(visited(quirks)).toBe(0);
    expect(await outline()).toMatch(/Reading guide[^]*entropy-notes/);
  });
});

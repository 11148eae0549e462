import { describe, expect, it } from 'vitest';
import { recheck } from '../../../src/sync/sources/canvas/run.ts';
import { DAY } from '../../../src/model/when.ts';
import { NOW, post, textFile } from '../../support/small-campus.ts';
import { atCanvas } from './school.ts';

const HIDDEN = { 100: { hiddenTabs: ['files', 'pages', 'quizzes'] } };
const TABS = [
  ['shown', {}],
  ['hidden', HIDDEN],
];
const page = (id, title, html) => ({ id, title, html, editedAt: NOW - DAY - id * 1000 });

describe.each(TABS)('Canvas materials, with the tabs %s', (_, courses) => {
  it('finds pages and files, views none, and reports no gap', async () => {
    const { report, titled, item, student } = await atCanvas({
      courses,
      translated: true,
      pages: { 141: { mustView: true, frontPage: true } },
      files: { 152: { mustView: true }, 151: { linkOnly: true } },
      modules: { 131: { withoutItems: true } },
    });
    expect(report.outcome).toBe('complete');
    expect(titled('Reading guide')).toMatchObject([{ body: 'Read about Carnot cycles.' }]);
    expect(item('file', 151).file).toMatchObject({ name: 'ps4.txt', size: 44 });
    expect(await student.ask('get_outline', { course: 'PHY2010' })).toMatch(
      /Week 1.*\n.*Reading guide.*\n.*entropy-notes/,
    );
  });

  it('reads nothing of a locked module until it opens', async () => {
    const { titled, item, syncAgain } = await atCanvas({
      courses,
      modules: { 131: { unlockAt: NOW + 1000 } },
    });
    expect(titled('Reading guide')).toMatchObject([{ locked: true, body: null }]);
    expect(item('file', 152).locked).toBe(true);
    expect(item('file', 152).file?.handle).toBeUndefined();

    await syncAgain();
    expect(titled('Reading guide')).toMatchObject([{ locked: false, body: 'Read about Carnot cycles.' }]);
    expect(item('file', 152).file.handle).toBeDefined();
  });

  it('follows a page through a new title and address', async () => {
    const { school, syncAgain } = await atCanvas({ courses });
    Object.assign(school.campus.courses[0].modules[0].pages[0], { title: 'Guía de lectura', editedAt: NOW });
    expect(await syncAgain()).toEqual(['changed Guía de lectura']);
  });

  it('keeps an overwritten file as one file, under old links and new', async () => {
    const { school, item, titled, syncAgain } = await atCanvas({ courses }, (physics) => {
      physics.syllabus = '<a href="/courses/100/files/152">the notes</a>';
    });
    const [physics] = school.campus.courses;
    physics.modules[0].files = [textFile(159, 'entropy-notes.txt', 'Entropy, corrected.')];
    physics.announcements.push(post(122, 'Notes fixed', '<a href="/courses/100/files/159">new notes</a>'));
    school.quirks.files = { 159: { replaces: 152 } };

    await syncAgain({ depth: 'quick' });
    await syncAgain();
    const file = item('file', 152);
    expect(file).toMatchObject({ gone: false, file: { size: 19 } });
    expect(item('file', 159)).toBeUndefined();
    expect(titled('entropy-notes.txt')).toHaveLength(1);
    expect(item('announcement', 122).children).toEqual([file.key]);
    expect(item('module', 131).children).toContain(file.key);
    expect(await syncAgain({ later: DAY / 2 })).toEqual([]);
  });

  it('makes one file of a link to an old version and its successor, on a first sync', async () => {
    const { titled, syncAgain } = await atCanvas(
      { courses, files: { 152: { replaces: 150 } } },
      (physics) => {
        physics.syllabus = '<a href="/courses/100/files/150">entropy-notes.txt</a>';
      },
    );
    expect(titled('entropy-notes.txt')).toHaveLength(1);
    expect(await syncAgain()).toEqual([]);
  });

  it('says so when a file that is still linked has been deleted', async () => {
    const { school, item, syncAgain } = await atCanvas({ courses }, (physics) => {
      physics.syllabus =
        '<a href="/courses/100/files/152">the notes</a> <a href="/courses/100/files/9">Old paper</a>';
    });
    expect(item('file', 9)).toMatchObject({
      title: 'Old paper',
      facts: { Link: expect.stringContaining('Broken') },
    });
    school.campus.courses[0].modules[0].files = [];
    expect(await syncAgain({ later: DAY / 2 })).toEqual(['changed entropy-notes.txt']);
    expect(await syncAgain()).toEqual([]);
  });

  it('does not take a new file for one that gave up its name', async () => {
    const { school, item, syncAgain } = await atCanvas({ courses });
    const { files } = school.campus.courses[0].modules[0];
    files[0] = { ...files[0], name: 'old-notes.txt' };
    files.push(textFile(159, 'entropy-notes.txt', 'Something else.'));
    await syncAgain();
    expect(item('file', 152).title).toBe('old-notes.txt');
    expect(item('file', 159).title).toBe('entropy-notes.txt');
  });
});

describe('Canvas pages behind a hidden tab', () => {
  it('are found through the home page and through links, and rechecked twice a day', async () => {
    const { school, titled, paths, syncAgain } = await atCanvas(
      {
        courses: HIDDEN,
        pages: {
          142: { noModule: true, frontPage: true },
          143: { noModule: true },
          144: { noModule: true, locked: true },
        },
      },
      (physics) =>
        physics.modules[0].pages.push(
          page(
            142,
            'Home',
            '<a href="/courses/100/pages/faq">FAQ</a> <a href="/courses/100/pages/deleted">Old</a>',
          ),
          page(
            143,
            'FAQ',
            '<a href="/courses/100/pages/home">Back</a> <a href="/courses/100/pages/solutions">More</a>',
          ),
          page(144, 'Solutions', '<p>Forty-two.</p>'),
        ),
    );
    expect(titled('Home')).toHaveLength(1);
    expect(titled('FAQ')[0].body).toContain('Back');
    expect(titled('Solutions')).toMatchObject([{ locked: true, body: null }]);

    school.campus.courses[0].modules[0].pages[2].html += '<p>Bring a calculator.</p>';
    expect(await syncAgain()).toEqual([]);
    expect(paths().filter((path) => /\/(pages|files)\/|front_page/.test(path))).toEqual([]);
    expect(await syncAgain({ later: DAY / 2 })).toEqual(['changed FAQ']);
  });

  it('are checked again at once if what the last check found was never stored', async () => {
    const run = { memory: new Map(), now: NOW, depth: 'normal' };
    const [old, edited] = ['Old', 'New'].map((body) => [{ key: 'page:1', kind: 'page', title: 'FAQ', body }]);
    const check = (stored, found) => recheck(run, 'FAQ', stored, () => Promise.resolve(found));
    await check(old, edited);
    expect(await check(old, edited)).toBe(edited);
    expect(await check(edited, old)).toBe(edited);
  });

  it.each([false, true])(
    'are not opened by another name while a module wants them viewed (unedited: %s)',
    async (unedited) => {
      const { titled } = await atCanvas(
        { courses: HIDDEN, pages: { 141: { mustView: true, unedited } } },
        (physics) => {
          physics.syllabus = '<a href="/courses/100/pages/141">the guide</a>';
        },
      );
      expect(titled('Reading guide')).toHaveLength(1);
    },
  );
});

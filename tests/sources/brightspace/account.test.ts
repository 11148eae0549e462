import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '../../../src/model/when.ts';
import { NOW, post, work } from '../../support/small-campus.ts';
import { lineWith } from '../../support/student.ts';
import { atBrightspace } from './school.ts';

describe.each(['forbidden', 'unauthorized', 'redirect', 'stub'])(
  'a sign-in that lapses in mid-sync (%s)',
  (expiry) => {
    it('loses nothing and is never taken for a closed tool, wherever it strikes', async () => {
      const { school, student, resync, deadlines } = await atBrightspace({ expiry });
      const before = await deadlines();
      const routes = [
        '/myenrollments/',
        '/quizzes/',
        '/toc',
        '/mysubmissions/',
        '/categories/',
        '/141/file',
        '/152/file',
      ];
      for (const route of routes) {
        school.server.intercept = (request, answer) => {
          if (request.url.pathname.endsWith(route)) school.expireSignIn();
          return answer(request);
        };
        const { problem, gaps, changes } = await resync({ depth: 'deep' });
        expect({ route, code: problem?.code, gaps, changes }).toEqual({
          route,
          code: 'signed-out',
          gaps: [],
          changes: [],
        });
        school.server.intercept = undefined;
        await student.add(school);
      }
      expect(await resync({ depth: 'deep' })).toMatchObject({ outcome: 'complete', changes: [] });
      expect(await deadlines()).toBe(before);
      expect(await student.ask('search', { query: 'microstates' })).toContain('entropy-notes');
    });
  },
);

describe('a refusal', () => {
  it.each(['dropbox', 'quizzes', 'news', 'grades', 'content', 'discussions', 'checklists', 'overview'])(
    'by one tool (%s) closes that tool alone, and removes nothing',
    async (tool) => {
      const { quirks, resync } = await atBrightspace();
      quirks.courses = { 100: { tools: { [tool]: 403 } } };
      const { outcome, gaps, changes } = await resync({ depth: 'deep' });
      expect({ outcome, changes }).toEqual({ outcome: 'complete', changes: [] });
      expect(new Set(gaps.map(({ problem, course }) => `${course.key} ${problem.code}`))).toEqual(
        new Set(['100 closed']),
      );
    },
  );

  it('of a receipt as "not found" leaves its state unknown, and is no failure', async () => {
    const { fail, resync, deadlines } = await atBrightspace();
    fail('/mysubmissions/', 404);
    expect((await resync()).outcome).toBe('complete');
    expect(lineWith(await deadlines(), 'Problem set 3')).toContain('state unknown');
  });

  it.each([400, 403, 404])('of the expanded calendar (%i) falls back on the plain one', async (status) => {
    const { fail, resync, student, physics } = await atBrightspace();
    fail('/myEventsWithOccurrences/', status);
    physics.exams.push({ id: 179, title: 'Final exam', startsAt: NOW + 2 * DAY, minutes: 60 });
    await resync();
    expect(await student.ask('get_schedule')).toMatch(/only its first date[^]*Final exam/);
  });

  it('by an ended course is not asked for, and its contents stay', async () => {
    const { quirks, resync, student } = await atBrightspace();
    quirks.courses = { 100: { ended: true } };
    const { outcome, paths, changes } = await resync();
    expect(outcome).toBe('complete');
    expect(changes).toHaveLength(1);
    expect(paths.join()).not.toContain('/100/');
    expect(await student.ask('search', { query: 'microstates' })).toContain('entropy-notes');
  });
});

describe('the account', () => {
  it('lists course offerings only, undated shells included, by the newest API version', async () => {
    const { student, paths } = await atBrightspace({ courses: { 200: { undated: true } } });
    expect((await student.data('list_courses')).courses.map(({ code }) => code).sort()).toEqual([
      'HIS1100',
      'PHY2010',
    ]);
    expect(paths()).toContain('/d2l/api/le/1.100/100/news/');
  });

  it('finds the new versions when the school retires the old', async () => {
    const { quirks, resync } = await atBrightspace();
    quirks.versions = { lp: ['1.70'], le: ['1.101'] };
    expect(await resync()).toMatchObject({ outcome: 'complete', changes: [] });
  });

  it.each([
    { credential: 'token' },
    { needsXsrf: true },
    { rotatesCookie: true },
    { pageSize: 1 },
    { throttle: 1 },
  ])('reads the same school with %o', async (quirk) => {
    const { school, student, quirks, resync } = await atBrightspace();
    Object.assign(quirks, quirk);
    if (quirk.credential) await student.add(school);
    expect(await resync({ depth: 'deep' })).toMatchObject({ outcome: 'complete', changes: [] });
  });

  it.each([
    ['on another origin', (url) => url.href.replace('127.0.0.1', 'localhost')],
    ['that goes round in a circle', (url) => url.href],
  ])('stops at a next page %s, and calls the list incomplete', async (_, next) => {
    const { alter, resync, school } = await atBrightspace();
    alter('/100/quizzes/', (page, { url }) => ({ ...page, Next: next(url) }));
    expect(await resync()).toMatchObject({
      outcome: 'partial',
      changes: [],
      gaps: [{ problem: { code: 'incomplete' } }],
    });
    expect(school.server.requests.filter(({ headers }) => headers.host.startsWith('localhost'))).toEqual([]);
  });
});

describe('a sync that finds nothing changed', () => {
  it('makes five requests, six a course, one a forum and one for each open folder', async () => {
    const debate = work(116, 'Debate', 101, { kind: 'discussion' });
    const { wait, resync, school } = await atBrightspace(
      {},
      { edit: (physics) => physics.work.push(debate) },
    );
    wait(HOUR);
    const { paths, changes } = await resync();
    const [receipts, files] = [/mysubmissions/, /\/file$|attachments/].map(
      (route) => paths.filter((path) => route.test(path)).length,
    );
    expect({ lists: paths.length - receipts - files, receipts, changes }).toEqual({
      lists: 5 + 2 * 6 + 1,
      receipts: 5,
      changes: [],
    });
    expect(files).toBeLessThanOrEqual(5);
    expect(school.server.peakParallel).toBeLessThanOrEqual(4);
  });

  it('asks nothing of courses that ended long ago, though the school leaves them open', async () => {
    const edit = (_, { courses: [, history] }) =>
      Object.assign(history, {
        startsAt: NOW - 300 * DAY,
        endsAt: NOW - 200 * DAY,
        work: [],
        exams: [],
        announcements: [],
      });
    const { wait, resync, paths } = await atBrightspace({}, { edit });
    expect(paths().join()).toContain('/200/news/');
    wait(DAY);
    expect((await resync()).paths.join()).not.toContain('/200/');
  });

  it('does not keep the next one from seeing a grade, a column or an announcement at once', async () => {
    const { physics, workOf, resync, student } = await atBrightspace();
    await resync();
    workOf(111).grade = { score: 19, released: true, gradedAt: NOW, comment: 'Regraded.' };
    physics.work.push(work(116, 'Problem set 5', 101, { dueAt: NOW + 9 * DAY }));
    physics.announcements.push(post(122, 'Room change', '<p>Hall B</p>'));
    await resync({ depth: 'quick' });
    expect(await student.ask('get_grades', { course: 'PHY2010' })).toMatch(/19[^]*Regraded[^]*Problem set 5/);
    expect(await student.ask('list_announcements')).toContain('Room change');
  });
});

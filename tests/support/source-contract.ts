import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { html } from '../../src/demo/loopback.ts';
import { DAY, dayAt, dayOf, HOUR } from '../../src/model/when.ts';
import { night, post, smallCampus, work } from './small-campus.ts';
import { enrolled, lineWith, refOf } from './student.ts';

const ALL_WORK = ['Problem set 3', 'Problem set 4', 'Heat quiz', 'Essay on 1848'];

const FAULTS = {
  'a server error': () => ({ status: 503, body: 'Service Unavailable' }),
  'a rate limit': () => ({ status: 429, headers: { 'retry-after': '0' }, body: 'Slow down' }),
  "a proxy's page": () => html('<html><body><h1>Welcome to the campus network</h1></body></html>'),
  'a cut connection': async (request, school) => ({ ...(await school(request)), cut: true }),
};

/**
 * The promises that every source keeps. `signIn` picks a way in other than the school's usual one, and
 * `keepsOldNews` is for a system whose announcements expire, so that their absence proves nothing.
 */
export function describeSource(source, startSchool, { label = '', signIn, keepsOldNews = false } = {}) {
  async function begin() {
    const school = await startSchool(smallCampus());
    const began = await enrolled(school, {
      source,
      pasted: signIn?.(school),
      settings: { timeZone: school.campus.zone },
    });
    const [physics, history] = school.campus.courses;
    /** Syncs an hour later, and gives the report with its changes. */
    async function syncLater(options) {
      began.wait(HOUR);
      const report = await began.student.sync(options);
      return { ...report, changes: await began.student.changesIn(report) };
    }
    return { ...began, physics, history, syncLater };
  }
  const titled = (list, title) => list.find((each) => each.title === title);
  const summary = (changes) => changes.map(({ type, title }) => `${type} ${title}`).sort();

  /** Lets `requests` through, and then calls `then` for each of the rest. */
  function after(school, requests, then) {
    let seen = 0;
    school.server.intercept = (request, answer) =>
      seen++ < requests ? answer(request) : then(request, answer);
  }

  async function expectNothingLost(student) {
    const deadlines = await student.ask('list_deadlines');
    for (const title of ALL_WORK) expect(deadlines).toContain(title);
    expect(await student.ask('get_grades')).toContain('17/20');
    expect((await student.data('list_changes', { since: 'm0' })).changes).toEqual([]);
  }

  describe(`${source.label} ${label}keeps the promises`, () => {
    test('a first sync is complete, answers offline with the true values, and is no news', async () => {
      const { student, school, campus, report } = await begin();
      await school.close();
      expect(report).toMatchObject({ outcome: 'complete' });

      const { due, pastDue } = await student.data('list_deadlines');
      expect(due.map(({ title }) => title)).toEqual(ALL_WORK.slice(1));
      expect(pastDue).toMatchObject([{ title: 'Problem set 3', standing: 'overdue' }]);
      for (const { title, deadline } of due) {
        const { dueAt } = titled(
          campus.courses.flatMap((course) => course.work),
          title,
        );
        if (deadline.when.precision === 'exact') expect(deadline.when.at).toBe(dueAt);
        else
          expect([dayAt(dueAt, campus.zone), dayAt(dueAt, 'Asia/Kolkata')]).toContain(
            dayOf(deadline.when, campus.zone),
          );
      }
      expect(await student.ask('list_coursework', { state: 'undated' })).toContain('Reading log');
      expect(await student.ask('list_announcements', { course: 'PHY2010' })).toContain('goggles');
      expect(await student.ask('get_schedule', { days: 14 })).toContain('Midterm');
      expect(await student.changesIn(report)).toEqual([]);
    });

    test('a zero is a mark, and an unreleased grade is never shown', async () => {
      const grades = await (await begin()).student.ask('get_grades');
      expect(lineWith(grades, 'Problem set 1')).toContain('17/20');
      expect(lineWith(grades, 'Source analysis')).toContain('0/20');
      expect(grades).not.toContain('13.25');
    });

    test('it only reads, and keeps every secret out of the store and the answers', async () => {
      const { student, school, syncLater } = await begin();
      await syncLater({ depth: 'deep' });
      expect(school.violations).toEqual([]);
      expect(school.server.peakParallel).toBeLessThanOrEqual(source.http.parallel + 1);
      const files = readdirSync(student.home).filter((name) => name.startsWith('coursepack.db'));
      const stored = files.map((name) => readFileSync(join(student.home, name), 'latin1')).join();
      const exposed = stored + (await student.ask('get_status'));
      expect(school.secrets().filter((secret) => exposed.includes(secret))).toEqual([]);
    });

    test('an unchanged school reports nothing, at any depth, and rewrites no item', async () => {
      const { student, syncLater } = await begin();
      const rows = () =>
        student.workspace(({ db }) => db.selectFrom('items').select(['id', 'hash', 'version']).execute());
      const before = await rows();
      for (const depth of ['normal', 'quick', 'deep']) {
        expect(await syncLater({ depth })).toMatchObject({ outcome: 'complete', changes: [] });
      }
      expect(await rows()).toEqual(before);
    });

    test('a moved deadline is reported once, with both dates, even by a quick sync', async () => {
      const { student, physics, syncLater } = await begin();
      titled(physics.work, 'Problem set 4').dueAt = night(2);
      const { changes } = await syncLater({ depth: 'quick' });
      expect(changes).toMatchObject([
        { title: 'Problem set 4', topic: 'deadlines', fields: [{ field: 'due' }] },
      ]);
      expect(await student.ask('list_changes')).toMatch(/due \w{3} [56] Feb.* → \w{3} [34] Feb.*EARLIER/);
      expect((await syncLater()).changes).toEqual([]);
    });

    test('new work, a released grade and an announcement are one change each', async () => {
      const { student, physics, history, syncLater } = await begin();
      history.work.push(work(214, 'Map exercise', 201, { dueAt: night(11) }));
      titled(physics.work, 'Problem set 2').grade.released = true;
      physics.announcements.push(
        post(122, 'Room change', '<p>We meet in Hall B.</p>', { postedAt: student.now }),
      );
      const { changes } = await syncLater();
      expect(changes.map(({ topic }) => topic)).toEqual(['work', 'grades', 'announcements']);
      expect(await student.ask('list_changes')).toContain('13.25/20');
      expect((await syncLater()).changes).toEqual([]);
    });

    test('removed work is no longer visible, stays readable, and can come back', async () => {
      const { student, physics, syncLater } = await begin();
      const ref = refOf(await student.ask('list_deadlines'), 'Problem set 3');
      const all = physics.work;
      physics.work = all.filter(({ title }) => title !== 'Problem set 3');
      expect(summary((await syncLater()).changes)).toEqual(['gone Problem set 3']);
      expect(await student.ask('list_deadlines')).not.toContain('Problem set 3');
      expect(await student.ask('read', { ref })).toMatch(/Problem set 3[^]*No longer visible/);

      physics.work = all;
      expect(summary((await syncLater()).changes)).toEqual(['back Problem set 3']);
      expect(refOf(await student.ask('list_deadlines'), 'Problem set 3')).toBe(ref);
    });

    test.skipIf(keepsOldNews)('a list that turns empty is believed on its second read', async () => {
      const { student, history, syncLater } = await begin();
      history.announcements = [];
      expect((await syncLater()).changes).toEqual([]);
      expect(await student.ask('list_announcements')).toContain('Gap [suddenly-empty]');
      expect(summary((await syncLater()).changes)).toEqual(['gone Archive visit']);
    });

    test('a course that opens later is one change, and one that leaves keeps its contents', async () => {
      const { student, campus, history, syncLater } = await begin();
      const late = {
        ...history,
        id: 300,
        code: 'ART1000',
        name: 'Drawing',
        modules: [],
        classes: [],
        announcements: [],
      };
      campus.courses.push({
        ...late,
        groups: [{ id: 301, name: 'Studies', weight: 100 }],
        work: [work(311, 'Still life', 301, { dueAt: night(3) })],
      });
      expect((await syncLater()).changes).toMatchObject([{ type: 'opened', kind: 'course' }]);

      campus.courses = campus.courses.filter((course) => course !== history);
      expect((await syncLater()).changes).toMatchObject([{ type: 'gone', kind: 'course' }]);
      expect((await syncLater()).changes).toEqual([]);
      expect(await student.ask('list_deadlines')).not.toContain('Essay on 1848');
      expect(await student.ask('list_coursework', { course: 'HIS1100' })).toContain('Essay on 1848');
    });

    test('an expired sign-in is a named gap, and signing in again finds no false change', async () => {
      const { student, school, syncLater, wait } = await begin();
      school.expireSignIn();
      wait(DAY);
      expect(await syncLater()).toMatchObject({ outcome: 'sign-in-needed' });
      expect(await student.ask('get_grades')).toMatch(
        new RegExp(`Gap \\[signed-out].*coursepack login ${source.name}`),
      );
      await expectNothingLost(student);

      await student.add(school, source, { pasted: signIn?.(school) });
      expect(await syncLater()).toMatchObject({ outcome: 'complete', changes: [] });
    });

    test('a sign-in that expires at any point of a sync loses nothing', async () => {
      const { student, school, syncLater } = await begin();
      for (const requests of [1, 2, 3, 5, 8, 13]) {
        after(school, requests, (request, answer) => (school.expireSignIn(), answer(request)));
        await syncLater({ depth: 'deep' });
        await expectNothingLost(student);
        school.server.intercept = undefined;
        await student.add(school, source, { pasted: signIn?.(school) });
      }
    });

    test.for(Object.keys(FAULTS))('%s at any point is a gap that loses nothing', async (name) => {
      const { student, school, syncLater } = await begin();
      for (const requests of [0, 1, 2, 4, 7]) {
        let struck = false;
        after(school, requests, (request, answer) => ((struck = true), FAULTS[name](request, answer)));
        await syncLater({ depth: 'deep' });
        await expectNothingLost(student);
        if (struck && requests < 3)
          expect(await student.ask('get_status')).toMatch(/^Gap \[[\w-]+] .*Fix: /m);
      }
      school.server.intercept = undefined;
      expect(await syncLater({ depth: 'deep' })).toMatchObject({ outcome: 'complete', changes: [] });
    });

    test("another person's sign-in is refused under the same name", async () => {
      const { student, school, campus } = await begin();
      campus.student = { id: 8, name: 'Someone Else' };
      await expect(student.add(school, source, { pasted: signIn?.(school) })).rejects.toThrow(
        'another person',
      );
      await expectNothingLost(student);
    });
  });
}

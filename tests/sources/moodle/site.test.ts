import { describe, expect, test } from 'vitest';
import { json } from '../../../src/demo/loopback.ts';
import { DAY, HOUR } from '../../../src/model/when.ts';
import { weightOf } from '../../../src/sync/sources/moodle/weights.ts';
import { gradeRowSchema } from '../../../src/sync/sources/moodle/wire/grades.ts';
import { NOW, post, textFile } from '../../support/small-campus.ts';
import { lineWith } from '../../support/student.ts';
import { atMoodle } from './school.ts';

describe('grades', () => {
  test('a hidden grade and the totals that it blanks are not shown, and never zero', async () => {
    const grades = await (await atMoodle()).student.ask('get_grades', { course: 'PHY2010' });
    expect(lineWith(grades, 'Problem set 2')).toContain('not released');
    expect(lineWith(grades, 'Homework')).toContain('not shown');
    expect(lineWith(grades, 'Course total')).toContain('not shown');
  });

  test('a grade that is hidden until a date is not released, although its row is listed', async () => {
    const { student } = await atMoodle({ work: { 112: { hiddenUntil: true } } });
    expect(lineWith(await student.ask('get_grades'), 'Problem set 2')).toContain('not released');
  });

  test.each([
    ['fixed weights', [17, 20, 0.4], [36, 50, 0.6], { weight: 60 }],
    ['equal weights', [85, 100, 0.5], [72, 100, 0.5], { weight: 50 }],
    ['the points marked so far', [17, 20, 0.28571], [36, 50, 0.71429], undefined],
    ['what a hidden grade leaves', [null, 100, 0.4], [72, 100], { weight: 60, weightInferred: true }],
  ])("a category's weight, where the shares are %s", (_, homework, exams, expected) => {
    const categories = [2, 3].map((id) => ({ id, name: '', parent: 1 }));
    const rows = [homework, exams].map(([graderaw, grademax, weightraw], index) => {
      const sum = { id: index, itemtype: 'category', iteminstance: 2 + index, gradedategraded: 1 };
      return gradeRowSchema.parse({ ...sum, graderaw, grademax, weightraw, gradeformatted: '-' });
    });
    expect(weightOf(categories[1], categories, rows)).toEqual(expected);
  });

  test("weights are given only once today's shares are the syllabus's", async () => {
    const { student, workOf, syncLater } = await atMoodle();
    expect(await student.ask('get_grades', { course: 'PHY2010' })).not.toContain('weight');
    workOf(115).grade = { score: 8, released: true, gradedAt: NOW };
    await syncLater();
    const grades = await student.ask('get_grades', { course: 'PHY2010' });
    expect(lineWith(grades, 'Homework')).toContain('weight 40%');
    expect(lineWith(grades, 'Tests')).toContain('weight 60%');
  });

  test.each([false, true])(
    'a position on a scale never passes for points (bare columns: %s)',
    async (bareGradebook) => {
      const quirks = {
        work: { 111: { scale: ['Fail', 'Pass', 'Merit'] } },
        courses: { 100: { bareGradebook } },
      };
      const { student } = await atMoodle(quirks, { prepare: ({ workOf }) => (workOf(111).grade.score = 2) });
      expect(lineWith(await student.ask('get_grades'), 'Problem set 1')).toMatch(/: Pass$/);
    },
  );

  test('a mark is shown without the range column', async () => {
    const { student } = await atMoodle({ courses: { 100: { bareGradebook: true } } });
    expect(lineWith(await student.ask('get_grades'), 'Problem set 1')).toContain('17');
  });
});

describe('material', () => {
  const activities = () => [
    { id: 181, type: 'url', title: 'Textbook', address: '/book?ed=3' },
    {
      id: 182,
      type: 'label',
      title: 'Start here',
      html: '<p>See the <a href="@@PLUGINFILE@@/plan.txt">plan</a>.</p>',
      files: [textFile(183, 'plan.txt', 'Week one covers calorimetry.')],
    },
    {
      id: 184,
      type: 'folder',
      title: 'Data',
      files: { '/a/': [textFile(185, 'data.txt', 'argon')], '/b/': [textFile(186, 'data.txt', 'xenon')] },
    },
    {
      id: 187,
      type: 'book',
      title: 'Notes',
      chapters: [
        { title: 'Heat', html: '<p>Heat flows downhill.</p>' },
        { title: 'Work', html: '<p>Pistons do work.</p>' },
      ],
    },
  ];

  test('every kind is in the outline, a subsection once, and no outside link is followed', async () => {
    const stealthFiles = [textFile(188, 'Übung #1.txt', 'enthalpy')];
    const { student, school } = await atMoodle({
      version: '5.0',
      courses: { 100: { activities: activities(), stealthFiles } },
    });
    const outline = await student.ask('get_outline', { course: 'PHY2010' });
    for (const title of [
      'Textbook',
      'Start here',
      'a/data.txt',
      'b/data.txt',
      'Notes',
      'plan.txt',
      'Not shown on the course page',
      'Übung #1.txt',
    ]) {
      expect(outline).toContain(`“${title}”`);
    }
    expect(outline.match(/.*Week 1: Entropy/g)).toEqual(['  - “Week 1: Entropy']);
    expect(school.violations).toEqual([]);
  });

  test("a book's chapters are fetched again only when one is edited", async () => {
    const all = activities();
    const { school, read, syncLater } = await atMoodle({ courses: { 100: { activities: all } } });
    const fetches = () =>
      school.server.requests.filter(({ url }) => url.pathname.includes('mod_book')).length;
    await syncLater();
    expect(fetches()).toBe(2);
    all[3].chapters[1].html = '<p>Turbines do work.</p>';
    expect((await syncLater()).changes).toMatchObject([{ title: 'Notes', type: 'changed' }]);
    expect(await read('get_outline', '“Notes”', { course: 'PHY2010' })).toMatch(/downhill[^]*Turbines/);
  });

  test('a chapter that cannot be fetched is a gap, and costs no text', async () => {
    const { school, read, syncLater } = await atMoodle();
    const notes = () => read('get_outline', '“Notes”', { course: 'PHY2010' });
    const refuse = (request, next) =>
      request.url.pathname.includes('chapter/2') ? json({ errorcode: 'filenotfound' }, 404) : next(request);
    school.quirks.courses = { 100: { activities: activities() } };
    school.server.intercept = refuse;
    expect((await syncLater()).outcome).toBe('partial');
    expect(await notes()).toContain('downhill');

    school.server.intercept = undefined;
    await syncLater();
    school.server.intercept = refuse;
    expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
    expect(await notes()).toContain('Pistons');
  });

  test.each([false, true])(
    'files are read with the token in no address (outside storage: %s)',
    async (outsideStorage) => {
      const stealthFiles = [
        textFile(188, 'Übung #1.txt', 'enthalpy'),
        textFile(189, 'log.txt', '{"errorcode":"invalidtoken"}'),
      ];
      const { student, school, report } = await atMoodle(
        { outsideStorage, path: '/learn', courses: { 100: { activities: activities(), stealthFiles } } },
        { download: true },
      );
      expect(report.outcome).toBe('complete');
      const titles = {
        calorimetry: 'plan.txt',
        xenon: 'b/data.txt',
        enthalpy: 'Übung #1.txt',
        errorcode: 'log.txt',
        Stirling: 'ps4.txt',
      };
      for (const [query, title] of Object.entries(titles))
        expect(await student.ask('search', { query })).toContain(title);
      expect(school.violations).toEqual([]);
    },
  );

  test('a file uploaded again is news only if its bytes differ', async () => {
    const { physics, syncLater } = await atMoodle({}, { download: true });
    const [file] = physics.modules[0].files;
    file.modifiedAt = NOW;
    expect((await syncLater()).changes).toEqual([]);
    Object.assign(file, {
      modifiedAt: NOW + HOUR,
      bytes: () => Buffer.from('Entropy measures the number of MICROSTATES.'),
    });
    expect((await syncLater()).changes).toMatchObject([
      { title: 'entropy-notes.txt', fields: [{ field: 'bytes' }] },
    ]);
  });

  test('names come in one language and unescaped', async () => {
    const prepare = ({ history }) => (history.name = 'War & <Peace>');
    const { student } = await atMoodle({ courses: { 200: { germanName: 'Krieg' } } }, { prepare });
    expect(await student.ask('list_courses')).toContain('“War & <Peace>”');
    expect(await student.ask('get_grades')).not.toMatch(/Aufgabe|multilang/);
  });
});

describe('news and events', () => {
  test('an edit to an old announcement is seen, however many there are', async () => {
    const many = Array.from({ length: 120 }, (_, n) =>
      post(1000 + n, `Notice ${n}`, '<p>Old.</p>', { postedAt: NOW - n * HOUR }),
    );
    const { syncLater } = await atMoodle({}, { prepare: ({ physics }) => (physics.announcements = many) });
    many[110].html = '<p>New.</p>';
    expect((await syncLater()).changes).toMatchObject([{ title: 'Notice 110', type: 'changed' }]);
  });

  test('replies to an announcement are kept in order, and fetched once', async () => {
    const { school, read, syncLater } = await atMoodle({
      replies: { 121: ['<p>Gloves too?</p>', '<p>Never mind.</p>'] },
    });
    expect((await syncLater()).changes).toEqual([]);
    expect(await read('list_announcements', 'Lab safety')).toMatch(/Replies[^]*Gloves too[^]*Never mind/);
    expect(school.traces.calls.filter((name) => name.endsWith('discussion_posts'))).toHaveLength(1);
  });

  test('a new message is one change, in an inbox of any length', async () => {
    const many = Array.from({ length: 60 }, (_, n) =>
      post(1000 + n, `Hello ${n}`, '', { author: `Person ${n}` }),
    );
    const { campus, syncLater } = await atMoodle({}, { prepare: ({ campus }) => (campus.messages = many) });
    campus.messages.push(post(1100, 'See me', '', { author: 'Person 59', postedAt: NOW }));
    expect((await syncLater()).changes).toMatchObject([{ title: 'See me', type: 'added' }]);
  });

  test("the schedule has the student's own, group and site events, and a new room is news", async () => {
    const at = { startsAt: NOW + DAY, minutes: 30, course: 100 };
    const events = ['user', 'site', 'group', 'another-group'].map((kind, n) => ({
      ...at,
      id: 190 + n,
      title: `For ${kind}`,
      for: kind,
    }));
    const { student, physics, syncLater } = await atMoodle({ events });
    expect((await student.ask('get_schedule')).match(/For [\w-]+/g).sort()).toEqual([
      'For group',
      'For site',
      'For user',
    ]);
    physics.exams[0].room = 'Hall Z';
    expect((await syncLater()).changes).toMatchObject([
      { title: 'Midterm', fields: [{ before: 'Gym', after: 'Hall Z' }] },
    ]);
  });
});

describe('refusals', () => {
  test.each([
    ['the option for hidden sections', 'includestealthmodules'],
    ["an event's details", 'eventid'],
  ])('a site that refuses %s is still read whole', async (_, argument) => {
    const { school, syncLater } = await atMoodle();
    school.server.intercept = (request, next) =>
      next({ ...request, body: request.body.replaceAll(argument, 'unknown') });
    expect(await syncLater({ depth: 'deep' })).toMatchObject({ outcome: 'complete', changes: [] });
  });

  test.each([
    ['maintenance', 'school-error'],
    ['offline', 'school-error'],
    ['web-services-off', 'blocked'],
    ['mobile-service-off', 'blocked'],
    ['sitepolicynotagreed', 'action-needed'],
    ['forcepasswordchangenotice', 'action-needed'],
    ['usernotfullysetup', 'action-needed'],
    ['wsaccessusersuspended', 'action-needed'],
  ])('%s, whenever it begins, is the gap %s and loses nothing', async (outage, code) => {
    const { student, school, syncLater } = await atMoodle({ german: true, version: '5.0' });
    for (const requests of [0, 2, 3]) {
      let seen = 0;
      school.server.intercept = (request, next) => {
        school.quirks.outage = seen++ < requests ? undefined : outage;
        return next(request);
      };
      const report = await syncLater();
      expect(report.outcome).not.toBe('complete');
      expect(report.changes).toEqual([]);
      expect(await student.ask('list_deadlines')).toMatch(new RegExp(`Gap \\[${code}][^]*Problem set 4`));
    }
  });

  test('what the school switched off is no failure, and the rest is read', async () => {
    const disabledFunctions = ['mod_assign_get_assignments', 'mod_page_get_pages_by_courses'];
    const { student, report } = await atMoodle({ messagingOff: true, disabledFunctions });
    expect(report.outcome).toBe('complete');
    expect(await student.ask('list_deadlines')).toMatch(/Gap \[closed][^]*Problem set 4/);
  });

  test('a course that closes keeps all that it had', async () => {
    const { student, school, syncLater } = await atMoodle();
    school.quirks.courses = { 200: { closed: true } };
    for (const depth of ['normal', 'deep'])
      expect(await syncLater({ depth })).toMatchObject({ outcome: 'complete', changes: [] });
    expect(await student.ask('list_announcements')).toMatch(/Gap \[closed][^]*Archive visit/);
  });
});

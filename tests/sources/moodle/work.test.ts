import { describe, expect, test } from 'vitest';
import { html } from '../../../src/demo/loopback.ts';
import { DAY } from '../../../src/model/when.ts';
import { night, NOW, textFile, work } from '../../support/small-campus.ts';
import { newStudent } from '../../support/student.ts';
import { atMoodle, moodleSchool } from './school.ts';

const VERSIONS = [{ version: '4.3' }, { version: '5.0', path: '/learn', german: true }];

describe.each(VERSIONS)('on Moodle $version', (site) => {
  test('an extension is the deadline, lifts the cut-off, and is disputed by nothing', async () => {
    const { student, school, workLine, syncLater } = await atMoodle({
      ...site,
      work: { 113: { extendedTo: night(7) } },
    });
    const line = await workLine('Problem set 3');
    for (const part of [
      'due Mon 8 Feb 23:59',
      'not submitted',
      'extended from Sat 30 Jan',
      'closes when due',
    ])
      expect(line).toContain(part);
    expect(await student.ask('get_schedule', { days: 14 })).not.toContain('Problem set');

    school.quirks.work[113].extendedTo = night(9);
    expect((await syncLater({ depth: 'quick' })).changes).toMatchObject([
      { title: 'Problem set 3', topic: 'deadlines' },
    ]);
    expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
  });

  test('a quiz is done once an attempt is handed in', async () => {
    const { school, workOf, workLine, syncLater } = await atMoodle({
      ...site,
      work: { 115: { draft: true } },
    });
    expect(await workLine('Heat quiz')).toContain('not submitted');
    workOf(115).submittedAt = NOW;
    await syncLater({ depth: 'quick' });
    expect(await workLine('Heat quiz')).toContain('· submitted');
    expect(school.traces.calls.includes('mod_quiz_get_user_quiz_attempts')).toBe(site.version === '5.0');
  });

  test('signed out, the feed moves a deadline without doubling it or undoing an extension', async () => {
    const overrides = {
      113: { extendedTo: night(7) },
      212: { override: { for: 'group', dueAt: night(10) } },
    };
    const { student, school, workOf, syncLater } = await atMoodle({ ...site, work: overrides });
    school.expireSignIn();
    workOf(114).dueAt = night(2);
    overrides[212].override.dueAt = night(11);
    const { changes } = await syncLater();
    expect(changes.map(({ title }) => title).sort()).toEqual(['Essay on 1848', 'Problem set 4']);
    const { due } = await student.data('list_deadlines');
    expect(due.map(({ title, deadline }) => [title, deadline.when.at])).toEqual([
      ['Problem set 4', night(2)],
      ['Heat quiz', night(6)],
      ['Problem set 3', night(7)],
      ['Essay on 1848', night(11)],
    ]);
  });
});

test.each([false, true])(
  'work set while signed out is a deadline, and only one after signing in (German: %s)',
  async (german) => {
    const { student, school, history, syncLater } = await atMoodle({ german });
    const added = async () =>
      (await student.data('list_deadlines')).due.filter(({ title }) => title.startsWith('Maps &'));
    school.expireSignIn();
    history.work.push(
      work(214, 'Maps & borders', 201, { dueAt: night(3), closesAt: night(5) }),
      work(215, 'Maps & dates', 201, { kind: 'quiz', opensAt: night(2), dueAt: night(4) }),
    );
    expect((await syncLater()).changes.map(({ type, title }) => `${type} ${title}`).sort()).toEqual([
      'added Maps & borders',
      'added Maps & dates',
    ]);
    const refs = (await added()).map(({ ref }) => ref);
    expect(refs).toHaveLength(2);
    await student.add(school);
    expect((await syncLater()).changes).toEqual([]);
    expect((await added()).map(({ ref }) => ref)).toEqual(refs);
  },
);

test('work whose restriction lifts while signed out is not doubled, but a namesake is new work', async () => {
  const { school, physics, syncLater } = await atMoodle({ work: { 114: { restricted: true } } });
  school.expireSignIn();
  school.quirks.work = {};
  physics.work.push(work(116, 'Problem set 3', 101, { dueAt: night(9) }));
  expect((await syncLater()).changes).toMatchObject([{ type: 'added', title: 'Problem set 3' }]);
});

test.each([
  ['the calendar is not read', { disabledFunctions: ['core_calendar_get_calendar_events'] }],
  ['the work is in a hidden section', { work: { 114: { stealth: true } } }],
])('the feed doubles no deadline where %s', async (_, quirks) => {
  const { student } = await atMoodle(quirks);
  const { due } = await student.data('list_deadlines');
  expect(due.map(({ title }) => title)).toEqual(['Problem set 4', 'Heat quiz', 'Essay on 1848']);
  expect(await student.ask('get_schedule', { days: 14 })).not.toContain('Problem set');
});

test('an override made while signed out moves the deadline', async () => {
  const { school, syncLater } = await atMoodle();
  school.expireSignIn();
  school.quirks.work = { 114: { override: { for: 'user', dueAt: night(8) } } };
  expect((await syncLater()).changes).toMatchObject([{ title: 'Problem set 4', type: 'changed' }]);
});

test('the feed alone gives courses, deadlines and events', async () => {
  const school = await moodleSchool({ work: { 114: { override: { for: 'group', dueAt: night(8) } } } });
  const student = await newStudent();
  await student.add({ source: 'ics', url: school.feedUrl });
  await student.sync();
  const { due } = await student.data('list_deadlines');
  expect(due.map(({ course, title }) => `${course} ${title}`)).toEqual([
    'PHY2010 Heat quiz',
    'PHY2010 Problem set 4',
    'HIS1100 Essay on 1848',
  ]);
  expect(await student.ask('get_schedule', { days: 14 })).toMatch(/Midterm.*Gym/);
});

test('a draft is not handed in, a team-mate hands in for all, and offline work is never overdue', async () => {
  const { workLine } = await atMoodle(
    { work: { 114: { draft: true }, 212: { team: true }, 113: { offline: true } } },
    { prepare: ({ workOf }) => (workOf(212).submittedAt = NOW - DAY) },
  );
  expect(await workLine('Problem set 4')).toContain('draft only');
  expect(await workLine('Essay on 1848')).toContain('· submitted');
  expect(await workLine('Problem set 3')).not.toMatch(/OVERDUE|not submitted/);
});

test('restricted work has its deadline, and opening it is no news', async () => {
  const { school, report, workLine, read, syncLater } = await atMoodle({
    work: { 114: { restricted: true } },
  });
  expect(report.outcome).toBe('complete');
  expect(await workLine('Problem set 4')).toMatch(/due Fri 5 Feb 23:59.*state unknown/);
  expect(await read('list_deadlines', 'Problem set 4')).toContain('you belong to Honours');
  school.quirks.work = {};
  expect((await syncLater()).changes.filter(({ kind }) => kind !== 'file')).toEqual([]);
  expect(await read('list_deadlines', 'Problem set 4')).toContain('Instructions for Problem set 4.');
});

test('a quick sync sees that work was deleted', async () => {
  const { physics, syncLater } = await atMoodle();
  physics.work = physics.work.filter(({ id }) => id !== 113);
  expect((await syncLater({ depth: 'quick' })).changes).toMatchObject([
    { type: 'gone', title: 'Problem set 3' },
  ]);
});

test("other activities have deadlines, and a workshop's peer assessment its own", async () => {
  const activities = [
    { id: 181, type: 'choice', title: 'Pick a slot', dates: { timeclose: night(1) } },
    {
      id: 182,
      type: 'workshop',
      title: 'Lab report',
      dates: { submissionend: night(2), assessmentend: night(8) },
    },
  ];
  const { student, workLine } = await atMoodle({ courses: { 100: { activities } } });
  expect(await workLine('Pick a slot')).toMatch(/due Tue 2 Feb 23:59.*not submitted/);
  expect(await workLine('Lab report”')).toMatch(/due Wed 3 Feb 23:59.*state unknown/);
  expect(await workLine('Lab report (peer assessment)')).toContain('due Tue 9 Feb 23:59');
  expect(await student.ask('get_schedule', { days: 14 })).not.toContain('Lab report');
});

test('a deadline that a plug-in gives only to the calendar is a deadline', async () => {
  const activities = [{ id: 181, type: 'plugin', title: 'Similarity check', dates: { duedate: night(1) } }];
  const { student } = await atMoodle({ courses: { 100: { activities } } });
  expect((await student.ask('list_deadlines')).match(/.*Similarity check/g)).toEqual([
    expect.stringContaining('due Tue 2 Feb 23:59'),
  ]);
});

test("a reply in a dated forum counts as handing in, and classmates' posts are not kept", async () => {
  const debate = work(116, 'Debate', 101, { kind: 'discussion', dueAt: night(3) });
  const { workLine, read, syncLater } = await atMoodle(
    {},
    { prepare: ({ physics }) => physics.work.push(debate) },
  );
  expect(await workLine('Debate')).toContain('not submitted');
  debate.submittedAt = NOW;
  await syncLater();
  expect(await workLine('Debate')).toContain('· submitted');
  expect(await read('list_coursework', 'Debate')).not.toContain('A classmate wrote');
});

describe('traces at the school', () => {
  test('a sync leaves empty submissions and nothing else, and they are no news', async () => {
    const { school, syncLater } = await atMoodle();
    expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
    expect([...school.traces.emptySubmissions].sort()).toEqual([113, 114, 212, 213]);
    expect(school.traces).toMatchObject({ feedbackViewed: [], viewed: [] });
  });

  test('work that gets its grade keeps its extension, with no feedback viewed', async () => {
    const { school, workOf, workLine, syncLater } = await atMoodle({
      work: { 112: { extendedTo: night(-3) } },
    });
    workOf(112).grade.released = true;
    expect((await syncLater()).changes).toMatchObject([{ kind: 'grade' }]);
    expect(await workLine('Problem set 2')).toContain('due Fri 29 Jan');
    expect(school.traces.feedbackViewed).toEqual([]);
  });

  test('feedback files are opt-in, and asked for once for each grade', async () => {
    const quirks = { work: { 111: { feedbackFile: textFile(153, 'marked.txt', 'See line 3.') } } };
    const { school, workOf, read, syncLater } = await atMoodle(quirks, {
      settings: { moodle: { feedbackFiles: true } },
    });
    await syncLater();
    expect(await read('list_coursework', 'Problem set 1')).toContain('marked.txt');
    expect(school.traces.feedbackViewed.toSorted()).toEqual([111, 211]);
    workOf(111).grade.score = 18;
    await syncLater();
    expect(school.traces.feedbackViewed.toSorted()).toEqual([111, 111, 211]);
  });

  test('feedback that the gradebook does not show is logged once, and not on every sync', async () => {
    const { school, syncLater } = await atMoodle(
      { work: { 114: { feedbackFile: textFile(153, 'marked.txt', 'See line 3.') } } },
      { prepare: ({ workOf }) => (workOf(114).submittedAt = NOW - DAY) },
    );
    await syncLater();
    expect(school.traces.feedbackViewed).toEqual([114]);
  });

  test('with the gradebook closed, the mark comes from the assignment, asked for once', async () => {
    const { school, report, read, syncLater } = await atMoodle({
      courses: { 100: { gradebookClosed: true } },
    });
    expect(report.outcome).toBe('complete');
    expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
    expect(await read('list_coursework', 'Problem set 1')).toMatch(/17.00 \/ 20.00[^]*Neat derivation/);
    expect(school.traces.feedbackViewed).toEqual([111]);
  });

  test('a failing gradebook neither logs feedback nor hides a new extension', async () => {
    const { school, syncLater } = await atMoodle();
    school.server.intercept = (request, next) =>
      request.body.includes('get_grade_items') ? html('Error', 500) : next(request);
    school.quirks.work = { 114: { extendedTo: night(8) } };
    expect(await syncLater()).toMatchObject({ outcome: 'partial', changes: [{ title: 'Problem set 4' }] });
    expect(school.traces.feedbackViewed).toEqual([]);
  });
});

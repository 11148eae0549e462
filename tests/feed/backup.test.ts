import { describe, expect, test } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { html } from '../../src/demo/loopback.ts';
import { DAY, HOUR } from '../../src/model/when.ts';
import { night, smallCampus, work } from '../support/small-campus.ts';
import { enrolled, lineWith } from '../support/student.ts';

async function begin(start, campus = smallCampus()) {
  const school = await start(campus);
  const began = await enrolled(school, { feedUrl: school.feedUrl, settings: { timeZone: campus.zone } });
  const { student, wait } = began;
  /** Syncs later, and gives what it found. */
  async function later(by = HOUR) {
    wait(by);
    const changes = await student.changesIn(await student.sync());
    return changes.map(({ type, title }) => `${type} ${title}`).sort();
  }
  const signInAgain = async () => (await student.add(school), later());
  const deadlines = async () =>
    (await student.ask('list_deadlines')).split('\n').filter((line) => /\[i\d+\]/.test(line));
  const titled = (title) =>
    campus.courses.flatMap((course) => course.work).find((each) => each.title === title);
  return { ...began, later, signInAgain, deadlines, titled };
}

const rowsOf = (lines, title) => lines.filter((line) => line.includes(title));

describe.each([
  ['Canvas', startCanvas],
  ['Brightspace', startBrightspace],
])('the feed of a %s account', (_, start) => {
  test('adds no deadline, event or change to an unchanged school, signed in or out', async () => {
    const { school, student, later, signInAgain, deadlines } = await begin(start);
    const meetings = async () =>
      (await student.ask('get_schedule', { from: '2027-02-08', to: '2027-02-14' })).match(/\[i\d+\]/g);
    const [before, schedule] = [await deadlines(), await meetings()];
    expect([before.length, schedule.length]).toEqual([4, 3]);
    school.expireSignIn();
    expect(await later()).toEqual([]);
    expect([await deadlines(), await meetings()]).toEqual([before, schedule]);
    expect(await signInAgain()).toEqual([]);
    expect(school.violations).toEqual([]);
  });

  test('reports a date moved while signed out once, and says that only dates are fresh', async () => {
    const { school, student, later, signInAgain, deadlines, titled } = await begin(start);
    school.expireSignIn();
    titled('Essay on 1848').dueAt = night(7);
    expect(await later(2 * DAY)).toEqual(['changed Essay on 1848']);
    expect(rowsOf(await deadlines(), 'Essay on 1848')).toEqual([expect.stringContaining('Mon 8 Feb')]);
    expect(await student.ask('list_deadlines')).toMatch(/signed-out.*feed|feed.*signed-out/s);
    expect(await student.ask('get_grades')).not.toContain('feed');
    expect(await later()).toEqual([]);
    expect(await signInAgain()).toEqual([]);
    expect(rowsOf(await deadlines(), 'Essay on 1848')).toEqual([expect.not.stringMatching(/inferred|feed/)]);
  });

  test('shows work that was set while signed out, as one item before and after', async () => {
    const { school, campus, later, signInAgain, deadlines } = await begin(start);
    school.expireSignIn();
    campus.courses[0].work.push(work(118, 'Pop quiz', 102, { kind: 'quiz', dueAt: night(3) }));
    expect(await later()).toEqual(['added Pop quiz']);
    expect(rowsOf(await deadlines(), 'Pop quiz')).toEqual([expect.stringContaining('PHY2010')]);
    expect(await signInAgain()).toEqual([]);
    expect(rowsOf(await deadlines(), 'Pop quiz')).toHaveLength(1);
  });

  test('follows an exam that moves while signed out', async () => {
    const { school, campus, student, later, signInAgain } = await begin(start);
    school.expireSignIn();
    campus.courses[0].exams[0].startsAt -= DAY;
    expect(await later()).toEqual(['changed Midterm']);
    expect(await student.ask('get_schedule', { from: '2027-02-09', to: '2027-02-09' })).toContain('Midterm');
    expect(await signInAgain()).toEqual([]);
  });

  test('does not keep alive work that the school deletes', async () => {
    const { campus, later, deadlines } = await begin(start);
    campus.courses[1].work.splice(1, 1);
    expect(await later()).toEqual(['gone Essay on 1848']);
    expect(rowsOf(await deadlines(), 'Essay on 1848')).toEqual([]);
  });

  test('loses nothing as weeks pass signed out, or when its link is revoked', async () => {
    const { school, student, later } = await begin(start);
    school.expireSignIn();
    expect(await later(40 * DAY)).toEqual([]);
    expect(await later()).toEqual([]);
    school.server.intercept = (request, answer) =>
      request.url.pathname.endsWith('.ics') ? html('Invalid', 400) : answer(request);
    expect(await later()).toEqual([]);
    expect(await student.ask('list_deadlines', { from: '2027-01-01', to: '2027-03-01' })).toContain(
      'Problem set 1',
    );
  });
});

test("Canvas's bare date keeps the exact time on the same day, and is marked as inferred on another", async () => {
  const campus = smallCampus();
  campus.courses[1].work[1].dueAt = night(9) - 7 * HOUR;
  const { school, later, deadlines, titled } = await begin(startCanvas, campus);
  const essay = async () => lineWith((await deadlines()).join('\n'), 'Essay on 1848');
  school.expireSignIn();
  titled('Essay on 1848').dueAt = night(9);
  expect(await later()).toEqual([]);
  expect(await essay()).toContain('16:59');
  titled('Essay on 1848').dueAt = night(10);
  await later();
  expect(await essay()).toMatch(/Thu 11 Feb.*inferred/);
});

test("Canvas's overrides and checkpoints are not doubled", async () => {
  const campus = smallCampus();
  campus.courses[1].work.push(work(215, 'Debate', 201, { kind: 'discussion' }));
  const checkpoints = [
    { tag: 'reply_to_topic', dueAt: night(2) },
    { tag: 'reply_to_entry', dueAt: night(5) },
  ];
  const quirks = {
    work: { 212: { override: { name: 'Section B', classDueAt: night(3) } }, 215: { checkpoints } },
  };
  const { school, later, deadlines } = await begin((each) => startCanvas(each, quirks), campus);
  school.expireSignIn();
  checkpoints[1].dueAt = night(6);
  expect(await later()).toEqual([expect.stringContaining('changed Debate')]);
  const rows = await deadlines();
  expect([rowsOf(rows, 'Debate').length, rowsOf(rows, 'Essay on 1848').length]).toEqual([2, 1]);
});

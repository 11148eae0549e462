import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '../../../src/model/when.ts';
import { night, work } from '../../support/small-campus.ts';
import { lineWith } from '../../support/student.ts';
import { atBrightspace, linesWith } from './school.ts';

const adding = (...added) => ({ edit: (physics) => physics.work.push(...added) });

describe('one obligation, one row', () => {
  it('joins a quiz from its list, the content tree, the calendar and the feed', async () => {
    const { deadlines } = await atBrightspace(
      { work: { 115: { inContent: { dueAt: night(6) } } } },
      { withFeed: true },
    );
    expect(linesWith(await deadlines(), 'Heat quiz')).toEqual([
      expect.stringMatching(/^- due Sun 7 Feb.*23:59/),
    ]);
  });

  it('keeps two pieces of work with one title apart', async () => {
    const { deadlines } = await atBrightspace(
      {},
      { ...adding(work(116, 'Heat quiz', 102, { dueAt: night(7) })), withFeed: true },
    );
    expect(linesWith(await deadlines(), 'Heat quiz')).toHaveLength(2);
  });

  it('labels a closing date with no due date, and never lists an opening', async () => {
    const { deadlines } = await atBrightspace(
      {},
      adding(
        work(116, 'Closing quiz', 102, { kind: 'quiz', opensAt: night(1), closesAt: night(3) }),
        work(117, 'Opening quiz', 102, { kind: 'quiz', opensAt: night(2) }),
      ),
    );
    expect(linesWith(await deadlines(), 'Closing quiz')).toEqual([
      expect.stringMatching(/^- closes Thu 4 Feb/),
    ]);
    expect(await deadlines()).not.toContain('Opening quiz');
  });

  it('shows both dates where the calendar disagrees with the folder', async () => {
    const { deadlines } = await atBrightspace({ work: { 114: { calendarDueAt: night(7) } } });
    expect(lineWith(await deadlines(), 'Problem set 4')).toMatch(
      /due Fri 5 Feb.*calendar says due Mon 8 Feb/,
    );
  });

  it('finds a quiz that only the content tree lists', async () => {
    const { deadlines } = await atBrightspace({ work: { 115: { inContent: { only: true } } } });
    expect(linesWith(await deadlines(), 'Heat quiz')).toHaveLength(1);
  });

  it('joins a topic to its quiz by the quick link where the tree gives no tool id', async () => {
    const { alter, resync, deadlines } = await atBrightspace({ work: { 115: { inContent: {} } } });
    alter(
      '/toc',
      ({ Modules }) =>
        void Modules[0].Topics.forEach((topic) => (topic.ToolItemId = topic.ActivityType = undefined)),
    );
    expect((await resync()).changes).toEqual([]);
    expect(linesWith(await deadlines(), 'Heat quiz')).toHaveLength(1);
  });

  it('lists graded discussions, content due dates and checklists once each, with the feed too', async () => {
    const quirks = {
      content: { 141: { dueAt: night(2) }, 131: { dueAt: night(3) }, 152: { closesAt: night(3) } },
      courses: {
        100: {
          checklists: [
            { id: 181, name: 'Lab prep', items: [{ id: 182, name: 'Buy goggles', dueAt: night(1) }] },
          ],
        },
      },
    };
    const debate = work(116, 'Demon debate', 101, { kind: 'discussion', dueAt: night(8) });
    const answer = await (await atBrightspace(quirks, { ...adding(debate), withFeed: true })).deadlines();
    for (const title of ['Demon debate', 'Reading guide', 'Week 1', 'Buy goggles'])
      expect(linesWith(answer, title)).toHaveLength(1);
    // A file that stops being available is nothing to hand in.
    expect(answer).not.toContain('entropy-notes');
  });

  it('does not call a date from a copied course overdue', async () => {
    const { student } = await atBrightspace({}, adding(work(116, 'Copied lab', 101, { dueAt: night(-380) })));
    expect(lineWith(await student.ask('list_coursework'), 'Copied lab')).toContain('left over');
  });

  it('moves every kind of date in a quick sync, with no disagreement left', async () => {
    const item = { id: 182, name: 'Buy goggles', dueAt: night(1) };
    const debate = work(116, 'Demon debate', 101, { kind: 'discussion', dueAt: night(8) });
    const { workOf, resync, deadlines } = await atBrightspace(
      { courses: { 100: { checklists: [{ id: 181, name: 'Lab prep', items: [item] }] } } },
      adding(debate),
    );
    for (const each of [workOf(114), workOf(115), debate, item]) each.dueAt = night(10);
    expect((await resync({ depth: 'quick' })).changes).toHaveLength(4);
    expect(linesWith(await deadlines(), 'due Thu 11 Feb')).toHaveLength(4);
    expect(await deadlines()).not.toContain('says');
  });

  it('follows a discussion through the feed while signed out, and reports the move once', async () => {
    const debate = work(116, 'Demon debate', 101, { kind: 'discussion', dueAt: night(8) });
    const { school, student, wait, resync, deadlines } = await atBrightspace(
      {},
      { ...adding(debate), withFeed: true },
    );
    school.expireSignIn();
    wait(4 * HOUR);
    debate.dueAt += DAY;
    expect((await resync()).changes).toHaveLength(1);
    expect(linesWith(await deadlines(), 'Demon debate')).toEqual([expect.stringContaining('Wed 10 Feb')]);
    await student.add(school);
    expect((await resync()).changes).toEqual([]);
  });
});

describe('the calendar', () => {
  it.each([false, true])('keeps a class at its hour across a clock change (feed: %s)', async (withFeed) => {
    const { student } = await atBrightspace({}, { withFeed });
    const answer = await student.ask('get_schedule', { from: '2027-03-08', to: '2027-03-21' });
    expect(linesWith(answer, 'Thermal Physics lecture')).toEqual(
      Array(2).fill(expect.stringMatching(/10:00.*Hall A/)),
    );
  });

  it('tells classes and exams from other events by their titles', async () => {
    const { student } = await atBrightspace();
    const { events } = await student.data('get_schedule', { days: 14 });
    const typeOf = (word) => events.find(({ title }) => title.includes(word)).type;
    expect([typeOf('lecture'), typeOf('Midterm')]).toEqual(['class', 'exam']);
  });

  it('gives an all-day event no time, and ends it on its last day', async () => {
    const allDayEvents = [{ id: 181, title: 'Field trip', firstDay: '2027-02-03', days: 2 }];
    const { student } = await atBrightspace({ courses: { 100: { allDayEvents } } });
    const [trip] = (await student.data('get_schedule')).events.filter(({ title }) => title === 'Field trip');
    expect(trip).toMatchObject({
      starts: { precision: 'day', day: '2027-02-03' },
      ends: { day: '2027-02-04' },
    });
  });

  it('says that repeats are missing on an old API version', async () => {
    const { student } = await atBrightspace({ versions: { lp: ['1.49'], le: ['1.82', '1.9'] } });
    expect(await student.ask('get_schedule')).toContain('only its first date');
  });

  it('asks course by course where the school refuses to answer for several', async () => {
    const { student, report } = await atBrightspace({
      refusesCrossCourse: true,
      courses: { 100: { finalGrade: 88 } },
    });
    expect(report.accounts[0].outcome).toBe('complete');
    expect(await student.ask('get_schedule', { days: 14 })).toContain('Midterm');
    expect(await student.ask('get_grades')).toContain('88');
  });
});

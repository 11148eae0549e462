import { describe, expect, test } from 'vitest';
import { brightspaceFeed } from '../../src/sync/sources/brightspace/feed.ts';
import { canvasFeed } from '../../src/sync/sources/canvas/feed.ts';
import { genericFeed } from '../../src/sync/sources/ics/generic.ts';
import { night } from '../support/small-campus.ts';
import { event, observed, shown } from './ical.ts';

const datesOf = ({ dates = {} }) =>
  Object.fromEntries(Object.entries(dates).map(([kind, when]) => [kind, shown(when)]));

describe('Canvas', () => {
  const entry = (uid, summary, day, anchor = 'assignment_5', context = 'course_12~34') =>
    event(
      `event-${uid}`,
      `SUMMARY:${summary}`,
      `DTSTART;VALUE=DATE;VALUE=DATE:202702${day}`,
      `URL;VALUE=URI:https://canvas.example/calendar?include_contexts=${context}&month=02#${anchor}`,
    );
  const signedIn = { courses: [{ key: '120000000000034', name: 'Physics', code: 'PHY' }] };

  test('an override is its assignment, due at an inferred 23:59', () => {
    const { items, courses } = observed(canvasFeed, [
      entry('assignment-override-9', 'Lab (2) [draft] (Set A) [PHY]', '05'),
    ]);
    expect(items.items).toMatchObject([
      {
        key: 'assignment:5',
        title: 'Lab (2) [draft]',
        course: '120000000000034',
        dates: { due: { precision: 'inferred', day: '2027-02-05', at: night(4) } },
      },
    ]);
    expect(courses.items).toMatchObject([{ key: '120000000000034', code: 'PHY' }]);
  });

  test('a personal all-day event keeps its brackets, and gets no time or course', () => {
    const { items, courses } = observed(canvasFeed, [
      entry('calendar-event-7', 'Trip [maybe]', '05', 'calendar_event_7', 'user_1'),
    ]);
    expect(items.items).toMatchObject([
      { key: 'event:7', title: 'Trip [maybe]', event: { occurrences: [{ starts: { precision: 'day' } }] } },
    ]);
    expect(courses.items).toEqual([]);
  });

  test('checkpoints are separate deadlines, and one that cannot be named is never doubled', () => {
    const both = [
      entry('sub-assignment-8', 'Debate [PHY]', '09'),
      entry('sub-assignment-7', 'Debate [PHY]', '05'),
    ];
    const keys = (events, context) => observed(canvasFeed, events, context).items.items.map(({ key }) => key);
    expect(keys(both, signedIn)).toEqual(['assignment:5:reply_to_entry', 'assignment:5:reply_to_topic']);
    expect(keys(both.slice(1), signedIn)).toEqual([]);
    expect(keys(both.slice(1))).toHaveLength(1);
  });

  test("a feed at Canvas's cap is not called complete", () => {
    const many = Array.from({ length: 1000 }, (_, id) =>
      entry(`assignment-${id}`, 'Work [PHY]', '05', `assignment_${id}`),
    );
    expect(observed(canvasFeed, many).items.state).toBe('partial');
  });
});

describe('Brightspace', () => {
  const SITE = 'https://d2l.example/d2l';
  const COURSE = 'Circuits (MECH-205)';
  const quizLink = (id) => `${SITE}/lms/quizzing/quizzing.d2l?ou=80&qi=${id}`;
  const entry = (id, summary, day, text = `Quizzes:\\nLab - Due soon - ${quizLink(3)}`) =>
    event(
      `6605-${id}@d2l.example`,
      `SUMMARY:${summary}`,
      `LOCATION:${COURSE}`,
      `DTSTART:202702${day}T055959Z`,
      `DESCRIPTION:${text}\\n\\n\\nView event - ${SITE}/le/calendar/80/event/${id}/detailsview?ou=80#${id}`,
    );

  test("a quiz's three events are one item with three kinds of date", () => {
    const { items } = observed(brightspaceFeed, [
      entry(1, 'Lab - Due soon - Available', '03'),
      entry(2, 'Lab - Due soon - Due', '05'),
      entry(3, 'Lab - Due soon - Availability Ends', '07'),
    ]);
    expect(items.items).toMatchObject([
      { key: 'quiz:80:3', kind: 'quiz', title: 'Lab - Due soon', course: '80' },
    ]);
    expect(datesOf(items.items[0])).toEqual({
      opens: '2027-02-03T05:59',
      due: '2027-02-05T05:59',
      closes: '2027-02-07T05:59',
    });
  });

  test("a teacher's link to other work is not taken for the entry's own", () => {
    const text = `Practise first - ${quizLink(99)}\\n\\n\\nSurveys:\\nFeedback`;
    const [item] = observed(brightspaceFeed, [entry(4, 'Feedback - Availability Ends', '05', text)]).items
      .items;
    expect([item.key, datesOf(item)]).toEqual(['event:4', { closes: '2027-02-05T05:59' }]);
  });

  test('what the signed-in calendar knew about an event names its item', () => {
    const memory = new Map([['event:4', 'discussion:80:6']]);
    const [item] = observed(brightspaceFeed, [entry(4, 'Debate - Due', '05', '')], { memory }).items.items;
    expect(item).toMatchObject({ key: 'discussion:80:6', kind: 'discussion' });
  });

  test('an event made by hand finds its course and room in its location', () => {
    const byHand = event(
      '6605-9@d2l.example',
      'SUMMARY:Review',
      `LOCATION:Zoom (${COURSE})`,
      'DTSTART:20270204T100000Z',
    );
    const { items, courses } = observed(brightspaceFeed, [byHand, entry(2, 'Lab - Due', '05')]);
    expect(items.items[0]).toMatchObject({ key: 'event:9', course: '80', event: { location: 'Zoom' } });
    expect(courses.items).toMatchObject([{ key: '80', name: COURSE, code: 'MECH-205' }]);
  });

  test('a feed in another language says that its deadlines were not understood', () => {
    expect(observed(brightspaceFeed, [entry(1, 'Labo - Échéance', '05')]).items.problem.code).toBe(
      'unrecognised',
    );
  });
});

describe('any other feed', () => {
  const HOUR_LONG = 'DURATION:PT1H';
  const read = (...lines) =>
    observed(genericFeed, [event('a', 'DTSTART:20270205T100000Z', ...lines)]).items.items;

  test.each([
    [['SUMMARY:Essay due', HOUR_LONG], 'due'],
    [['SUMMARY:Homework 3'], 'due'],
    [['SUMMARY:Quiz 2 closes'], 'closes'],
    [['SUMMARY:Quiz 2 opens'], 'event'],
    [['SUMMARY:Lecture moved due to snow', HOUR_LONG], 'class'],
    [['SUMMARY:Final exam', HOUR_LONG], 'exam'],
    [['SUMMARY:Office hours for the exam', HOUR_LONG], 'event'],
    [['SUMMARY:Essay due', 'STATUS:CANCELLED'], 'event'],
  ])('%j is read as %s', (lines, expected) => {
    const [item] = read(...lines);
    expect(item.event?.type ?? Object.keys(item.dates)[0]).toBe(expected);
  });

  test('a weekly deadline is one obligation a week', () => {
    const items = read('SUMMARY:Journal due', 'RRULE:FREQ=WEEKLY;COUNT=2');
    expect(items.map(datesOf)).toEqual([{ due: '2027-02-05T10:00' }, { due: '2027-02-12T10:00' }]);
  });

  test('two deadlines of a series on one day stay two', () => {
    expect(read('SUMMARY:Log due', 'RRULE:FREQ=HOURLY;COUNT=2')).toHaveLength(2);
  });

  test('HTML too deep to read gives way to the plain description', () => {
    const [item] = read('SUMMARY:Essay due', 'DESCRIPTION:Plain', `X-ALT-DESC:${'<div>'.repeat(20_000)}Deep`);
    expect(item.body).toBe('Plain');
  });

  test('a to-do is due on its day, with no time made up', () => {
    const todo = [
      'BEGIN:VTODO',
      'UID:t',
      'SUMMARY:Read',
      'DUE;VALUE=DATE:20270205',
      'STATUS:COMPLETED',
      'END:VTODO',
    ];
    expect(observed(genericFeed, [todo]).items.items).toMatchObject([
      {
        kind: 'task',
        dates: { due: { precision: 'day', day: '2027-02-05' } },
        submission: { state: 'submitted' },
      },
    ]);
  });
});

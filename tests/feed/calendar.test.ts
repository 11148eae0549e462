import fc from 'fast-check';
import { DateTime } from 'luxon';
import { describe, expect, test } from 'vitest';
import { parseCalendar } from '../../src/sync/feed/calendar.ts';
import { calendar, event, parse, shown } from './ical.ts';

const startsOf = ({ occurrences }) => occurrences.map(({ starts }) => shown(starts));
const starts = (...lines) => startsOf(parse(calendar(event('a', ...lines))).events[0]);

const observance = (kind, month, from, to) => [
  `BEGIN:${kind}`,
  'DTSTART:16010101T020000',
  `RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=${month}`,
  `TZOFFSETFROM:${from}`,
  `TZOFFSETTO:${to}`,
  `END:${kind}`,
];
const customZone = [
  'BEGIN:VTIMEZONE',
  'TZID:Customized Time Zone',
  ...observance('STANDARD', 10, '+0200', '+0100'),
  ...observance('DAYLIGHT', 3, '+0100', '+0200'),
  'END:VTIMEZONE',
];

describe('times', () => {
  test.each([
    ['DTSTART:20270210T090000Z', '2027-02-10T09:00'],
    ['DTSTART;TZID=Asia/Kolkata:20270210T090000', '2027-02-10T03:30'],
    ['DTSTART;TZID="Europe/Berlin":20270710T090000', '2027-07-10T07:00'],
    ['DTSTART;TZID=/mozilla.org/20050126_1/Europe/Berlin:20270210T090000', '2027-02-10T08:00'],
    ['DTSTART;TZID=America/Indiana/Knox:20270210T090000', '2027-02-10T15:00'],
    ['DTSTART;TZID=Pacific Standard Time:20270710T090000', '2027-07-10T16:00'],
    ['DTSTART:20270210T090000', '2027-02-10T14:00'],
    ['DTSTART;TZID=America/New_York:20270314T023000', '2027-03-14T07:30'],
    ['DTSTART;TZID=America/New_York:20271107T013000', '2027-11-07T05:30'],
    ['DTSTART;VALUE=DATE:20270210', '2027-02-10'],
    ['DTSTART;VALUE=DATE;VALUE=DATE:20270210', '2027-02-10'],
    ['DTSTART:20270210', '2027-02-10'],
  ])('%s is %s', (line, expected) => expect(starts(line)).toEqual([expected]));

  test('a zone that only the feed defines follows its definition', () => {
    const lines = ['DTSTART;TZID=Customized Time Zone:20270322T090000', 'RRULE:FREQ=WEEKLY;COUNT=2'];
    const [weekly] = parse(calendar(customZone, event('a', ...lines))).events;
    expect(startsOf(weekly)).toEqual(['2027-03-22T08:00', '2027-03-29T07:00']);
  });

  test("a floating time is in the calendar's own zone where it names one", () => {
    const { events } = parse(calendar('X-WR-TIMEZONE:Asia/Tokyo', event('a', 'DTSTART:20270210T090000')));
    expect(startsOf(events[0])).toEqual(['2027-02-10T00:00']);
  });

  test.each([
    [['DTSTART;VALUE=DATE:20270210', 'DTEND;VALUE=DATE:20270211'], undefined],
    [['DTSTART;VALUE=DATE:20270210', 'DTEND;VALUE=DATE:20270213'], '2027-02-12'],
    [['DTSTART;VALUE=DATE:20270210', 'DURATION:P2D'], '2027-02-11'],
    [['DTSTART:20270210T090000Z', 'DURATION:PT90M'], '2027-02-10T10:30'],
    [['DTSTART:20270210T090000Z', 'DTEND:20270210T090000Z'], undefined],
  ])('%j ends %s', (lines, expected) => {
    expect(shown(parse(calendar(event('a', ...lines))).events[0].occurrences[0].ends)).toBe(expected);
  });
});

describe('repeats', () => {
  const first = 'DTSTART;TZID=America/New_York:20270302T100000';

  test('a series keeps its time on the wall across a clock change, less its exceptions', () => {
    const [series, cancelled, renamed] = parse(
      calendar(
        event(
          'a',
          'SUMMARY:Lecture',
          'RECURRENCE-ID:20270323T140000Z',
          'DTSTART:20270324T180000Z',
          'LOCATION:Gym',
        ),
        event(
          'a',
          'SUMMARY:Lecture',
          first,
          'RRULE:FREQ=WEEKLY;COUNT=6',
          'EXDATE:20270309T150000Z',
          'LOCATION:Hall',
        ),
        event('a', 'RECURRENCE-ID;TZID=America/New_York:20270330T100000', 'STATUS:CANCELLED'),
        event('a', 'SUMMARY:Midterm', 'RECURRENCE-ID:20270406T140000Z', 'DTSTART:20270406T140000Z'),
      ),
    ).events;
    expect(startsOf(series)).toEqual(['2027-03-02T15:00', '2027-03-16T14:00', '2027-03-24T18:00']);
    expect(series.occurrences.map(({ location }) => location)).toEqual([undefined, undefined, 'Gym']);
    expect([cancelled.summary, cancelled.cancelled, ...startsOf(cancelled)]).toEqual([
      'Lecture',
      true,
      '2027-03-30T14:00',
    ]);
    expect([renamed.summary, ...startsOf(renamed)]).toEqual(['Midterm', '2027-04-06T14:00']);
  });

  test.each([
    [['RRULE:FREQ=DAILY;UNTIL=20270304T150000Z'], ['03-02', '03-03', '03-04']],
    [['RRULE:FREQ=DAILY;UNTIL=20270304T145959Z'], ['03-02', '03-03']],
    [['RRULE:FREQ=DAILY;UNTIL=20270303'], ['03-02', '03-03']],
    [
      ['RRULE:FREQ=DAILY;COUNT=3', 'EXDATE;VALUE=DATE:20270303'],
      ['03-02', '03-04'],
    ],
    [
      ['RRULE:FREQ=DAILY;COUNT=4', 'EXDATE:20270302T100000,20270304T100000'],
      ['03-03', '03-05'],
    ],
    [['RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,TH;COUNT=4;'], ['03-02', '03-04', '03-16', '03-18']],
    [['RRULE:FREQ=MONTHLY;BYDAY=1TU;COUNT=3'], ['03-02', '04-06', '05-04']],
    [
      ['RDATE;TZID=America/New_York:20270310T100000', 'RDATE;VALUE=DATE:20270305'],
      ['03-02', '03-05', '03-10'],
    ],
    [
      ['RRULE:FREQ=DAILY;COUNT=7', 'EXRULE:FREQ=DAILY;BYDAY=SA,SU'],
      ['03-02', '03-03', '03-04', '03-05', '03-08'],
    ],
    [
      ['RRULE:FREQ=DAILY;COUNT=4', 'EXRULE:FREQ=WEEKLY;BYDAY=TH'],
      ['03-02', '03-03', '03-05'],
    ],
    [['RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30'], ['03-02']],
    [['RRULE:FREQ=YEARLY;BYMONTH=2;BYDAY=6MO'], ['03-02']],
  ])('%j falls on %j', (lines, days) => {
    expect(starts(first, ...lines).map((at) => at.slice(5, 10))).toEqual(days);
  });

  test.each(['', ';BYMONTH=2;BYMONTHDAY=29'])('a yearly 29 February%s falls in leap years only', (parts) => {
    expect(starts('DTSTART;VALUE=DATE:20200229', `RRULE:FREQ=YEARLY;COUNT=3${parts}`)).toEqual([
      '2020-02-29',
      '2024-02-29',
      '2028-02-29',
    ]);
  });

  test('a change to "this and all later" repeats moves each of them, on the wall, but not one with its own', () => {
    const local = (name, time) => `${name};TZID=America/New_York:2027${time}00`;
    const { events } = parse(
      calendar(
        event('a', local('DTSTART', '0226T1000'), 'RRULE:FREQ=WEEKLY;COUNT=5'),
        event('a', local('RECURRENCE-ID;RANGE=THISANDFUTURE', '0305T1000'), local('DTSTART', '0308T0900')),
        event('a', local('RECURRENCE-ID', '0319T1000'), local('DTSTART', '0319T1200')),
      ),
    );
    expect(events.map(startsOf)).toEqual([
      ['2027-02-26T15:00', '2027-03-08T14:00', '2027-03-15T13:00', '2027-03-19T16:00', '2027-03-29T13:00'],
    ]);
  });

  test('a series with no end runs to the end of next year, and is the same a day later', () => {
    const bytes = Buffer.from(calendar(event('a', first, 'RRULE:FREQ=WEEKLY')));
    const at = (day) => parseCalendar(bytes, { zone: 'UTC', now: Date.parse(day) }).events[0];
    expect(startsOf(at('2027-03-01')).at(-1)).toBe('2028-12-26T15:00');
    expect(at('2027-03-09')).toEqual(at('2027-03-01'));
  });

  test('weekly repeats agree with calendar arithmetic in any zone', () => {
    const zones = fc.constantFrom(
      'Europe/London',
      'America/Santiago',
      'Australia/Lord_Howe',
      'Asia/Kathmandu',
    );
    const property = fc.property(zones, fc.nat(364), fc.integer({ min: 6, max: 22 }), (zone, days, hour) => {
      const start = DateTime.fromObject({ year: 2027, hour }, { zone }).plus({ days });
      const line = `DTSTART;TZID=${zone}:${start.toFormat("yyyyMMdd'T'HHmmss")}`;
      const weeks = Array.from({ length: 30 }, (_, weeks) => shown({ at: start.plus({ weeks }).toMillis() }));
      expect(starts(line, 'RRULE:FREQ=WEEKLY;COUNT=30')).toEqual(weeks);
    });
    fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe('identity', () => {
  test('the later revision of an entry wins', () => {
    const revision = (sequence, day) => event('a', `SEQUENCE:${sequence}`, `DTSTART;VALUE=DATE:202702${day}`);
    expect(parse(calendar(revision(2, 12), revision(1, 10))).events.map(startsOf)).toEqual([['2027-02-12']]);
  });

  test('entries that share a UID or have none are all kept apart', () => {
    const entries = ['a', 'a', '', ''].map((uid, day) => event(uid, `DTSTART;VALUE=DATE:2027021${day}`));
    expect(new Set(parse(calendar(...entries)).events.map(({ uid }) => uid)).size).toBe(4);
  });
});

describe('bad input', () => {
  const good = event('good', 'SUMMARY:Café\\, late', 'DTSTART:20270210T090000Z');

  test.each([
    [['DTSTART:20270210T090000Z', 'RRULE:FREQ=SECONDLY'], 'repeats by the second or minute'],
    [['DTSTART:19700210T090000Z', 'RRULE:FREQ=HOURLY'], 'repeats more than 10,000 times'],
    [['DTSTART:20270210T090000Z', 'RRULE:FREQ=DAILY;INTERVAL=999999999'], 'repeats at an absurd interval'],
    [['DTSTART:20270230T090000Z'], 'has a date that is not valid'],
    [['DTSTART;TZID=BST:20270210T090000'], 'has a time zone that is neither known nor defined'],
    [['SUMMARY:When?'], 'has no start'],
    [['DTSTART:20270210T090000Z', 'a stray line'], 'is not valid iCalendar'],
  ])('an entry with %j spoils only itself', (lines, why) => {
    const { events, problem } = parse(calendar(good, event('bad', ...lines)));
    expect(events.map(({ uid }) => uid)).toEqual(['good']);
    expect(problem).toEqual({
      code: 'incomplete',
      cause: `1 of 2 entries in the calendar could not be read: entry 2 ${why}.`,
    });
  });

  test('a web page and a feed cut short are refused, never read as empty', () => {
    expect(() => parse('<html>Invalid authentication</html>')).toThrow('not an iCalendar');
    expect(() => parse(calendar(good).replace('END:VCALENDAR', ''))).toThrow('cut short');
  });

  test.each([
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['Unix line ends', (text) => text.replaceAll('\r\n', '\n')],
    ['old Mac line ends', (text) => text.replaceAll('\r\n', '\r')],
    ['blank lines', (text) => text.replaceAll('\r\n', '\r\n  \r\n')],
    ['padded lines', (text) => text.replace('Caf', 'Ca\r\n\tf').replaceAll('\r\n', ' \r\n')],
    [
      'a fold inside a character',
      (text) => Buffer.from(Buffer.from(text).toString('latin1').replace('\xc3', '\xc3\r\n '), 'latin1'),
    ],
  ])('%s changes nothing', (_, save) => {
    expect(parse(save(calendar(good)))).toEqual(parse(calendar(good)));
    expect(parse(save(calendar(good))).events[0].summary).toBe('Café, late');
  });

  test('signed links and script addresses are not passed on', () => {
    const lines = ['DESCRIPTION:See https://x.example/f?id=1&token=hush', 'URL:javascript:alert(1)'];
    const [read] = parse(calendar(event('a', 'DTSTART:20270210', ...lines))).events;
    expect([read.description, read.url]).toEqual(['See https://x.example/f?id=1', undefined]);
  });
});

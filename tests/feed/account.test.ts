import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startBrightspace } from '../../src/demo/brightspace/index.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startFeed } from '../../src/demo/ics/index.ts';
import { html } from '../../src/demo/loopback.ts';
import { startMoodle } from '../../src/demo/moodle/index.ts';
import { DAY } from '../../src/model/when.ts';
import { feedAddress } from '../../src/sync/feed/address.ts';
import { night, smallCampus } from '../support/small-campus.ts';
import { enrolled, lineWith, newStudent } from '../support/student.ts';
import { calendar, event, ZONE } from './ical.ts';

const settings = { timeZone: ZONE };
const accountsOf = async (student) =>
  (await student.workspace(({ db }) => db.selectFrom('accounts').select('name').execute())).length;

async function subscribed(start = startFeed) {
  const school = await start(smallCampus());
  const feed = { ...school, source: 'ics', url: school.feedUrl ?? school.url };
  return { ...(await enrolled(feed, { settings })), school };
}

test.each([
  ['any school', startFeed],
  ['Canvas', startCanvas],
  ['Brightspace', startBrightspace],
  ['Moodle', startMoodle],
])(
  'a feed from %s is an account with deadlines and a schedule, and its link stays secret',
  async (_, start) => {
    const { school, student, report, wait } = await subscribed(start);
    expect(report.outcome).toBe('complete');
    const deadlines = await student.ask('list_deadlines');
    expect(lineWith(deadlines, 'Problem set 4')).toMatch(/Fri 5 Feb.* 23:59/);
    expect(deadlines.match(/Heat quiz/g)).toHaveLength(1);
    expect(deadlines).not.toMatch(/OVERDUE|^- .*Midterm/m);
    expect(await student.ask('get_schedule', { days: 14 })).toContain('Midterm');
    expect(await student.ask('get_grades')).toContain('not-offered');

    // Canvas shows the quiz's instructions once it opens.
    wait(2 * DAY);
    await student.sync();
    wait(40 * DAY);
    expect(await student.changesIn(await student.sync())).toEqual([]);
    const stored =
      readFileSync(join(student.home, 'coursepack.db'), 'latin1') + (await student.ask('get_status'));
    for (const secret of school.secrets()) expect(stored).not.toContain(secret);
  },
);

test('a moved deadline is reported, and a weekly class keeps its hour after the clocks change', async () => {
  const { student, campus } = await subscribed();
  campus.courses[1].work[1].dueAt = night(7);
  expect(await student.changesIn(await student.sync())).toMatchObject([
    { type: 'changed', title: 'HIS1100 Essay on 1848 due' },
  ]);
  for (const day of ['2027-03-09', '2027-03-16']) {
    expect(lineWith(await student.ask('get_schedule', { from: day, to: day }), 'PHY2010 lecture')).toContain(
      '10:00',
    );
  }
});

// The shared contract asks for grades, news and submissions. These are its promises that a feed can keep.
test.each([
  ['a server error', () => ({ status: 503 })],
  ['a rate limit', () => ({ status: 429, headers: { 'retry-after': '0' } })],
  ["a proxy's page", () => html('<h1>Welcome to the campus network</h1>')],
  ['a cut connection', async (request, answer) => ({ ...(await answer(request)), cut: true })],
])('%s is a gap that loses nothing, and no change once it has passed', async (_, fault) => {
  const { school, student } = await subscribed();
  school.server.intercept = fault;
  expect((await student.sync()).outcome).toBe('failed');
  expect(await student.ask('list_deadlines')).toMatch(/Gap \[[^]*Problem set 4/);
  school.server.intercept = undefined;
  expect((await student.sync()).outcome).toBe('complete');
  expect((await student.data('list_changes', { since: 'm0' })).changes).toEqual([]);
});

test('a removed deadline is gone once and can come back, and an empty feed is doubted at first', async () => {
  const { student, campus } = await subscribed();
  const changes = async () => (await student.changesIn(await student.sync())).map(({ type }) => type);
  const [physics] = campus.courses;
  const all = physics.work;
  physics.work = all.filter(({ title }) => title !== 'Problem set 4');
  expect([await changes(), await changes()]).toEqual([['gone'], []]);
  physics.work = all;
  expect(await changes()).toEqual(['back']);
  campus.courses = [];
  expect(await changes()).toEqual([]);
  expect(await student.ask('list_deadlines')).toMatch(/suddenly-empty[^]*Problem set 4/);
});

test('a link that was reset needs a login, and the new link carries on the same account', async () => {
  const { school, student } = await subscribed();
  school.resetLink();
  expect((await student.sync()).outcome).toBe('sign-in-needed');
  expect(await student.ask('list_deadlines')).toMatch(/coursepack login ics[^]*Problem set 4/);
  const { code, stdout } = await student.run('login', '--feed', school.url);
  expect([code, stdout]).toEqual([0, expect.stringContaining('0 changes')]);
});

test('the same feed added twice is one account, and so is a school with its own feed', async () => {
  const { school, student } = await subscribed();
  expect((await student.run('add', 'ics', ` "${school.url}" `)).code).toBe(0);
  const canvas = await startCanvas(smallCampus());
  onTestFinished(() => canvas.close());
  await student.add(canvas);
  expect((await student.run('add', 'ics', canvas.feedUrl)).stderr).toContain('login canvas --feed');
  expect(await accountsOf(student)).toBe(2);
});

test('a file is read again at each sync, and nothing is lost when it goes missing', async () => {
  const student = await newStudent({ settings });
  const path = join(student.home, 'my term.ics');
  const save = (day, encoding) =>
    writeFileSync(
      path,
      `\ufeff${calendar(event('a', 'SUMMARY:Résumé due', `DTSTART;VALUE=DATE:202702${day}`))}`,
      encoding,
    );
  save('05', 'utf8');
  expect((await student.run('add', 'ics', path)).code).toBe(0);
  await student.sync();
  save('08', 'utf16le');
  await student.sync();
  rmSync(path);
  expect((await student.sync()).outcome).toBe('failed');
  const row = lineWith(await student.ask('list_deadlines'), 'Résumé');
  expect(row).toContain('Mon 8 Feb');
  expect(row).not.toMatch(/\d:\d\d/);
});

test('an address is understood as people paste it', () => {
  expect(feedAddress('<webcal://school.example/f.ics?a=1&amp;b=2>').href).toBe(
    'https://school.example/f.ics?a=1&b=2',
  );
  expect(feedAddress('school.example/feed.ics').href).toBe('https://school.example/feed.ics');
  for (const path of ['term.ics', './term', 'Downloads/term.ics', 'C:\\term.ics']) {
    expect(() => feedAddress(path)).toThrow('There is no file');
  }
});

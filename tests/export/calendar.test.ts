import ICAL from 'ical.js';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calendarText } from '../../src/cli/export/icalendar.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { startVtop } from '../../src/demo/vtop/index.ts';
import { DAY, HOUR, onDay } from '../../src/model/when.ts';
import { night, smallCampus, textFile } from '../support/small-campus.ts';
import { enrolled } from '../support/student.ts';

const eventsIn = (text) =>
  new ICAL.Component(ICAL.parse(text)).getAllSubcomponents('vevent').map((each) => new ICAL.Event(each));

async function begin() {
  const began = await enrolled(startCanvas(smallCampus()));
  const path = join(began.student.home, 'out', 'my courses.ics');
  const events = () => eventsIn(readFileSync(path, 'utf8'));
  return {
    ...began,
    path,
    events,
    named: (title) => events().find(({ summary }) => summary.includes(title)),
  };
}

test('one file holds the deadlines, classes and exams of all schools, each under its own UID', async () => {
  const { student, path, events, named } = await begin();
  const vtop = await startVtop(smallCampus());
  await student.add(vtop);
  await student.sync().finally(() => vtop.close());
  expect((await student.run('export', 'calendar', path)).stdout).toMatch(/^Complete.*\nWrote \d+ entries/);
  expect(named('Problem set 4').summary).toMatch(/^Due: PHY2010 .*Problem set 4$/);
  expect(named('Problem set 1').summary).toMatch(/^Done: /);
  expect(named('Midterm')).toMatchObject({ location: 'Gym', duration: { hours: 1, minutes: 30 } });
  expect(events().filter(({ summary }) => summary.includes('Essay on 1848'))).toHaveLength(2);
  expect(events().filter(({ location }) => location?.includes('Hall A')).length).toBeGreaterThan(10);
  expect(new Set(events().map(({ uid }) => uid)).size).toBe(events().length);
});

test('a refreshed export follows a moved deadline and exam under the same UIDs, until it is switched off', async () => {
  const { student, campus, wait, path, named } = await begin();
  await student.run('export', 'calendar', path, '--refresh');
  const [text, set, exam] = [readFileSync(path, 'utf8'), named('Problem set 4'), named('Midterm')];
  wait(HOUR);
  await student.run('sync');
  expect(readFileSync(path, 'utf8')).toBe(text);

  campus.courses[0].work[3].dueAt = night(2);
  campus.courses[0].exams[0].startsAt += DAY;
  await student.run('schedule', 'run');
  expect(named('Problem set 4').startDate.toUnixTime() * 1000).toBe(night(2));
  expect(named('Problem set 4')).toMatchObject({ uid: set.uid, sequence: set.sequence + 1 });
  expect(named('Midterm')).toMatchObject({ uid: exam.uid, sequence: exam.sequence + 1 });

  await student.run('export', 'calendar', path, '--no-refresh');
  campus.courses[0].work[3].dueAt = night(3);
  await student.run('sync');
  expect(named('Problem set 4').startDate.toUnixTime() * 1000).toBe(night(2));
});

test('another file is never overwritten, and a refresh that fails fails no sync', async () => {
  const { student, path } = await begin();
  await student.run('export', 'calendar', path, '--refresh');
  writeFileSync(path, 'My own calendar');
  expect(await student.run('export', 'calendar', path)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('left alone'),
  });
  expect(await student.run('sync')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('not refreshed'),
  });
  expect(readFileSync(path, 'utf8')).toBe('My own calendar');
  expect((await student.run('export', 'calendar', join(path, 'inside.ics'))).stderr).toContain(
    'could not be written',
  );
  rmSync(path);
  expect(await student.run('export', 'calendar', path)).toMatchObject({ code: 0 });
});

test("a date gets no time, and a school's words stay text in lines of legal length", () => {
  const summary = `a;b,c\\n\r\nEND:VEVENT ${'長い題名'.repeat(30)}`;
  const entry = { uid: 'u', version: 1, versionAt: 0, notes: [], category: 'exam', summary };
  const text = calendarText([{ ...entry, starts: onDay('2027-02-27'), ends: onDay('2027-02-28') }]);
  expect(eventsIn(text)).toMatchObject([{ summary: summary.replace('\r\n', ' ') }]);
  expect(text).toContain('DTSTART;VALUE=DATE:20270227\r\nDTEND;VALUE=DATE:20270301\r\n');
  expect(text.split('\r\n').filter((line) => Buffer.byteLength(line) > 75)).toEqual([]);
});

test('the folder of files can be refreshed after every sync too', async () => {
  const { student, campus } = await begin();
  const folder = join(student.home, 'Courses');
  await student.run('export', 'files', folder, '--refresh');
  campus.courses[0].modules[0].files.push(textFile(153, 'new-notes.txt', 'Fresh.'));
  await student.run('sync');
  expect(readdirSync(folder, { recursive: true }).join()).toContain('new-notes.txt');
});

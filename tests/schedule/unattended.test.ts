import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runUnattended } from '../../src/cli/unattended/run.ts';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { DAY, HOUR } from '../../src/model/when.ts';
import { night, NOW, post, smallCampus, work } from '../support/small-campus.ts';
import { enrolled } from '../support/student.ts';
import { hasShell, standIns } from './stand-ins.ts';

const OUTAGE = () => ({ status: 503, body: 'Down' });
const OFFLINE = () => ({ body: 'Nothing arrives', cut: true });
const isFeed = ({ url }) => url.pathname.startsWith('/feeds/');

async function begin(notifications = {}) {
  const system = standIns();
  const mailbox = join(system.home, 'mailbox');
  const settings = {
    notifications: { desktop: true, command: `/bin/cat >> '${mailbox}'`, ...notifications },
  };
  const began = await enrolled(startCanvas(smallCampus()), { settings });
  const { student, school, wait } = began;
  const [physics, history] = school.campus.courses;
  return {
    ...began,
    system,
    physics,
    history,
    workNamed: (title) => physics.work.find((each) => each.title === title),
    /** One turn of the timer, after this long. */
    async turn(after = HOUR, everyMinutes = 60) {
      wait(after);
      school.server.requests.length = 0;
      return runUnattended({ home: student.home, now: student.now, everyMinutes });
    },
    /** What the command has been given since the last look. */
    mail() {
      const text = existsSync(mailbox) ? readFileSync(mailbox, 'utf8') : '';
      rmSync(mailbox, { force: true });
      return text;
    },
  };
}

describe.runIf(hasShell)('unattended runs', () => {
  test('a fortnight of edits, outages, sleep, expiry and a clock change tells each change once, and nothing else', async () => {
    const { student, school, system, physics, history, workNamed, turn, wait, mail } = await begin();
    const announce = (id, title) =>
      history.announcements.push(post(id, title, '<p>Hello.</p>', { postedAt: student.now }));
    const { server } = school;
    // By the hour at which each happens.
    const events = {
      8: () => (workNamed('Problem set 4').dueAt = night(3)),
      20: () => history.work.push(work(214, 'Map exercise', 201, { dueAt: night(11) })),
      28: () => (server.intercept = OUTAGE),
      32: () => (workNamed('Problem set 2').grade.released = true),
      48: () => (server.intercept = undefined),
      64: () => (server.intercept = OFFLINE),
      68: () => announce(222, 'Trip cancelled'),
      76: () => (server.intercept = undefined),
      100: () => {
        // Asleep for two days.
        announce(223, 'While you slept');
        wait(2 * DAY);
      },
      160: () => school.expireSignIn(),
      168: () => (history.work[1].dueAt = night(12)),
      176: () => announce(224, 'While signed out'),
      256: () => student.add(school),
      272: () => (student.now -= 9 * HOUR),
      276: () => (physics.exams[0].title = 'Midterm exam'),
      300: () => (workNamed('Problem set 4').html = '<p>Use the ideal gas law.</p>'),
    };
    while (school.campus.now < NOW + 14 * DAY) {
      await events[(school.campus.now - NOW) / HOUR]?.();
      await turn(4 * HOUR, 240);
    }

    const reports = mail();
    const told = [...reports.matchAll(/^- \w+ “(.+?)” \[i\d+\]: (\w+)/gm)].map(
      ([, title, what]) => `${title}: ${what}`,
    );
    expect(told).toEqual([
      'Problem set 4: due',
      'Map exercise: new',
      'Problem set 2: posted',
      'Trip cancelled: new',
      'While you slept: new',
      'Essay on 1848: due',
      'While signed out: new',
      'Midterm exam: renamed',
      'Problem set 4: text',
    ]);
    const reminded = [...reports.matchAll(/^- due .*? “(.+?)”/gm)].map(([, title]) => title);
    expect(reminded).toEqual(['Problem set 4', 'Heat quiz', 'Map exercise', 'Essay on 1848']);
    expect(reports.match(/^Sign in to canvas/gm)).toHaveLength(2);
    const shown = system.notifications();
    expect(shown).toHaveLength(told.length + reminded.length + 2);
    expect(reports).toContain('13.25/20');
    expect(shown.join()).not.toMatch(/13\.25|%|\d\/\d/);
    expect(await student.ask('list_deadlines')).toMatch(/^Complete/);
  });

  test('a signed-out account backs off while its feed is read every turn, and a login ends that', async () => {
    const { student, school, turn } = await begin();
    school.expireSignIn();
    const tried = [];
    for (let hour = 1; hour <= 16; hour++) {
      await turn();
      expect(school.server.requests.filter(isFeed)).toHaveLength(1);
      if (!school.server.requests.every(isFeed)) tried.push(hour);
    }
    expect(tried).toEqual([1, 2, 4, 8, 16]);
    expect(await turn()).toBe('canvas: signed-out, backing off.');
    await student.add(school);
    expect(await turn()).toBe('canvas: complete.');
  });

  test('being offline is quiet, is retried within the turn, and earns no back-off', async () => {
    const { school, system, turn, mail } = await begin();
    school.server.intercept = OFFLINE;
    for (let hour = 0; hour < 3; hour++) expect(await turn()).toBe('canvas: unreachable.');
    const perAttempt = school.server.requests.length / 3;
    school.server.intercept = OUTAGE;
    expect(await turn()).toBe('canvas: school-error.');
    let seen = 0;
    school.server.intercept = (request, answer) => (seen++ < perAttempt ? OFFLINE() : answer(request));
    expect(await turn()).toBe('canvas: complete.');
    expect([system.notifications(), mail()]).toEqual([[], '']);
  });

  test('slow resources are read every sixth hour', async () => {
    const { school, turn } = await begin();
    const read = [];
    for (let hour = 1; hour <= 12; hour++) {
      await turn();
      if (school.server.requests.some(({ url }) => url.pathname.endsWith('/modules'))) read.push(hour);
    }
    expect(read).toEqual([6, 12]);
  });

  test('a failed notification fails no sync and is sent later, without repeating the one that worked', async () => {
    const { system, workNamed, turn, mail } = await begin();
    workNamed('Problem set 4').dueAt = night(3);
    system.break();
    expect(await turn()).toMatch(/^canvas: complete\. Notifying by desktop failed/);
    expect(mail()).toContain('EARLIER');
    system.mend();
    await turn();
    expect(system.notifications()).toEqual([expect.stringMatching(/Problem set 4.*EARLIER/)]);
    expect(mail()).toBe('');
  });

  test('nothing is notified that came before notifications were on, or that a manual sync has shown', async () => {
    const { student, system, workNamed, turn } = await begin({ desktop: false });
    workNamed('Problem set 4').dueAt = night(3);
    await turn();
    student.configure({ notifications: { desktop: true } });
    await turn();
    workNamed('Problem set 4').dueAt = night(5);
    expect((await student.run('sync')).stdout).toContain('(later)');
    await turn();
    expect(system.notifications()).toEqual([]);
  });

  test('submitted work earns no reminder, and a deadline that moves earns a new one', async () => {
    const { student, system, workNamed, turn } = await begin({ remindHours: 7 * 24 });
    const reminders = () => system.notifications().filter((text) => text.includes('coming up'));
    workNamed('Problem set 4').submittedAt = student.now;
    await turn();
    expect(reminders()).toEqual([
      expect.stringMatching(/^1 deadline coming up\nPHY2010 “Heat quiz”: due Sun 7 Feb 23:59/),
    ]);
    await turn();
    expect(reminders()).toEqual([]);
    workNamed('Heat quiz').dueAt = night(5);
    await turn();
    expect(reminders()).toEqual([expect.stringContaining('Sat 6 Feb')]);
  });

  test('broken settings are in the log, since nobody is there to see the error', async () => {
    const { student, turn } = await begin();
    student.configure({ notifications: { desktop: 'yes' } });
    await expect(turn()).rejects.toThrow('Mend these settings');
    expect(readFileSync(join(student.home, 'schedule.log'), 'utf8')).toMatch(
      /Failed: .*notifications\.desktop/,
    );
  });
});

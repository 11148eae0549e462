import { expect, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { DAY, HOUR } from '../../src/model/when.ts';
import { night, NOW, post, smallCampus, work } from '../support/small-campus.ts';
import { enrolled, lineWith, refOf } from '../support/student.ts';

function studentWith(edit = () => undefined) {
  const campus = smallCampus();
  edit(...campus.courses);
  return enrolled(startCanvas(campus));
}

test('a first briefing has classes, late work, shares of the grade, exams and recent posts', async () => {
  const { student } = await studentWith((_, history) =>
    history.work.push(work(214, 'Exam 1', 201, { dueAt: night(12) })),
  );
  const answer = await student.ask('get_briefing');
  expect(answer).toMatch(/## Tomorrow, Tue 2 Feb\n- 10:00–10:50 · PHY2010/);
  expect(lineWith(answer, 'Problem set 3')).toContain('OVERDUE · closes Sat 6 Feb');
  // One of four equal problem sets, in a group worth 40%.
  expect(lineWith(answer, 'Problem set 4')).toContain('10% of grade');
  expect(answer).toMatch(/## Exams ahead\n- Wed 10 Feb 14:00–15:30.*Gym\n- due Sat 13 Feb.*Exam 1/);
  expect(answer).toContain('> Bring goggles to every lab.');
  expect((await student.run('today')).stdout).toContain('Problem set 4');
});

test('finished and closed work does not nag, and is counted', async () => {
  const { student } = await studentWith((physics) => {
    physics.work[2].closesAt = night(-1);
    physics.work[3].submittedAt = NOW - HOUR;
  });
  const answer = await student.ask('get_briefing');
  expect(answer).not.toMatch(/Problem set [34]/);
  expect(answer).toContain('Left out: 1 due but finished, 1 past due and closed or old (list_coursework).');
});

test('moved dates and new posts are told once, even a post that is dated earlier', async () => {
  const { student, campus, wait } = await studentWith();
  const [physics] = campus.courses;
  physics.work[3].dueAt = night(2);
  physics.announcements.push(
    post(122, 'Fresh', '<p>News.</p>', { postedAt: NOW }),
    post(123, 'Backdated', '<p>Older news.</p>', { postedAt: NOW - 6 * DAY }),
  );
  wait(HOUR);
  await student.sync();
  const answer = await student.ask('get_briefing');
  expect(answer).toContain('Fri 5 Feb 23:59 → Wed 3 Feb 23:59 (EARLIER)');
  expect(answer.match(/Fresh|Backdated/g)).toEqual(['Backdated', 'Fresh']);
});

test('a crowded week says how much it left out, and where the rest is', async () => {
  const { student } = await studentWith((physics) => {
    for (let n = 0; n < 20; n++) physics.work.push(work(500 + n, `Drill ${n}`, 101, { dueAt: night(1) }));
  });
  expect(await student.ask('get_briefing')).toContain('- and 7 more: list_deadlines');
});

test('an empty briefing over old data says that it cannot tell', async () => {
  const { student, wait } = await studentWith();
  wait(30 * DAY);
  expect(await student.ask('get_briefing')).toMatch(/Gap \[stale\].*Cannot tell/s);
});

test.each([
  ['done', 'ticked off'],
  ['hide', 'hidden'],
])('%s silences work through later syncs, until it is undone', async (command, word) => {
  const { student, campus, wait } = await studentWith();
  const ref = refOf(await student.ask('get_briefing'), 'Problem set 3');
  expect((await student.run(command, `[${ref}]`)).stdout).toContain(`“Problem set 3” [${ref}] is ${word}`);

  campus.courses[0].work[2].html = '<p>Edited.</p>';
  wait(HOUR);
  await student.sync();
  expect(await student.ask('get_briefing')).not.toContain('OVERDUE');
  expect(lineWith(await student.ask('list_coursework'), 'Problem set 3')).toContain(word);

  await student.run(command, ref, '--undo');
  expect(await student.ask('get_briefing')).toContain('OVERDUE');
});

test('a wrong ref among several ticks nothing, and a post cannot be done', async () => {
  const { student } = await studentWith();
  const answer = await student.ask('get_briefing');
  const wrong = await student.run('done', refOf(answer, 'Problem set 3'), 'i99999');
  expect(wrong).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('There is no item') });
  expect((await student.run('done', refOf(answer, 'Lab safety'))).stderr).toContain('coursepack hide');
  expect(await student.ask('get_briefing')).toBe(answer);
});

import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { namesExam } from '../../src/model/exam.ts';
import { DAY, HOUR } from '../../src/model/when.ts';
import { findMentions } from '../../src/sync/mentions/find.ts';
import { night, NOW, post, smallCampus, textFile } from '../support/small-campus.ts';
import { enrolled, lineWith, refOf } from '../support/student.ts';

const finder = vi.hoisted(() => ({ version: 1 }));
vi.mock('../../src/sync/mentions/find.ts', { spy: true });
vi.mock('../../src/sync/mentions/version.ts', () => ({
  get FINDER_VERSION() {
    return finder.version;
  },
}));

function studentWith(edit) {
  const campus = smallCampus();
  edit(...campus.courses);
  return enrolled(startCanvas(campus));
}

const says = (id, text, postedAt = NOW - HOUR) => post(id, `Note ${id}`, `<p>${text}</p>`, { postedAt });

test('an exam that only an announcement gives is shown apart, with its words, until the post is hidden', async () => {
  const { student } = await studentWith((_, history) =>
    history.announcements.push(says(222, 'The midterm is on Friday at 2pm.')),
  );
  for (const tool of ['list_deadlines', 'get_briefing', 'get_schedule']) {
    expect(await student.ask(tool)).toMatch(
      /## Unconfirmed.*\n- Fri 5 Feb 14:00 · HIS1100 “midterm” · in announcement “Note 222” \[i\d+\]\n {2}> The midterm is on Friday at 2pm\./,
    );
  }
  expect(await student.ask('list_deadlines', { course: 'physics' })).not.toContain('Unconfirmed');
  expect(await student.ask('list_deadlines', { days: 3 })).not.toContain('Unconfirmed');

  await student.run('hide', refOf(await student.ask('list_deadlines'), 'Note 222'));
  expect(await student.ask('list_deadlines')).not.toContain('Unconfirmed');
});

test('a date that repeats listed work, submitted work or an exam is dropped', async () => {
  const { student } = await studentWith((physics) => {
    physics.work[3].submittedAt = NOW - DAY;
    physics.announcements.push(
      says(122, 'Problem set 4 is due on February 5. The midterm is on February 10.'),
    );
  });
  expect(await student.ask('list_deadlines')).not.toContain('Unconfirmed');
});

test('a contradiction shows near either date, and ends when the school moves the work or the student finishes it', async () => {
  const { student, campus, wait } = await studentWith((physics) =>
    physics.announcements.push(says(122, 'Problem set 4 is now due on February 19.')),
  );
  const conflict = /Fri 19 Feb.*CONFLICT: “Problem set 4” \[i\d+\] is listed for Fri 5 Feb 23:59/;
  const answer = await student.ask('list_deadlines', { days: 7 });
  expect(answer).toMatch(conflict);
  expect(await student.ask('list_deadlines', { from: '2027-02-19', days: 0 })).toMatch(conflict);

  await student.run('done', refOf(answer, 'Problem set 4'));
  expect(await student.ask('list_deadlines')).not.toContain('CONFLICT');
  await student.run('done', '--undo', refOf(answer, 'Problem set 4'));

  campus.courses[0].work[3].dueAt = night(18);
  wait(HOUR);
  await student.sync({ depth: 'quick' });
  expect(await student.ask('list_deadlines', { days: 30 })).not.toContain('Unconfirmed');
});

test('a later post marks the date that it revises, and settles a conflict by naming the listed date', async () => {
  const { student } = await studentWith((physics, history) => {
    history.announcements.push(
      says(222, 'The midterm is on February 8.', NOW - 5 * DAY),
      says(223, 'The midterm has moved to February 11.'),
    );
    physics.announcements.push(
      says(122, 'Problem set 4 is due on February 12.', NOW - 5 * DAY),
      says(123, 'Problem set 4 is now due on February 5.'),
    );
  });
  const answer = await student.ask('list_deadlines');
  expect(lineWith(answer, 'Note 222')).toContain(
    `a later post [${refOf(answer, 'Note 223')}] says Thu 11 Feb`,
  );
  expect(answer).not.toContain('CONFLICT');
});

test('files are read for dates only where they are a syllabus or a schedule', async () => {
  const { student } = await studentWith((_, history) =>
    history.modules[0].files.push(
      textFile(252, 'Course_Schedule.txt', 'Quiz 3 is on 02/03.'),
      textFile(253, 'Lecture 4.txt', 'Quiz 4 is on February 9.'),
    ),
  );
  const answer = await student.ask('list_deadlines');
  expect(lineWith(answer, 'Course_Schedule')).toMatch(/Wed 3 Feb .* or Tue 2 Mar .*ambiguous.*“Quiz 3”/);
  expect(answer).not.toContain('Quiz 4');
});

test('only new or edited text is read, and all of it again when the finder improves', async () => {
  const { student, campus, wait } = await studentWith((_, history) =>
    history.announcements.push(says(222, 'The midterm is on February 8.')),
  );
  async function titlesRead() {
    vi.mocked(findMentions).mockClear();
    wait(HOUR);
    await student.sync();
    return vi.mocked(findMentions).mock.calls.map(([, { title }]) => title);
  }
  await student.workspace(({ db }) =>
    sql`create trigger untouched before insert on mention_weighings begin select raise(abort, 'written'); end`.execute(
      db,
    ),
  );
  expect(await titlesRead()).toEqual([]);
  await student.workspace(({ db }) => sql`drop trigger untouched`.execute(db));

  campus.courses[1].announcements[1].html = '<p>The midterm is on February 9.</p>';
  expect(await titlesRead()).toEqual(['Note 222']);
  const answer = await student.ask('list_deadlines');
  expect(lineWith(answer, 'Note 222')).toContain('Tue 9 Feb');
  expect(answer).not.toContain('February 8');

  finder.version++;
  expect(await titlesRead()).toEqual(expect.arrayContaining(['Note 222', 'Lab safety', 'Reading guide']));

  campus.courses[1].announcements.pop();
  await titlesRead();
  expect(await student.ask('list_deadlines')).not.toContain('Unconfirmed');
});

test('a title names an exam only where it is the exam itself', () => {
  const exams = [
    'Midterm',
    'Final exam (online)',
    'PHYS 2210 Exam 2: Chapters 4-6',
    'CAT-2',
    'Take-home exam',
  ];
  const others = [
    'Midterm review',
    'Review for Exam 2',
    'Practice midterm',
    'Midterm survey',
    'Final project',
    'Quiz 2',
  ];
  expect([...exams, ...others].filter((title) => namesExam(title))).toEqual(exams);
});

test('a date in a new announcement shows before any file is downloaded', async () => {
  const { student, school, campus, wait } = await studentWith(() => undefined);
  wait(HOUR);
  campus.courses[1].announcements.push(says(222, 'The midterm is on Friday at 2pm.', student.now));
  let duringDownloads;
  school.storage.intercept = async (request, answer) => {
    duringDownloads ??= await student.ask('list_deadlines');
    return answer(request);
  };
  await student.sync({ depth: 'deep' });
  expect(duringDownloads).toContain('The midterm is on Friday');
});

test('announcements that could not be read are a gap in the deadlines', async () => {
  const { student, school } = await studentWith(() => undefined);
  school.server.intercept = (request, answer) =>
    request.url.pathname.endsWith('/announcements') ? { status: 500 } : answer(request);
  await student.sync();
  expect(await student.ask('list_deadlines')).toContain('Gap [school-error] canvas, announcements');
});

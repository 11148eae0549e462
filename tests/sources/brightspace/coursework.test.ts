import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PRIVATE_COMMENT } from '../../../src/demo/brightspace/gradebook.ts';
import { QUIZ_PASSWORD } from '../../../src/demo/brightspace/work.ts';
import { DAY } from '../../../src/model/when.ts';
import { night, NOW, textFile, work } from '../../support/small-campus.ts';
import { lineWith } from '../../support/student.ts';
import { atBrightspace } from './school.ts';

const grade = (score) => ({ score, released: true, gradedAt: NOW });

describe('assignments', () => {
  it.each([undefined, 'group'])(
    'come with links, rubric, receipt and feedback files (hand-in: %s)',
    async (handIn) => {
      const own = {
        handIn,
        rubric: { visibility: 'always', apart: handIn === 'group' },
        links: [{ name: 'Steam <tables>', url: 'https://example.org/steam?a=1&b=2' }],
        submittedFile: textFile(153, 'mine.txt', 'My adiabatic answer.'),
        feedbackFile: textFile(154, 'marked.txt', 'Mind the isotherm.'),
      };
      const { student, read, wait, resync } = await atBrightspace({ work: { 111: own } });
      const text = await read(student.ask('list_coursework'), 'Problem set 1');
      for (const part of [
        '[Steam <tables>](https://example.org/steam?a=1&b=2)',
        'Every step is justified.',
        'Clearly argued.',
        'Neat derivation.',
        'mine.txt',
      ]) {
        expect(text).toContain(part);
      }
      expect(await student.ask('search', { query: 'isotherm' })).toContain('marked.txt');
      // The receipt is carried over at first, and read again after a day.
      expect((await resync()).changes).toEqual([]);
      wait(DAY);
      expect((await resync()).changes).toEqual([]);
    },
  );

  it('show a rubric only when Brightspace would', async () => {
    const { student, read, workOf, resync } = await atBrightspace({
      work: { 111: { rubric: { visibility: 'never' } }, 112: { rubric: { visibility: 'with-feedback' } } },
    });
    const text = (title) => read(student.ask('list_coursework'), title);
    expect(await text('Problem set 1')).not.toMatch(/Marking guide|Clearly argued/);
    expect(await text('Problem set 2')).not.toMatch(/Marking guide|13\.25/);
    workOf(112).grade.released = true;
    await resync();
    expect(await text('Problem set 2')).toMatch(/Marking guide[^]*13\.25/);
  });

  it.each([{ handIn: 'group' }, { handIn: 'paper' }, { detail: 403 }])(
    'are never overdue with %o',
    async (own) => {
      const { deadlines, report } = await atBrightspace({ work: { 113: own } });
      expect(lineWith(await deadlines(), 'Problem set 3')).toContain('past due, state unknown');
      expect(report.accounts[0].outcome).toBe('complete');
    },
  );

  it('are overdue when the folder is empty, unless the student is exempt', async () => {
    const { deadlines, quirks, resync, student } = await atBrightspace();
    expect(lineWith(await deadlines(), 'Problem set 3')).toContain('OVERDUE');
    quirks.work = { 113: { inContent: { exempt: true } } };
    await resync();
    expect(lineWith(await student.ask('list_coursework'), 'Problem set 3')).toContain('excused');
  });

  it('show a submission at the next sync, though the folder list is the same', async () => {
    const { workOf, resync, student } = await atBrightspace();
    workOf(113).submittedAt = NOW;
    await resync({ depth: 'quick' });
    expect(lineWith(await student.ask('list_coursework'), 'Problem set 3')).toContain('submitted (late)');
  });

  it('keep their receipt and take a new date while their submissions fail', async () => {
    const { quirks, workOf, resync, student, read } = await atBrightspace();
    quirks.work = { 112: { detail: 500 } };
    workOf(112).dueAt = night(3);
    const { outcome, changes } = await resync();
    expect(outcome).toBe('partial');
    expect(changes).toHaveLength(1);
    expect(await read(student.ask('list_coursework'), 'Problem set 2')).toMatch(/Thu 4 Feb[^]*Handed in/);
  });

  it('give no instructions or files before access opens', async () => {
    const { physics, alter, resync, deadlines, read } = await atBrightspace();
    physics.work.push(
      work(116, 'Take-home', 102, {
        opensAt: night(1),
        dueAt: night(2),
        attachments: [textFile(153, 'paper.txt', 'Secret')],
      }),
    );
    alter(
      '/folders/',
      (folders) =>
        void folders.forEach(
          ({ Availability }) => Availability && (Availability.StartDateAvailabilityType = 0),
        ),
    );
    expect((await resync()).paths.join()).not.toContain('attachments/153');
    expect(await read(deadlines(), 'Take-home')).not.toContain('Instructions for');
  });

  it('survive one entry that cannot be read', async () => {
    const { alter, resync, deadlines } = await atBrightspace();
    alter('/100/dropbox/folders/', (folders) => void (folders[3].DueDate = 'soon'));
    expect(await resync()).toMatchObject({ outcome: 'partial', changes: [] });
    expect(await deadlines()).toMatch(/incomplete[^]*Problem set 4/);
  });
});

describe('quizzes and discussions', () => {
  it('count as done by a grade above zero or a completed topic, and are otherwise unknown', async () => {
    const past = (id, title, fields) => work(id, title, 102, { kind: 'quiz', dueAt: night(-1), ...fields });
    const { student } = await atBrightspace(
      { work: { 119: { inContent: { completedAt: night(-2) } } } },
      {
        edit: (physics) =>
          physics.work.push(
            past(116, 'Marked quiz', { grade: grade(9) }),
            past(117, 'Zero quiz', { grade: grade(0) }),
            past(118, 'Marked debate', { kind: 'discussion', grade: grade(5) }),
            past(119, 'Completed quiz'),
          ),
      },
    );
    const answer = await student.ask('list_coursework');
    expect(lineWith(answer, 'Marked quiz')).toContain('graded');
    expect(lineWith(answer, 'Marked debate')).toContain('graded');
    expect(lineWith(await student.ask('list_deadlines'), 'Zero quiz')).toContain('state unknown');
    expect(lineWith(answer, 'Completed quiz')).toContain('ticked off');
  });

  it('leave out text that is not displayed and a time limit that is not enforced', async () => {
    const { read, deadlines } = await atBrightspace();
    const text = await read(deadlines(), 'Heat quiz');
    expect(text).toMatch(/Attempts.*2/);
    expect(text).not.toMatch(/switched off|Time limit/);
  });

  it("store classmates' posts only on request, and keep the date when posts fail", async () => {
    const debates = [116, 117].map((id) =>
      work(id, `Debate ${id}`, 101, { kind: 'discussion', dueAt: night(8) }),
    );
    const { student, paths, resync, read, deadlines } = await atBrightspace(
      {
        work: {
          116: { posts: [{ author: 'Kim', html: '<p>Demons need memory.</p>' }] },
          117: { detail: 500 },
        },
      },
      { edit: (physics) => physics.work.push(...debates) },
    );
    expect(paths().join()).not.toContain('/posts/');
    student.configure({ brightspace: { discussionPosts: true } });
    expect((await resync()).outcome).toBe('partial');
    expect(await read(deadlines(), 'Debate 116')).toContain('Demons need memory.');
    expect(await deadlines()).toContain('Debate 117');
  });
});

describe('announcements', () => {
  it('are unchanged by pinning, and absent while they are drafts', async () => {
    const { quirks, resync, student } = await atBrightspace({ news: { 221: { draft: true } } });
    quirks.news[121] = { pinnedAt: NOW };
    expect((await resync()).changes).toEqual([]);
    expect(await student.ask('list_announcements')).not.toContain('Archive visit');
  });
});

describe('grades', () => {
  const grades = (student) => student.ask('get_grades', { course: 'PHY2010' });

  it('come with categories, weights and words, and count no subtotal twice', async () => {
    const { student } = await atBrightspace({
      courses: { 100: { textGrades: [{ id: 181, name: 'Lab conduct', text: 'Exemplary' }] } },
    });
    const answer = await grades(student);
    expect(lineWith(answer, 'Homework')).toContain('weight 40%');
    expect(lineWith(answer, 'Problem set 1')).toMatch(/17.*20.*weight 25% of its group/);
    expect(lineWith(answer, 'Lab conduct')).toMatch(/Exemplary.*does not count/);
    expect(answer.match(/Homework/g)).toHaveLength(1);
  });

  it("add up to the school's own subtotal where a category drops a score", async () => {
    const edit = (physics) => {
      physics.groups[0].dropLowest = 1;
      physics.work[1].grade.released = true;
    };
    const { student } = await atBrightspace({}, { edit });
    expect(lineWith(await grades(student), 'Homework')).toMatch(/85 %.*drops/);
    expect(await student.ask('project_grade', { course: 'PHY2010' })).toContain('85%');
  });

  it('have no weights in a gradebook of points', async () => {
    const { student } = await atBrightspace({ courses: { 100: { points: true } } });
    expect(await grades(student)).not.toContain('weight');
  });

  it('keep a subtotal out of the sum where categories are closed', async () => {
    const { student, fail, resync } = await atBrightspace();
    fail('/categories/', 403);
    await resync({ depth: 'deep' });
    expect(lineWith(await grades(student), 'Homework (subtotal)')).toContain('does not count');
  });

  it('show a final grade at the first sync after its release', async () => {
    const { quirks, resync, student } = await atBrightspace();
    quirks.courses = { 100: { finalGrade: 91.5 } };
    expect((await resync({ depth: 'quick' })).changes).toHaveLength(1);
    expect(lineWith(await grades(student), 'Final grade')).toContain('91.5');
  });

  it('take a new mark and keep their weights while the columns fail', async () => {
    const { student, workOf, fail, resync } = await atBrightspace();
    workOf(112).grade.released = true;
    fail('/categories/', 500);
    expect((await resync()).outcome).toBe('partial');
    expect(lineWith(await grades(student), 'Problem set 2')).toMatch(/13\.25.*weight 25% of its group/);
  });

  it('are not wiped by one empty answer', async () => {
    const { student, fail, resync } = await atBrightspace();
    fail('/100/grades/values/myGradeValues/', 404);
    expect((await resync()).changes).toEqual([]);
    expect(await grades(student)).toMatch(/suddenly-empty[^]*17/);
    await resync();
    expect(lineWith(await grades(student), 'Problem set 1')).not.toContain('17');
  });
});

it('stores neither a quiz password nor a private comment', async () => {
  const { student } = await atBrightspace();
  const files = readdirSync(student.home, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
  expect(stored).toContain('Heat quiz');
  for (const secret of [QUIZ_PASSWORD, PRIVATE_COMMENT]) expect(stored).not.toContain(secret);
});

import { describe, expect, it } from 'vitest';
import { DAY, exactly, HOUR, onDay } from '../../../src/model/when.ts';
import { night, NOW, post, textFile, work } from '../../support/small-campus.ts';
import { atCanvas } from './school.ts';

const discussion = (id, title, fields) => work(id, title, 101, { kind: 'discussion', ...fields });

/** Passes every object in the school's answers on these paths through `edit`. */
function editAnswers(school, paths, edit) {
  school.server.intercept = async (request, next) => {
    const reply = await next(request);
    if (!paths.test(request.url.pathname)) return reply;
    const revive = (_, value) => (value?.constructor === Object ? edit(value) : value);
    return { ...reply, body: JSON.stringify(JSON.parse(reply.body, revive)) };
  };
}

describe('what a Canvas leaves out', () => {
  it('a total is "not shown", and no gap', async () => {
    const { school, student } = await atCanvas();
    editAnswers(school, /\/courses$/, ({ computed_current_score, computed_current_grade, ...rest }) => rest);
    expect((await student.sync()).outcome).toBe('complete');
    expect(await student.ask('get_grades', { course: 'PHY2010' })).toMatch(/Course total.*not shown/);
  });

  it('one submission is an unknown state, and no gap', async () => {
    const { school, student, item } = await atCanvas();
    const isLacking = (row) => row?.assignment_id === school.idOf(114);
    editAnswers(school, /assignment_groups|submissions/, (row) => {
      if (isLacking(row)) return { assignment_id: '1' };
      return row.name === 'Problem set 4' ? { ...row, submission: undefined } : row;
    });
    expect((await student.sync()).outcome).toBe('complete');
    expect(item('assignment', 114).submission.state).toBe('unknown');
  });

  it("the reason for an announcement's lock costs it no text", async () => {
    const { school, student, item } = await atCanvas();
    editAnswers(school, /announcements/, ({ lock_info, ...row }) => ({ ...row, locked_for_user: true }));
    school.campus.courses[0].announcements.push(post(122, 'Room', '<p>We meet in B2.</p>'));
    await student.sync();
    expect(item('announcement', 122).body).toBe('We meet in B2.');
  });
});

describe('Canvas coursework', () => {
  it('tells an exam from other events by its title', async () => {
    const { titled } = await atCanvas();
    expect(titled('Midterm')).toMatchObject([{ event: { type: 'exam' } }]);
  });

  it('lists a graded quiz or discussion once, wherever Canvas shows it', async () => {
    const { student, item, titled } = await atCanvas(
      { work: { 115: { timeLimit: 25 } }, modules: { 131: { workIds: [115, 116] } } },
      (physics) => physics.work.push(discussion(116, 'Debate on demons', { dueAt: night(3) })),
    );
    expect(titled('Heat quiz')).toHaveLength(1);
    expect(titled('Debate on demons')).toHaveLength(1);
    expect(item('assignment', 115)).toMatchObject({ kind: 'quiz', facts: { 'Time limit': '25 minutes' } });
    expect(item('module', 131).children).toEqual(
      expect.arrayContaining([item('assignment', 115).key, item('assignment', 116).key]),
    );
    expect((await student.ask('list_deadlines')).match(/Heat quiz|Debate on demons/g)).toHaveLength(2);
  });

  it("gives the student's own due date, with no dispute from the planner or the feed", async () => {
    const override = { name: 'Extension', classDueAt: night(1) };
    const { item } = await atCanvas({ work: { 114: { override } } });
    expect(item('assignment', 114).dates).toEqual({ due: exactly(night(4)) });
    expect(item('assignment', 114).conflicts).toBeUndefined();
  });

  it('makes each checkpoint a deadline with its own state', async () => {
    const checkpoints = [
      { tag: 'reply_to_topic', dueAt: night(2), points: 4, submittedAt: NOW - HOUR },
      { tag: 'reply_to_entry', dueAt: night(5), points: 6 },
    ];
    const { student } = await atCanvas({ work: { 116: { checkpoints } } }, (physics) =>
      physics.work.push(discussion(116, 'Debate')),
    );
    const lines = (await student.ask('list_deadlines')).split('\n').filter((line) => line.includes('Debate'));
    expect(lines).toEqual([
      expect.stringMatching(/Wed 3 Feb 23:59.*reply to the topic.*4 pts · submitted/),
      expect.stringMatching(/Sat 6 Feb 23:59.*replies to classmates.*6 pts · not submitted/),
    ]);
  });

  it('never calls overdue what Canvas cannot know to be undone', async () => {
    const past = { dueAt: night(-1) };
    const { student } = await atCanvas(
      { work: { 116: { submissionTypes: ['on_paper'] }, 117: { newQuiz: true }, 118: { ungraded: true } } },
      (physics) =>
        physics.work.push(
          work(116, 'Paper sketch', 101, past),
          work(117, 'New-style quiz', 101, { ...past, kind: 'quiz' }),
          work(118, 'Practice quiz', 101, { ...past, kind: 'quiz' }),
        ),
    );
    const answer = await student.ask('list_deadlines');
    expect(answer).toMatch(/Paper sketch.*past due, state unknown/);
    expect(answer).toMatch(/New-style quiz.*quiz.*past due, state unknown/);
    expect(answer).toMatch(/Practice quiz.*past due, state unknown/);
    expect(answer).toMatch(/Problem set 3.*OVERDUE/);
  });

  it('keeps work that has not opened apart from work with no instructions', async () => {
    const { item } = await atCanvas({}, (physics) => (physics.work[2].html = ''));
    expect(item('assignment', 115)).toMatchObject({ locked: true, body: null });
    expect(item('assignment', 113)).toMatchObject({ locked: false, body: '' });
  });

  it('reopens work that the teacher wants again, and settles excused work', async () => {
    const { item } = await atCanvas({ work: { 111: { redoRequested: true }, 113: { excused: true } } });
    expect(item('assignment', 111).submission.state).toBe('unsubmitted');
    expect(item('assignment', 113).submission).toEqual({ state: 'excused' });
    expect(item('grade', 113).mark.state).toBe('excused');
  });

  it("takes notes, ticks, peer reviews and pages' dates from the planner", async () => {
    const { student } = await atCanvas({
      notes: [{ id: 5, title: 'Buy goggles', at: night(1) }],
      work: { 114: { markedDone: true }, 111: { peerReview: { dueAt: night(2) } } },
      pages: { 141: { todoAt: night(3) } },
    });
    const answer = await student.ask('list_deadlines');
    expect(answer).toMatch(/Tue 2 Feb.*Buy goggles/);
    expect(answer).toMatch(/Wed 3 Feb.*Peer review: Problem set 1.*not submitted/);
    expect(answer).toMatch(/Thu 4 Feb.*Read: Reading guide/);
    expect(answer).toMatch(/Problem set 4.*ticked off/);
    expect(answer).not.toContain('Lab safety');
  });

  it('holds no work against a teaching assistant', async () => {
    const { student } = await atCanvas({ courses: { 100: { roles: ['ta'] } } });
    expect(await student.ask('list_deadlines')).not.toContain('OVERDUE');
  });
});

describe('Canvas grades', () => {
  const marked = {
    111: {
      rubric: [{ description: 'Method', points: 12, earned: 10, comment: 'Skipped a step.' }],
      comments: [
        {
          id: 1,
          author: 'Ana Tutor',
          text: 'See my notes.',
          at: NOW - DAY,
          attachments: [textFile(153, 'notes.txt', 'Sign error')],
        },
      ],
      pointsDeducted: 2,
      neverDrop: true,
      statistics: { min: 4, max: 20, mean: 15.123 },
    },
  };

  it.each([false, true])(
    'has comments and rubric marks (second request: %s)',
    async (noSubmissionShortcut) => {
      const { item, paths } = await atCanvas({ work: marked, noSubmissionShortcut });
      const grade = item('grade', 111);
      expect(grade.body).toMatch(
        /Neat derivation[^]*Ana Tutor.*See my notes[^]*Method: 10 of 12.*Skipped a step/,
      );
      expect(grade.facts).toEqual({
        'Late penalty': '2 points',
        'Class scores': 'mean 15.12, lowest 4, highest 20',
      });
      expect(grade.children).toEqual([item('file', 153).key]);
      expect(item('assignment', 111).sections.Rubric).toContain('Method (12 points)');
      expect(paths().some((path) => path.endsWith('/students/submissions'))).toBe(noSubmissionShortcut);
    },
  );

  it('tells zero, withheld and ungraded apart', async () => {
    const { item } = await atCanvas();
    expect(item('grade', 211).mark).toMatchObject({ state: 'graded', score: 0, outOf: 20 });
    expect(item('grade', 112).mark.state).toBe('hidden');
    expect(item('grade', 112).mark.score).toBeUndefined();
    expect(item('grade', 114).mark.state).toBe('ungraded');
  });

  it('gives weights only where the course uses them, and says when the total is hidden', async () => {
    const gradingScheme = [
      ['A', 93],
      ['B', 83],
      ['F', 0],
    ];
    const { item } = await atCanvas(
      {
        work: marked,
        courses: {
          100: { gradingScheme, roles: ['student', 'student'] },
          200: { hiddenTotals: true, unweighted: true },
        },
      },
      (physics) => (physics.groups[0].dropLowest = 1),
    );
    expect(item('grade-total', 100).mark).toMatchObject({ score: 85, display: 'B', method: 'weighted' });
    expect(item('grade-total', 100).mark.cutoffs[1]).toEqual({ letter: 'B', percent: 83 });
    expect(item('grade-group', 101).mark).toMatchObject({
      weight: 40,
      drop: { lowest: 1, never: [item('grade', 111).key] },
    });
    expect(item('grade-total', 200).mark).toEqual({ state: 'hidden', method: 'points' });
    expect(item('grade-group', 201).mark.weight).toBeUndefined();
  });

  it('still brings the final grade of a course that has left the list', async () => {
    const { school, item, syncAgain } = await atCanvas();
    school.quirks.courses = { 200: { enrollmentState: 'completed' } };
    Object.assign(school.campus.courses[1].work[1], { grade: { score: 20, released: true, gradedAt: NOW } });
    await syncAgain({ later: DAY });
    expect(item('grade-total', 200).mark.score).toBe(50);
    expect(item('assignment', 212).gone).toBe(false);
  });
});

describe("Canvas's news and calendar", () => {
  it('reads old and new announcements whose comments are closed, and takes no lock notice for a text', async () => {
    const { item } = await atCanvas({ topics: { 123: { lockAt: NOW - DAY } } }, (physics) =>
      physics.announcements.push(
        post(122, 'Welcome', '<p>Hello all.</p>', { postedAt: NOW - 200 * DAY }),
        post(123, 'Expired', '<p>Old news.</p>'),
      ),
    );
    expect(item('announcement', 121)).toMatchObject({
      locked: false,
      body: 'Bring **goggles** to every lab.',
    });
    expect(item('announcement', 122).body).toBe('Hello all.');
    expect(item('announcement', 123)).toMatchObject({ locked: true, body: null });
  });

  it('does not let one forbidden course hide the announcements of the others', async () => {
    const { school, item, syncAgain } = await atCanvas({ strictAnnouncements: true });
    school.quirks.courses = { 200: { restricted: true } };
    school.campus.courses[0].announcements.push(post(122, 'Room change', '<p>Hall B.</p>'));
    await syncAgain({ later: DAY });
    expect(item('announcement', 122).body).toBe('Hall B.');
    expect(item('announcement', 221).gone).toBe(false);
  });

  it('reads replies only where the student may, and again only when they move', async () => {
    const reply = (id, text) => ({ id, author: 'Kim Lee', text, at: NOW - id * HOUR });
    const replies = [
      { ...reply(3, 'Demons need memory.'), replies: [{ ...reply(2, 'Gone'), deleted: true }] },
    ];
    const { school, item, paths, syncAgain } = await atCanvas(
      {
        topics: {
          116: { replies },
          117: { replies, requireInitialPost: true },
          118: { replies, groupId: 9 },
        },
      },
      (physics) =>
        physics.work.push(discussion(116, 'Open'), discussion(117, 'Post first'), discussion(118, 'Team')),
    );
    expect(item('assignment', 116).sections).toEqual({ Replies: '**Kim Lee**: Demons need memory.' });
    expect(item('assignment', 117).sections).toBeNull();
    expect(item('assignment', 118).sections.Replies).toContain('Demons need memory.');

    school.quirks.topics[116].replies = [...replies, reply(1, 'Erasure costs heat.')];
    await syncAgain();
    expect(paths().filter((path) => path.endsWith('/view'))).toHaveLength(1);
    expect(item('assignment', 116).sections.Replies).toContain('Erasure costs heat.');
  });

  it('keeps a conversation that the student archives, and lets a deleted one go', async () => {
    const { school, item, syncAgain } = await atCanvas();
    school.quirks.conversations = { 901: { scope: 'archived' } };
    expect(await syncAgain()).toEqual([]);
    expect(await syncAgain()).toEqual([]);
    expect(item('message', 901)).toMatchObject({
      gone: false,
      body: 'Please book a slot with your adviser.',
    });

    school.campus.messages = [post(902, 'Library fine', '<p>Two dollars.</p>')];
    await syncAgain({ depth: 'deep' });
    expect(item('message', 901).gone).toBe(true);
  });

  it('puts all-day, section and personal events where they belong', async () => {
    const { student, titled } = await atCanvas(
      {
        events: { 171: { perSection: true }, 172: { allDay: '2027-02-05' } },
        personalEvents: [{ id: 8, title: 'Dentist', startsAt: NOW + DAY, minutes: 30 }],
      },
      (physics) => physics.exams.push({ id: 172, title: 'Field day', startsAt: NOW + 4 * DAY, minutes: 0 }),
    );
    expect(titled('Field day')[0].event.occurrences).toEqual([{ starts: onDay('2027-02-05') }]);
    expect(titled('Midterm')).toHaveLength(1);
    const answer = await student.ask('get_schedule', { days: 14 });
    expect(answer).toMatch(/PHY2010.*Midterm/);
    expect(answer).toContain('Dentist');
  });

  it('reads the calendars of more than ten courses', async () => {
    const { titled } = await atCanvas({}, (physics, campus) => {
      for (let id = 1000; id < 2100; id += 100) {
        const exams = [{ id: id + 1, title: 'Final', startsAt: NOW + 9 * DAY, minutes: 60 }];
        const groups = [{ id: id + 2, name: 'All', weight: 100 }];
        campus.courses.push({
          ...physics,
          id,
          code: `C${id}`,
          groups,
          exams,
          work: [],
          announcements: [],
          modules: [],
          classes: [],
        });
      }
    });
    expect(titled('Final')).toHaveLength(11);
  });
});

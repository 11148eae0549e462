import { describe, expect, test } from 'vitest';
import { HOUR } from '../../src/model/when.ts';
import { sampleText } from '../support/samples.ts';
import { lineWith, newStudent, refOf } from '../support/student.ts';
import { startReplay } from './moodle-replay.ts';

/** Files are downloaded only where a test says so, since reading them takes most of the time. */
async function replayed(given = {}) {
  const settings = { files: { download: false }, ...given };
  const replay = await startReplay();
  const student = await newStudent({ now: Date.parse('2027-01-04T17:00:00Z'), settings });
  await student.add(replay);
  const report = await student.sync();
  async function syncLater(options) {
    student.now += HOUR;
    const later = await student.sync(options);
    return { ...later, changes: await student.changesIn(later) };
  }
  const read = async (title, course = 'STAT201') =>
    student.ask('read', { ref: refOf(await student.ask('get_outline', { course }), `“${title}”`) });
  return { replay, student, report, syncLater, read };
}

/** Times are Berlin's, the site's zone. */
const WORK = {
  'Problem set 1': ['due Tue 5 Jan 23:59', 'mark 17/20'],
  'Problem set 2': ['due Fri 18 Dec 23:59', 'submitted (late)', 'not released'],
  'Problem set 3': ['due Fri 15 Jan 23:59', 'not submitted', 'closes Sun 17 Jan 23:59'],
  'Problem set 4': ['due Tue 12 Jan 23:59', 'not submitted', 'extended from Fri 8 Jan 23:59'],
  'Project proposal': ['due Fri 29 Jan 12:00', 'not submitted'],
  'Reading log': ['no due date', 'not submitted'],
  'Quiz 1': ['due Wed 13 Jan 18:00', 'not submitted', 'opens Mon 11 Jan 09:00'],
  'Debate: p-values': ['due Wed 20 Jan 17:00', '10 pts', 'not submitted', 'closes Wed 27 Jan 17:00'],
  'Take-home exam': ['due Fri 12 Feb 12:00'],
  Essay: ['due Thu 21 Jan 12:00', 'draft only'],
  'Source analysis': ['due Mon 21 Dec 12:00', 'OVERDUE'],
  'Oral presentation': ['due Tue 15 Dec 10:00', 'mark Pass'],
  'Team poster': ['due Tue 26 Jan 12:00', '· submitted'],
  'Final paper': ['due Tue 30 Mar 12:00', 'opens Mon 1 Mar 00:00'],
  'Dates quiz': ['due Sat 9 Jan 20:00', 'mark 10/10'],
  'Pick a seminar slot': ['due Sun 10 Jan 18:00', 'not submitted'],
};

function expectLines(answer, expected) {
  for (const [title, parts] of Object.entries(expected)) {
    for (const part of parts) expect(lineWith(answer, `“${title}”`)).toContain(part);
  }
}

describe("a real server's recordings", () => {
  test('only arguments that are shown to work are sent, and graded work is not asked about', async () => {
    const { replay, report } = await replayed();
    expect(report.outcome).toBe('complete');
    // The option for hidden sections was seen to work, but its answer was not kept.
    expect(replay.unrecorded.filter(({ args }) => !args.options?.[0])).toEqual([]);
    const asked = replay.calls.flatMap(({ args }) => args.assignid ?? []).map(Number);
    expect(asked.sort((a, b) => a - b)).toEqual([2, 3, 4, 5, 6, 8, 9, 11, 12]);
  });

  test('every piece of work has its true deadline and state', async () => {
    const { student, read } = await replayed();
    const work = await student.ask('list_coursework');
    expectLines(work, WORK);
    expect(work.match(/^- /gm)).toHaveLength(Object.keys(WORK).length);
    expect(work.match(/OVERDUE/g)).toHaveLength(1);
    expect(await read('Problem set 3')).toContain('ps3.pdf');
    expect(await read('Quiz 1')).toContain('30 minutes');
    expect(await read('Final paper', 'HIST110')).toMatch(/locked/i);
    expect(await read('Take-home exam')).toContain('1 February');
  });

  test('courses and grades are true, and the hidden grade is nowhere', async () => {
    const { student } = await replayed();
    expectLines(await student.ask('list_courses', { archived: true }), {
      'Statistics & Data Analysis': ['STAT201', 'not shown'],
      'Modern History': ['HIST110', '12/13'],
      'General Chemistry': ['CHEM100', '15', 'archived'],
    });
    const grades = await student.ask('get_grades', { course: 'STAT201' });
    expectLines(grades, {
      Homework: ['not shown', 'weight 40%'],
      Exams: ['72%', 'weight 60% (inferred)'],
      Midterm: ['36/50'],
    });
    expect(grades).toContain('Question 3 needs the pooled variance');
    expect(grades).not.toContain('12/20');
  });

  test('news and events are true', async () => {
    const { student } = await replayed();
    const news = await student.ask('list_announcements', { since: '2026-11-01' });
    expectLines(news, {
      Welcome: ['STAT201'],
      'Room change & exam date': ['1 file'],
      'Reading week': ['HIST110'],
    });
    expect(lineWith(news, 'Your extension')).toContain('message from Ngozi Okafor');
    expect(news.match(/Your extension/g)).toHaveLength(1);
    const schedule = await student.ask('get_schedule', { days: 30 });
    expect(schedule.match(/10:00–11:30.*Statistics lecture.*Hall A/g)).toHaveLength(3);
    expectLines(schedule, {
      'Tutorial A meeting': ['14:00'],
      Dentist: ['08:30'],
      'Library closed': ['00:00–Sun 17 Jan 00:00'],
      'Unlisted reading list should be completed': ['09:00'],
    });
  });

  test('the exam that only an announcement names is a mention', async () => {
    const { student } = await replayed();
    expect(await student.ask('get_schedule', { days: 90 })).toMatch(/Unconfirmed[^]*15 Mar.*09:00[^]*Hall C/);
  });

  test('the material is all there', async () => {
    const { student, read } = await replayed();
    const outline = await student.ask('get_outline', { course: 'STAT201' });
    expectLines(outline, {
      'syllabus.pdf': ['file'],
      'week1/data.csv': ['file'],
      'week2/data.csv': ['file'],
      'seating.png': ['file'],
      'Week 9: Regression': ['locked'],
    });
    expect(await read('Textbook site')).toContain('https://textbook.example.org/stats?ed=3&ch=1');
    expect(await read('Exam rules')).toContain(
      '\\(\\bar{x} = \\frac{1}{n}\\sum x_i\\). See Lecture 1 slides.',
    );
    expect(await read('Course notes')).toContain('Notes on Sampling.');
    expect(await read('Unlisted reading list', 'HIST110')).toContain('chapters 2 and 3');
  });

  test('feedback files come to those who ask for them', async () => {
    const { read } = await replayed({ moodle: { feedbackFiles: true } });
    expect(await read('Problem set 1')).toMatch(/ps1-tanaka\.pdf[^]*ps1-marked\.pdf/);
  });

  test('files are read, under any name', async () => {
    const { student, read } = await replayed({ files: {} });
    expect(await read('Lecture 1 slides')).toContain('median');
    expect(await read('Formula sheet')).toContain(sampleText('moodle/files/formulas.txt').trim());
    expect(await student.ask('search', { query: 'median' })).toContain('Lecture 1 slides');
  });

  test('the second recording holds exactly its six changes', async () => {
    const { replay, student, read, syncLater } = await replayed({ files: {} });
    replay.folders.unshift('changed');
    expect((await syncLater()).changes).toHaveLength(6);
    expectLines(await student.ask('list_changes'), {
      'Lecture 1 slides': ['version'],
      'Problem set 3': ['Fri 15 Jan 23:59 → Sat 16 Jan 23:59'],
      'Problem set 2': ['12/20', '72.2%'],
      'Problem set 4': ['Tue 12 Jan 23:59 → Thu 14 Jan 23:59'],
      'Project proposal': ['Fri 29 Jan 12:00 → Tue 2 Feb 12:00'],
      'Textbook site': ['no longer visible'],
    });
    expect(await read('Lecture 1 slides')).toContain('MEDIAN');
    expect(lineWith(await student.ask('get_grades'), 'Homework')).toContain('72.5');
    expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
  });

  test('a projection weighs the work in a plain mean alike, and none is made over a hidden grade', async () => {
    const { replay, student, syncLater } = await replayed();
    const projection = () => student.ask('project_grade', { course: 'STAT201', target: '70' });
    expect(await projection()).toContain('Cannot project');
    replay.folders.unshift('changed');
    await syncLater();
    expect(await projection()).toContain("matches the school's own total");
    expect(await projection()).toMatch(
      /“Debate: p-values”.*6\.67% of the course[^]*“Quiz 1”.* 20% of the course/,
    );
  });

  test('no projection is made under a rule that hides the weights of ungraded work', async () => {
    const { replay, student, syncLater } = await replayed();
    replay.folders.unshift('changed');
    replay.server.intercept = async (request, next) => {
      const reply = await next(request);
      return { ...reply, body: String(reply.body).replaceAll('Mean of grades', 'Weighted mean of grades') };
    };
    await syncLater({ depth: 'deep' });
    expect(await student.ask('project_grade', { course: 'STAT201' })).toContain('Cannot project');
  });

  test('the empty submission that a status call made is no news', async () => {
    const { replay, syncLater } = await replayed();
    replay.override = (_, args) =>
      Number(args?.assignid) === 3 && 'base/submission-status-3-second-call.json';
    expect(await syncLater({ depth: 'deep' })).toMatchObject({ outcome: 'complete', changes: [] });
  });

  test('signed out, the feed gives the two moved deadlines and nothing else', async () => {
    const { replay, syncLater } = await replayed();
    replay.folders.unshift('changed');
    replay.override = (name) => !name.startsWith('/') && 'errors/invalid-token.json';
    expect((await syncLater()).changes.map(({ title }) => title)).toEqual([
      'Problem set 3',
      'Project proposal',
    ]);
  });
});

const INFO = 'core_webservice_get_site_info';
const PROFILE = 'core_user_get_users_by_field';
const CONTENTS = 'core_course_get_contents';
const GRADES = 'gradereport_user_get_grade_items';
const STATUS = 'mod_assign_get_submission_status';
const POLICY = { [PROFILE]: 'policy-not-agreed-user.json' };

/** What each call answers once the sync is under way, and the code of the gap that must result. */
const REFUSALS = [
  ['signed-out', { [INFO]: 'invalid-token.json' }],
  ['signed-out', { [INFO]: ['token-expired-first.json', 'token-expired-second.json'] }],
  ['blocked', { [INFO]: 'mobile-service-off.json' }],
  ['blocked', { [INFO]: 'web-services-off' }],
  ['school-error', { [INFO]: 'maintenance.json' }],
  ['school-error', { [INFO]: 'maintenance-offline.html' }],
  ['unrecognised', { [INFO]: 'no-format.xml' }],
  ['action-needed', POLICY],
  ['action-needed', { core_enrol_get_users_courses: 'policy-not-agreed-courses.json' }, POLICY],
  ['action-needed', { [CONTENTS]: 'policy-not-agreed.json' }, POLICY],
  ['action-needed', { [CONTENTS]: 'password-change-forced.json' }, POLICY],
  ['action-needed', { mod_assign_get_assignments: 'policy-not-agreed-assignments.json' }, POLICY],
  [
    'closed',
    { [CONTENTS]: 'not-enrolled-contents.json', mod_forum_get_forums_by_courses: 'not-enrolled-forums.json' },
  ],
  ['closed', { mod_page_get_pages_by_courses: 'function-disabled.json' }],
  ['closed', { [GRADES]: 'grades-switched-off.json' }],
  ['closed', { core_message_get_conversations: 'messaging-off.json' }],
  ['closed', { [STATUS]: 'restricted-activity.json' }],
  ['not-found', { [STATUS]: 'missing-record.json' }],
  ['not-found', { mod_quiz_get_user_attempts: 'unknown-function.json' }],
  ['internal', { [CONTENTS]: 'invalid-parameter.json' }],
  ['internal', { [GRADES]: 'grades-without-userid.json' }],
];

describe('recorded refusals', () => {
  test.each(REFUSALS)('%s: %j loses nothing', async (code, answers, fromThenOn = {}) => {
    const { replay, student, syncLater } = await replayed({ courses: { exclude: ['CHEM100'] } });
    const queues = new Map(Object.entries(answers).map(([name, files]) => [name, [files].flat()]));
    let hasBegun = false;
    replay.override = (name) => {
      const queue = queues.get(name);
      hasBegun ||= queue !== undefined;
      const file = queue ? (queue.length > 1 ? queue.shift() : queue[0]) : hasBegun && fromThenOn[name];
      return file && `errors/${file}`;
    };
    const {
      accounts: [{ problem, gaps }],
      changes,
    } = await syncLater();
    expect([
      ...new Set([problem, ...gaps.map((gap) => gap.problem)].flatMap((each) => each?.code ?? [])),
    ]).toEqual([code]);
    expect(changes).toEqual([]);
    const work = await student.ask('list_coursework');
    expectLines(work, WORK);

    replay.override = () => undefined;
    expect(await syncLater()).toMatchObject({ outcome: 'complete', changes: [] });
  });

  test('a grade that is hidden again blanks its totals and stays readable', async () => {
    const { replay, student, syncLater } = await replayed();
    const ref = refOf(await student.ask('get_grades'), 'Midterm');
    replay.override = (name, args) =>
      name === GRADES && Number(args.courseid) === 2 && 'errors/grade-items-one-grade-hidden.json';
    await syncLater();
    expectLines(await student.ask('get_grades', { course: 'STAT201' }), {
      Homework: ['72.5', 'weight 40%'],
      Exams: ['not shown', 'weight 60%'],
      'Course total': ['not shown'],
    });
    expect(await student.ask('read', { ref })).toMatch(
      /No longer visible[^]*36\/50|36\/50[^]*No longer visible/,
    );
  });

  test('a dead feed address is a gap that loses nothing', async () => {
    const { replay, student, syncLater } = await replayed();
    replay.override = (path) => path.includes('export_execute') && 'errors/ics-bad-token.txt';
    expect((await syncLater({ depth: 'deep' })).changes).toEqual([]);
    expect(await student.ask('get_status')).toMatch(/feed/);
    expectLines(await student.ask('list_coursework'), WORK);
  });
});

import { afterAll, beforeAll, expect, test } from 'vitest';
import { demoCampus, moveOn } from '../../src/demo/content/index.ts';
import { DEMO_SCHOOLS } from '../../src/demo/schools.ts';
import { DAY } from '../../src/model/when.ts';
import { NOW } from '../support/small-campus.ts';
import { newStudent, refOf } from '../support/student.ts';

/** A second call, which takes the ref on the line of the first answer that holds `text`. */
const then =
  (tool, text, input = {}) =>
  (first) => [tool, { ref: refOf(first, text), ...input }];

/** Each question, the calls that an assistant would make, and what the last answer must hold. Today is Mon 1 Feb. */
const QUESTIONS = [
  [
    'Catch me up.',
    [['get_briefing']],
    ['Today, Mon 1 Feb', 'Lab 2: Calorimetry', '(EARLIER)', 'Attendance at risk'],
  ],
  [
    'What is due this week?',
    [['list_deadlines', { days: 6 }]],
    [/Tue 2 Feb 23:59.*Quiz 2/, /Thu 4 Feb.*Elasticity worksheet/],
  ],
  ['Is anything due tonight?', [['list_deadlines', { days: 0 }]], [/Homework 4.* · submitted/]],
  [
    'Have I missed anything, and can I still hand it in?',
    [['list_coursework', { state: 'missing' }]],
    [/Lab 2.*OVERDUE.*closes Wed 3 Feb/],
  ],
  [
    'Which of my open work counts for most?',
    [['list_coursework', { state: 'open' }]],
    [/Essay 1.*30% of grade/],
  ],
  [
    'Did my databases assignment go through?',
    [['list_coursework', { course: 'databases' }]],
    [/Digital Assignment 1.* · submitted/],
  ],
  ['Is there work with no due date?', [['list_coursework', { state: 'undated' }]], ['Reading journal']],
  [
    'When are all my exams?',
    [['get_schedule', { exams: true }]],
    [
      'Whitcombe Auditorium',
      'FAT',
      /PSYC1010 “Final exam”/,
      'Pell Hall 101',
      /no date of their own\n- MATH 2240 “Final exam” \S+$/,
    ],
  ],
  [
    'When is the linear algebra midterm?',
    [['get_schedule', { course: 'linear algebra', exams: true }]],
    ['Unconfirmed', 'Fri 12 Feb 18:30'],
  ],
  [
    'Where do I sit for the data structures CAT-2?',
    [['get_schedule', { course: 'data structures', exams: true }]],
    [/CAT-2.*SJT 617 · Seat: R1C5/],
  ],
  [
    'What classes do I have tomorrow, and where?',
    [['get_schedule', { from: 'tomorrow', days: 0 }]],
    [/10:30–11:45 · MATH 2240.*Larkin Hall 204/],
  ],
  [
    'Can I bring notes to the physics midterm?',
    [['search', { query: 'can I bring notes to the midterm', course: 'physics' }]],
    ['one handwritten sheet'],
  ],
  ['What is on CAT-2?', [['search', { query: 'what does CAT-2 cover' }]], ['modules 3 to 5']],
  [
    'How am I doing in my courses?',
    [['list_courses']],
    [/PHYS 2210.*grade 91% \(A\)/, /PSYC1010.*not shown by the school/],
  ],
  [
    'Did any new grades come in?',
    [['list_changes', { kind: 'grades' }]],
    [/Problem set 3.*19\/20/, /Report proposal.*8\.5\/10/],
  ],
  [
    'Why did I lose marks on the source analysis?',
    [['list_coursework', { course: 'HIST 1620' }], then('read', 'Source analysis')],
    ['The thesis arrives late', '43/50'],
  ],
  [
    'What do I need on the physics final for 85%?',
    [['project_grade', { course: 'physics', target: '85', on: 'final exam' }]],
    ['(73.65 of 100) on “Final exam”'],
  ],
  [
    'What if I get 5/10 on the next maths quiz?',
    [['project_grade', { course: 'math', assume: [{ work: 'Quiz 2', score: '5/10' }] }]],
    ['82.64%'],
  ],
  ['What is my CGPA?', [['get_grades']], ['8.91']],
  [
    'Can I skip data structures on Wednesday?',
    [['get_attendance', { course: 'data structures' }]],
    ['cannot miss the next class'],
  ],
  [
    'What is the late policy in economics?',
    [['search', { query: 'late policy', course: 'economics' }]],
    ['at most half marks'],
  ],
  [
    "When are my maths professor's office hours?",
    [['search', { query: 'office hours', course: 'math' }]],
    ['Wednesdays from 2 to 4 pm'],
  ],
  [
    'What do I have to do for the history essay?',
    [['list_deadlines', { course: 'history' }], then('read', 'Essay 1')],
    ['2,000 words', 'Use of evidence', 'Essay guide'],
  ],
  [
    'Which citation style does history want?',
    [['search', { query: 'citation style footnotes', course: 'hist' }]],
    ['Chicago'],
  ],
  [
    'Where did we cover AVL rotations?',
    [['search', { query: 'AVL tree rotations' }]],
    [/Module 4 - Trees.*slide 2/s],
  ],
  [
    'Which slides and notes are there for physics?',
    [['get_outline', { course: 'physics' }]],
    ['Lecture 9 - Heat engines.pptx', 'Syllabus'],
  ],
  [
    'What did she fix in the lecture slides?',
    [['list_changes', { course: 'physics', kind: 'materials' }], then('compare_versions', 'Lecture 9')],
    ['slide 5'],
  ],
  [
    'Did any deadline or room change?',
    [['list_changes']],
    ['Fri 5 Feb 23:59 → Wed 3 Feb 23:59', 'Harmon Hall 120 → Whitcombe Auditorium'],
  ],
  [
    'Has anyone written to me this week?',
    [['list_announcements', { since: '1w' }]],
    ['advising hold', 'Rent control'],
  ],
  ['Was my leave approved?', [['list_records', { kind: 'leave' }]], ['APPROVAL PENDING']],
];

let student;

beforeAll(async () => {
  const now = NOW - DAY;
  student = await newStudent({ now, keep: true });
  const schools = await Promise.all(
    DEMO_SCHOOLS.map(({ name, start }) => start(demoCampus({ now, school: name }))),
  );
  async function signInAndSync() {
    for (const school of schools) await student.add(school);
    await student.sync();
  }
  await signInAndSync();
  for (const { campus } of schools) moveOn(campus);
  student.now = NOW;
  await signInAndSync();
  await Promise.all(schools.map((school) => school.close()));
});

afterAll(() => student.close());

test('there are thirty questions, and none takes more than two calls', () => {
  expect(QUESTIONS.filter(([, calls]) => calls.length <= 2)).toHaveLength(30);
});

test.each(QUESTIONS)('%s', async (_question, calls, expected) => {
  let answer;
  for (const call of calls) answer = await student.ask(...(Array.isArray(call) ? call : call(answer)));
  for (const part of expected) expect(answer).toMatch(part);
});

test('a week at four schools fits a short briefing, and a fortnight a short list', async () => {
  expect((await student.ask('get_briefing')).length).toBeLessThan(4000);
  expect((await student.ask('list_deadlines')).length).toBeLessThan(3000);
});

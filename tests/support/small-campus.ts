import { DAY, HOUR } from '../../src/model/when.ts';

/** A Monday, noon in New York. */
export const NOW = Date.parse('2027-02-01T17:00:00Z');

/** 23:59 in New York, `days` after NOW (until the clocks change on 14 March). */
export const night = (days) => Date.parse('2027-02-02T04:59:00Z') + days * DAY;

export function textFile(id, name, text) {
  return { id, name, mediaType: 'text/plain', modifiedAt: NOW - 9 * DAY, bytes: () => Buffer.from(text) };
}

export function work(id, title, groupId, fields = {}) {
  const html = `<p>Instructions for ${title}.</p>`;
  return { id, kind: 'assignment', title, html, groupId, points: 20, attachments: [], ...fields };
}

export function post(id, title, html, fields = {}) {
  return { id, title, html, author: 'Dr Okoye', postedAt: NOW - 2 * DAY, attachments: [], ...fields };
}

const graded = (score, released) => ({ score, released, gradedAt: NOW - 3 * DAY });
const term = { term: 'Spring 2027', startsAt: NOW - 21 * DAY, endsAt: NOW + 90 * DAY };

/** Two courses with one of everything that all systems share. */
export function smallCampus() {
  return {
    school: 'Test University',
    zone: 'America/New_York',
    student: { id: 7, name: 'Sam Student' },
    now: NOW,
    messages: [post(901, 'Advising appointment', '<p>Please book a slot with your adviser.</p>')],
    courses: [
      {
        id: 100,
        code: 'PHY2010',
        name: 'Thermal Physics',
        teacher: 'Dr Okoye',
        ...term,
        syllabus: '<p>We study heat engines and the laws of thermodynamics.</p>',
        groups: [
          { id: 101, name: 'Homework', weight: 40 },
          { id: 102, name: 'Tests', weight: 60 },
        ],
        work: [
          work(111, 'Problem set 1', 101, {
            dueAt: night(-10),
            submittedAt: night(-11),
            grade: { ...graded(17, true), comment: 'Neat derivation.' },
          }),
          work(112, 'Problem set 2', 101, {
            dueAt: night(-5),
            submittedAt: night(-6),
            grade: graded(13.25, false),
          }),
          work(113, 'Problem set 3', 101, { dueAt: night(-2), closesAt: night(5) }),
          work(114, 'Problem set 4', 101, {
            dueAt: night(4),
            attachments: [textFile(151, 'ps4.txt', 'Compute the efficiency of a Stirling engine.')],
          }),
          work(115, 'Heat quiz', 102, { kind: 'quiz', opensAt: night(1), dueAt: night(6), points: 10 }),
        ],
        announcements: [post(121, 'Lab safety', '<p>Bring <b>goggles</b> to every lab.</p>')],
        modules: [
          {
            id: 131,
            title: 'Week 1: Entropy',
            pages: [
              {
                id: 141,
                title: 'Reading guide',
                html: '<p>Read about Carnot cycles.</p>',
                editedAt: NOW - 9 * DAY,
              },
            ],
            files: [textFile(152, 'entropy-notes.txt', 'Entropy measures the number of microstates.')],
          },
        ],
        classes: [{ id: 161, weekday: 2, time: '10:00', minutes: 50, room: 'Hall A' }],
        exams: [{ id: 171, title: 'Midterm', startsAt: NOW + 9 * DAY + 2 * HOUR, minutes: 90, room: 'Gym' }],
      },
      {
        id: 200,
        code: 'HIS1100',
        name: 'Modern History',
        teacher: 'Prof Lindgren',
        ...term,
        syllabus: '<p>Europe from the Congress of Vienna onwards.</p>',
        groups: [{ id: 201, name: 'Essays', weight: 100 }],
        work: [
          work(211, 'Source analysis', 201, {
            dueAt: night(-8),
            submittedAt: night(-9),
            grade: graded(0, true),
          }),
          work(212, 'Essay on 1848', 201, { dueAt: night(9) }),
          work(213, 'Reading log', 201),
        ],
        announcements: [
          post(221, 'Archive visit', '<p>Meet at the library steps.</p>', { author: 'Prof Lindgren' }),
        ],
        modules: [
          {
            id: 231,
            title: 'Revolutions',
            pages: [],
            files: [textFile(251, 'timeline.txt', 'Metternich fled Vienna in March.')],
          },
        ],
        classes: [{ id: 261, weekday: 4, time: '14:00', minutes: 50, room: 'Room 12' }],
        exams: [],
      },
    ],
  };
}

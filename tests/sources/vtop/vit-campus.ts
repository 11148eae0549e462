import { livelyQuirks, startVtop } from '../../../src/demo/vtop/index.ts';
import { DAY, HOUR } from '../../../src/model/when.ts';
import { NOW, smallCampus, work } from '../../support/small-campus.ts';
import { enrolled } from '../../support/student.ts';

export const india = (time) => Date.parse(`${time}+05:30`);

/** The small campus in India, on Monday 1 February, eight weeks into the term. Physics has a lab. */
export function vitCampus() {
  const campus = { ...smallCampus(), zone: 'Asia/Kolkata' };
  for (const course of campus.courses) course.startsAt = NOW - 56 * DAY;
  const [physics] = campus.courses;
  physics.classes.push({ id: 162, weekday: 3, time: '14:00', minutes: 100, room: 'SJT-419' });
  physics.exams = [{ id: 171, title: 'CAT2', startsAt: india('2027-02-11T14:00'), minutes: 90 }];
  return campus;
}

export function finishedCourse({ courses }) {
  const startsAt = NOW - 400 * DAY;
  const grade = { score: 17, released: true, gradedAt: startsAt };
  return {
    ...courses[1],
    ...{
      id: 400,
      code: 'MAT1001',
      name: 'Algebra',
      term: 'Winter 2025-26',
      startsAt,
      endsAt: startsAt + 100 * DAY,
    },
    work: [work(411, 'Matrices', 201, { grade, dueAt: startsAt + 9 * DAY })],
    modules: [],
  };
}

export async function atVit(quirks = {}, { campus = vitCampus(), settings } = {}) {
  const began = await enrolled(startVtop(campus, { ...livelyQuirks(campus), ...quirks }), { settings });
  const { school, student, wait } = began;
  /** Syncs an hour later, signed in anew if that is `days` later, and gives the report with its changes and requests. */
  async function syncLater({ days = 0, ...options } = {}) {
    wait(HOUR + days * DAY);
    if (days > 0) await student.add(school);
    const from = school.server.requests.length;
    const report = await student.sync(options);
    const requests = school.server.requests.slice(from);
    const paths = requests.map(({ url }) => url.pathname.slice('/vtop'.length));
    return { ...report, requests, paths, changes: await student.changesIn(report) };
  }
  return { ...began, quirks: school.quirks, physics: campus.courses[0], syncLater };
}

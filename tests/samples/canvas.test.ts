import { describe, expect, it } from 'vitest';
import { json, listen } from '../../src/demo/loopback.ts';
import { canvas } from '../../src/sync/sources/canvas/index.ts';
import { sampleText } from '../support/samples.ts';
import { newStudent } from '../support/student.ts';
import { storedItems } from '../sources/canvas/school.ts';

const COURSE = '65920000000146127';
const hosted = (name) => sampleText(`canvas/student-token-2025/${name}.json`);
const selfHosted = (name) => sampleText(`canvas/selfhosted-staff-2026/${name}.json`);

/** Syncs twice from a server that has these bodies, byte for byte, and nothing else. Then switches it off. */
async function replay(bodies, now) {
  const server = await listen(({ url }) => {
    const body = bodies[url.pathname.replace('/api/v1/', '')];
    return body === undefined ? json({ errors: [{ message: 'Not found' }] }, 404) : { ...json(null), body };
  });
  const student = await newStudent({ now: Date.parse(now), settings: { files: { download: false } } });
  await student.add({ source: 'canvas', url: server.origin, signIn: () => ({ token: 'replay' }) }, canvas);
  const report = await student.sync();
  await student.sync({ depth: 'deep' });
  await server.close();
  return { student, report, items: storedItems(student) };
}

const recorded = () => ({
  'users/self': hosted('users_self'),
  courses: hosted('courses'),
  [`courses/${COURSE}/files`]: hosted('files'),
});

describe.each([
  [
    'at the routes where they were recorded',
    () => ({
      ...recorded(),
      [`courses/${COURSE}/assignments`]: hosted('assignments'),
      [`courses/${COURSE}/discussion_topics`]: hosted('announcements'),
    }),
  ],
  [
    'inside the answers that Coursepack asks for first',
    () => ({
      ...recorded(),
      'users/self/profile': hosted('users_self'),
      [`courses/${COURSE}/assignment_groups`]: `[{"id":65920000000272316,"name":"All","assignments":${hosted('assignments')}}]`,
      [`courses/${COURSE}/students/submissions`]: '[]',
      announcements: hosted('announcements'),
    }),
  ],
])("a student's recorded Canvas responses, %s", (_, bodies) => {
  const synced = () => replay(bodies(), '2025-04-06T20:00:00Z');

  it('keep every id whole, hold no secret or theme, and change nothing the second time', async () => {
    const { student, items } = await synced();
    const keys = (kind) => items.flatMap((item) => (item.kind === kind ? [item.key] : []));
    const ids = (name) => [...hosted(name).matchAll(/^ {2}"id": (\d+)/gm)].map(([, id]) => id);
    expect(keys('assignment').sort()).toEqual(
      ids('assignments')
        .map((id) => `assignment:${id}`)
        .sort(),
    );
    expect(keys('announcement').sort()).toEqual(
      ids('announcements')
        .map((id) => `announcement:${id}`)
        .sort(),
    );
    expect(keys('file')).toEqual(['file:65920000013496274']);
    expect(keys('discussion')).toEqual([]);
    expect(JSON.stringify(items)).not.toMatch(/REDACTED|canvas_global_app/);
    expect(await student.changesIn({ since: 0 })).toEqual([]);
  });

  it('answer with the school switched off, and say what is unknown', async () => {
    const { student, report, items } = await synced();
    expect(report.outcome).toBe('partial');
    expect((await student.ask('list_courses', { archived: true })).match(/^- /gm)).toHaveLength(10);

    const sprint = items.find(({ title }) => title === 'Sprint 3');
    expect(sprint.dates.due.at).toBe(Date.parse('2025-04-07T03:59:59Z'));
    const deadlines = await student.ask('list_deadlines');
    expect(deadlines).toMatch(/Sprint 3.*state unknown/);
    expect(deadlines).toContain('Gap [');
    expect(await student.ask('list_coursework', { course: 'CS-540' })).not.toMatch(/OVERDUE|not submitted/);
    expect(await student.ask('get_grades', { course: 'CS-540' })).toContain('Gap [');
    expect(await student.ask('list_announcements')).toMatch(/Week of April 7[^]*stormy Sunday/);
  });
});

describe("a self-hosted server's recorded responses", () => {
  it('give the syllabus, the practice quiz and ungraded work', async () => {
    const { student, items } = await replay(
      {
        'users/self/profile': '{"id":100050000,"name":"Sam","time_zone":"America/Denver"}',
        courses: selfHosted('courses').replace(/]\s*$/, `,${selfHosted('course_with_syllabus')}]`),
        'courses/110000000/quizzes': selfHosted('quizzes'),
        'courses/120000000/assignments': selfHosted('assignments'),
        'courses/120000000/students/submissions': selfHosted('submissions_unsubmitted'),
      },
      '2026-03-20T12:00:00Z',
    );
    const item = (key) => items.find((each) => each.key === key);
    expect(item('syllabus:110000000').body).toBe('A sample course syllabus.');
    expect(item('quiz:110000200').facts).toMatchObject({
      'Quiz type': 'practice quiz',
      'Time limit': '30 minutes',
    });
    expect(item('grade:120000200').mark).toMatchObject({ state: 'ungraded', outOf: 10, omitted: true });
    expect(await student.ask('list_coursework')).toMatch(
      /no due date.*A Simple C\+\+ Assignment.*nothing to hand in/,
    );
    expect(await student.changesIn({ since: 0 })).toEqual([]);
  });

  it('give the marks of work that was graded without being handed in', async () => {
    const assignments = [100, 200, 300].map((n) => ({
      id: 130000000 + n,
      name: `Task ${n}`,
      points_possible: 30,
    }));
    const { student } = await replay(
      {
        'users/self/profile': '{"id":100060000}',
        courses: selfHosted('courses'),
        'courses/130000000/assignment_groups': JSON.stringify([{ id: 1, name: 'All', assignments }]),
        'courses/130000000/students/submissions': selfHosted('submissions_graded'),
      },
      '2026-03-20T12:00:00Z',
    );
    expect(await student.ask('get_grades', { course: 'Extra Course' })).toMatch(
      /Task 100.*: 10\b[^]*Task 200.*: 20\b/,
    );
  });
});

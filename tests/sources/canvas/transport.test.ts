import { describe, expect, it } from 'vitest';
import { DAY, exactly } from '../../../src/model/when.ts';
import { night } from '../../support/small-campus.ts';
import { atCanvas } from './school.ts';

const failures = ({ accounts: [{ gaps }] }) =>
  gaps
    .filter(({ problem }) => problem.code !== 'closed')
    .map(({ resource, problem }) => `${resource} ${problem.code}`);

function withFiveCourses(physics, campus) {
  for (const id of [300, 400, 500]) {
    const groups = [{ id: id + 1, name: 'All', weight: 100 }];
    campus.courses.push({
      ...physics,
      id,
      code: `C${id}`,
      groups,
      work: [],
      announcements: [],
      modules: [],
      classes: [],
      exams: [],
    });
  }
}

describe('requests to Canvas', () => {
  it.each([
    ['token', 0],
    ['cookie', 1],
  ])('stay within the budget for five courses, by %s', async (way, check) => {
    const { school, paths, syncAgain } = await atCanvas({}, withFiveCourses, way);
    const toApi = () => paths().filter((path) => path.startsWith('/api/'));
    expect(await syncAgain()).toEqual([]);
    expect(toApi()).toHaveLength(36 + check);
    await syncAgain({ depth: 'quick' });
    expect(paths()).toHaveLength(11 + check);
    expect(school.server.peakParallel).toBeLessThanOrEqual(4);
  });

  it('keep every digit of ids that come as numbers', async () => {
    const { school, item, syncAgain } = await atCanvas();
    school.server.intercept = (request, answer) =>
      answer({ ...request, headers: { ...request.headers, accept: 'application/json' } });
    expect(await syncAgain({ depth: 'deep' })).toEqual([]);
    expect(item('assignment', 111).key).toBe('assignment:65920000000000111');
  });

  it('read an old self-hosted server under its own cookie', async () => {
    const quirks = { oldServer: true, shortIds: true, translated: true, cookieName: '_normandy_session' };
    const courses = { 100: { hiddenTabs: ['files', 'pages', 'quizzes'] } };
    const { report, item } = await atCanvas({ ...quirks, courses }, undefined, 'cookie');
    expect(report.outcome).toBe('complete');
    expect(item('file', 152).key).toBe('file:152');
  });

  it('read all that a limited account may', async () => {
    const { report, item } = await atCanvas({ limitedAccess: true });
    expect(report.outcome).toBe('complete');
    expect(item('file', 152).file.size).toBe(43);
  });

  it('walk past an empty page', async () => {
    const { report, item } = await atCanvas(
      { pageCap: 1, emptyMiddlePage: /assignment_groups|courses$/ },
      (_, campus) => {
        for (const course of campus.courses) course.classes = [];
      },
    );
    expect(report.outcome).toBe('complete');
    expect([item('assignment', 115).title, item('assignment', 212).title]).toEqual([
      'Heat quiz',
      'Essay on 1848',
    ]);
  });

  it('give up on a list that never ends, and call it incomplete', async () => {
    const { report } = await atCanvas({ pageCap: 20, loopingPages: /planner/ });
    expect(failures(report)).toEqual(['coursework incomplete']);
  });

  it('follow no next page to another origin', async () => {
    const { school, student } = await atCanvas();
    school.storage.requests.length = 0;
    school.server.intercept = async (request, answer) => {
      const reply = await answer(request);
      const link = `<${school.storage.origin}/api/v1/conversations?page=2>; rel="next"`;
      return request.url.pathname.endsWith('/conversations')
        ? { ...reply, headers: { ...reply.headers, link } }
        : reply;
    };
    expect(failures(await student.sync({ depth: 'quick' }))).toEqual(['inbox incomplete']);
    expect(school.storage.requests).toEqual([]);
  });
});

describe('when Canvas fails', () => {
  it.each([
    ['invalid-token', 'signed-out'],
    ['revoked-token', 'signed-out'],
    ['expired-token', 'signed-out'],
    ['unauthenticated', 'signed-out'],
    ['login-redirect', 'signed-out'],
    ['login-page', 'signed-out'],
    ['unverified-email', 'action-needed'],
    ['cloudflare', 'blocked'],
    ['outage', 'school-error'],
  ])('%s is named %s, and nothing is lost', async (fault, code) => {
    const { school, student, syncAgain } = await atCanvas();
    school.quirks.faults = [{ fault, path: /^\/api/ }];
    expect(await syncAgain()).toEqual([]);
    const answer = await student.ask('list_deadlines');
    expect(answer).toContain(`[${code}]`);
    expect(answer).toContain('Problem set 4');
  });

  it.each([403, 429])('a throttled request (%i) is sent again', async (status) => {
    const { report } = await atCanvas({
      throttle: { status },
      faults: [{ fault: 'throttled', path: /groups/, times: 2 }],
    });
    expect(report.outcome).toBe('complete');
  });

  it.each([
    ['throttled', 'throttled'],
    ['unauthorized', 'incomplete'],
    ['login-page', 'unrecognised'],
  ])('%s halfway through a list leaves a gap, and nothing gone', async (fault, code) => {
    const { school, student, syncAgain } = await atCanvas();
    Object.assign(school.quirks, {
      pageCap: 1,
      faults: [{ fault, path: /assignment_groups/, midWalk: true }],
    });
    expect(await syncAgain({ depth: 'quick' })).toEqual([]);
    expect(await student.ask('list_deadlines')).toMatch(new RegExp(`\\[${code}\\].*PHY2010[^]*Heat quiz`));
  });

  it('a 401 of no known form ends the sync only if the profile is refused too', async () => {
    const { school, student } = await atCanvas();
    school.server.intercept = (request, answer) =>
      request.url.pathname.endsWith('/quizzes') ? { status: 401, body: 'No.' } : answer(request);
    expect((await student.sync()).outcome).toBe('complete');
  });

  it('one bad assignment spoils only itself', async () => {
    const { school, item, student, syncAgain } = await atCanvas();
    school.campus.courses[0].work[3].dueAt = night(7);
    school.server.intercept = async (request, answer) => {
      const reply = await answer(request);
      if (!request.url.pathname.endsWith('/assignment_groups')) return reply;
      return { ...reply, body: reply.body.replace('"due_at":"2027-01-31T04:59', '"due_at":"soon') };
    };
    expect(await syncAgain()).toEqual(['changed Problem set 4']);
    expect(item('assignment', 113)).toMatchObject({ gone: false, dates: { due: exactly(night(-2)) } });
    expect(await student.ask('list_deadlines')).toContain('[incomplete]');
  });

  it("a public course's answer to a cookie that has just died is not stored", async () => {
    const override = { name: 'Extension', classDueAt: night(1) };
    const quirks = { courses: { 100: { public: true } }, work: { 114: { override } } };
    const { school, student, item, syncAgain } = await atCanvas(quirks, undefined, 'cookie');
    const before = item('assignment', 114);
    // Only the public list sees the dead cookie before the sync has stored what it can.
    let isDead = false;
    school.server.intercept = (request, answer) => {
      const { pathname } = request.url;
      isDead ||= pathname.endsWith('100/assignment_groups');
      const isRefused = isDead && /100\/(assignment_groups|students)|profile/.test(pathname);
      return answer(isRefused ? { ...request, headers: { ...request.headers, cookie: '' } } : request);
    };
    expect(await syncAgain({ later: DAY / 4 })).toEqual([]);
    expect(item('assignment', 114)).toEqual(before);
    expect(item('grade', 111).mark.score).toBe(17);
    expect(await student.ask('list_deadlines')).toContain('[signed-out]');
  });
});

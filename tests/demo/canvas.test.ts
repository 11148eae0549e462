import ICAL from 'ical.js';
import { request } from 'undici';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { DAY } from '../../src/model/when.ts';
import { night, NOW, post, smallCampus, textFile, work } from '../support/small-campus.ts';

const GROUPS = 'courses/100/assignment_groups?include[]=assignments&include[]=submission';

async function open(quirks = {}) {
  const school = await startCanvas(smallCampus(), quirks);
  onTestFinished(() => school.close());
  const usual = {
    authorization: `Bearer ${school.signIn().token}`,
    accept: 'application/json+canvas-string-ids, application/json',
    'user-agent': 'test',
  };
  async function get(path, headers = {}, method = 'GET') {
    const url = new URL(path, `${school.url}api/v1/`);
    const reply = await request(url, { method, headers: { ...usual, ...headers } });
    const next = /<([^>]*)>; rel="next"/.exec(reply.headers.link ?? '')?.[1];
    return { status: reply.statusCode, headers: reply.headers, text: await reply.body.text(), next };
  }
  const json = async (path, headers) => JSON.parse((await get(path, headers)).text);
  const assignment = async (id, more = '') =>
    (await json(GROUPS + more))
      .flatMap((group) => group.assignments)
      .find((each) => each.id === school.idOf(id));
  return { school, course: school.campus.courses[0], get, json, assignment };
}

const anonymous = { authorization: undefined };

describe('transport', () => {
  test('pages hold 10 rows by default and 100 at most, and never name the last', async () => {
    const { course, get, json } = await open();
    course.work = Array.from({ length: 120 }, (_, n) => work(1000 + n, `Task ${n}`, 101));
    expect(await json('courses/100/assignments')).toHaveLength(10);
    const first = await get('courses/100/students/submissions?per_page=500');
    expect(JSON.parse(first.text)).toHaveLength(100);
    expect(first.headers.link).not.toContain('rel="last"');
    expect(first.next).toContain('page=bookmark');
    expect(await json(first.next)).toHaveLength(20);
    expect((await get('courses/100/students/submissions?page=bookmark:x')).status).toBe(404);
  });

  test('a list can have an empty middle page, or loop', async () => {
    const { get } = await open({ pageCap: 1, emptyMiddlePage: /courses$/, loopingPages: /planner/ });
    const middle = await get((await get('courses')).next);
    expect(middle.text).toBe('[]');
    expect(await get(middle.next)).toMatchObject({
      text: expect.stringContaining('HIS1100'),
      next: undefined,
    });
    const { next } = await get('planner/items');
    expect((await get(next)).next).toBe(next);
  });

  test('ids are bare numbers above 2^53 unless strings are asked for', async () => {
    const { get, assignment } = await open();
    expect((await get('courses', { accept: '*/*' })).text).toContain('"id":65920000000000100,');
    expect(await assignment(115)).toMatchObject({
      html_url: expect.stringContaining('/courses/65920000000000100/assignments/6592~115'),
      quiz_id: (await assignment(114)).id,
    });
  });

  test('a write or a missing User-Agent is refused', async () => {
    const { school, get } = await open();
    expect((await get('courses', { 'user-agent': undefined })).status).toBe(403);
    expect((await get('courses', {}, 'POST')).status).toBe(405);
    expect(school.violations).toHaveLength(1);
  });

  test('a fault can strike one course, mid-walk, once', async () => {
    const faults = [{ courseId: 100, midWalk: true, times: 1, fault: 'unauthorized' }];
    const { get } = await open({ faults, translated: true, oldServer: true });
    expect((await get('courses/100/assignments')).status).toBe(200);
    expect((await get('courses/200/assignments?page=2')).status).toBe(200);
    const refused = await get('courses/100/assignments?page=2');
    expect(refused).toMatchObject({ status: 401, text: expect.stringContaining('usuario') });
    expect(refused.headers).not.toHaveProperty('www-authenticate');
    expect((await get('courses/100/assignments?page=2')).status).toBe(200);
  });

  test.each([403, 429])('the deposits of parallel requests fill the bucket, as %i', async (status) => {
    const { school, get } = await open({ throttle: { status } });
    school.server.latency = 1000;
    const replies = await Promise.all(Array.from({ length: 20 }, () => get('users/self')));
    const refused = replies.find((reply) => reply.status === status);
    expect(refused.text).toContain('(Rate Limit Exceeded)');
    expect(refused.headers).not.toHaveProperty('retry-after');
    expect(replies.filter((reply) => reply.status === 200).length).toBeGreaterThanOrEqual(11);
  });

  test('a cookie is re-issued, lapses after a day, and sees no theme or verifier', async () => {
    const { school, get } = await open({ oldServer: true });
    const { cookie } = school.signInWithCookie();
    expect((await get(GROUPS)).text).toMatch(/<link rel.*verifier=/);
    school.campus.now += DAY / 2;
    const reply = await get(GROUPS, { ...anonymous, cookie, accept: '*/*' });
    expect(reply.text).toMatch(/^while\(1\);/);
    expect(reply.text).not.toMatch(/<link rel|verifier=/);
    school.campus.now += DAY * 0.75;
    expect((await get('courses', { ...anonymous, cookie })).status).toBe(401);
    const renewed = reply.headers['set-cookie'].split(';')[0];
    expect((await get('courses', { ...anonymous, cookie: renewed })).status).toBe(200);
    school.expireSignIn();
    expect((await get('courses')).text).toContain('Expired access token.');
  });
});

describe('courses and work', () => {
  test('optional parts need their include, and hidden totals are absent', async () => {
    const { json } = await open({ courses: { 200: { hiddenTotals: true } } });
    expect((await json('courses'))[0]).not.toHaveProperty('term');
    const [physics, history] = await json('courses?include[]=total_scores');
    expect(physics.enrollments[0]).toMatchObject({ computed_current_score: 85, computed_final_score: 8.5 });
    expect(history.enrollments[0]).not.toHaveProperty('computed_current_score');
  });

  test('the drop rule drops the score that costs most, not the lowest percentage', async () => {
    const { course, json } = await open();
    const scored = (id, score, points) =>
      work(id, 'Task', 101, { points, grade: { score, released: true, gradedAt: NOW } });
    course.groups[0].dropLowest = 1;
    course.work = [scored(1, 100, 100), scored(2, 50, 100), scored(3, 0, 2)];
    expect((await json('courses/100?include[]=total_scores')).enrollments[0].computed_current_score).toBe(
      98.04,
    );
  });

  test('an unreleased score loses its keys, and unopened work its instructions', async () => {
    const { get, assignment } = await open();
    expect((await assignment(112)).submission).not.toHaveProperty('score');
    expect((await get(GROUPS)).text).not.toContain('13.25');
    expect((await assignment(113)).submission).toMatchObject({ score: null, missing: true });
    expect(await assignment(115)).toMatchObject({ description: null, locked_for_user: true });
  });

  test('values move although nothing was edited', async () => {
    const { assignment } = await open();
    const [before, after] = [await assignment(113), await assignment(113)];
    expect(after.updated_at).not.toBe(before.updated_at);
    expect(after.submission.seconds_late).toBeGreaterThan(before.submission.seconds_late);
  });

  test('hidden tabs refuse their lists but not their contents', async () => {
    const { get } = await open({ courses: { 100: { hiddenTabs: ['files', 'pages', 'quizzes'] } } });
    const paths = ['files', 'pages', 'quizzes', 'files/152', 'pages/reading-guide/revisions/latest'];
    const replies = await Promise.all(paths.map((path) => get(`courses/100/${path}`)));
    expect(replies.map(({ status }) => status)).toEqual([403, 404, 404, 200, 200]);
  });

  test('an early start alone hides the newest announcements', async () => {
    const { course, json } = await open();
    course.announcements.push(post(122, 'Old', '', { postedAt: Date.parse('2026-12-02') }));
    const titles = async (query) =>
      (await json(`announcements?context_codes[]=course_100${query}`)).map(({ title }) => title);
    expect(await titles('')).toEqual(['Lab safety']);
    expect(await titles('&start_date=2026-12-01')).toEqual(['Old']);
  });

  test('the calendar gives today by default, and ignores the eleventh context', async () => {
    const { json } = await open();
    const filler = 'context_codes[]=course_1&'.repeat(10);
    expect(await json('calendar_events?context_codes[]=course_100')).toEqual([]);
    expect(await json(`calendar_events?all_events=true&${filler}context_codes[]=course_100`)).toEqual([]);
    const events = await json('calendar_events?all_events=true&per_page=100&context_codes[]=course_100');
    expect(events.map((event) => event.start_at)).toEqual(
      expect.arrayContaining(['2027-03-09T15:00:00Z', '2027-03-16T14:00:00Z']),
    );
  });

  test('the feed and the planner agree with an overridden date', async () => {
    const { school, get, json } = await open({
      work: { 114: { override: { name: 'Section B', classDueAt: night(2) } } },
    });
    const planned = (await json('planner/items?per_page=100')).find(
      (row) => row.plannable.title === 'Problem set 4',
    );
    expect(planned).toMatchObject({
      plannable_date: '2027-02-06T04:59:00Z',
      plannable: { due_at: '2027-02-04T04:59:00Z' },
    });
    const { text } = await get(school.feedUrl, anonymous);
    expect(text).toMatch(/UID:event-assignment-override-\d+\r\nDTSTART;VALUE=DATE;VALUE=DATE:20270205/);
    const events = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents('vevent');
    const event = events.find(
      (each) => each.getFirstPropertyValue('summary') === 'Problem set 4 (Section B) [PHY2010]',
    );
    expect(event.getFirstPropertyValue('url')).toContain(`#assignment_${school.idOf(114)}`);
  });
});

describe('files and traces', () => {
  test('storage serves a signed address, and fails on a credential', async () => {
    const { school, get, json } = await open();
    const { public_url: address } = await json('files/152/public_url');
    expect((await get(address, anonymous)).text).toContain('microstates');
    expect(school.violations).toEqual([]);
    expect((await get(address)).status).toBe(400);
    expect(school.violations).toHaveLength(1);
    expect(school.secrets().some((secret) => address.includes(secret))).toBe(true);
  });

  test('an overwritten file is found only through its replacement chain', async () => {
    const { school, course, get, json } = await open({ files: { 153: { replaces: 152 } } });
    course.modules[0].files = [textFile(153, 'entropy-notes.txt', 'New.')];
    expect((await get('courses/100/files/152')).status).toBe(404);
    const chain = 'replacement_chain_context_type=course&replacement_chain_context_id=100';
    expect(await json(`courses/100/files/152?${chain}`)).toMatchObject({ id: school.idOf(153), size: 4 });
  });

  test.each([
    'conversations/901',
    'courses/100/students/submissions?include[]=read_state',
    'courses/100/assignments/111',
    'courses/100/pages/reading-guide',
    'courses/100/pages?include[]=body',
    'courses/100/files/152?view=1',
    '/files/152/download',
    '/courses/100/assignments/111',
    'courses/100/module_item_redirect/1',
  ])('%s leaves a trace', async (path) => {
    const { school, get } = await open({ files: { 152: { mustView: true } } });
    await get(path, { ...anonymous, ...school.signInWithCookie() });
    expect(school.violations).not.toEqual([]);
  });

  test('the latest revision leaves none, unless the page is locked', async () => {
    const { school, get } = await open();
    await get('courses/100/pages/reading-guide/revisions/latest');
    expect(school.violations).toEqual([]);
    school.quirks.pages = { 141: { locked: true } };
    expect((await get('courses/100/pages/reading-guide/revisions/latest')).text).toContain('Carnot');
    expect(school.violations).toHaveLength(1);
  });
});

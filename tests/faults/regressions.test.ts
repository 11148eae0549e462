import { expect, onTestFinished, test } from 'vitest';
import { startCanvas } from '../../src/demo/canvas/index.ts';
import { HOUR } from '../../src/model/when.ts';
import { night, smallCampus, work } from '../support/small-campus.ts';
import { enrolled, newStudent, refOf } from '../support/student.ts';

const OUTAGE = { status: 503, body: 'Service Unavailable' };
const REFUSAL = {
  status: 403,
  headers: { 'content-type': 'application/json' },
  body: '{"status":"unauthorized"}',
};
const settings = { files: { download: false } };

/** Gives `reply` to the requests whose path matches, or with no arguments mends the school. */
function fail(school, path, reply) {
  school.server.intercept = (request, answer) => (path?.test(request.url.pathname) ? reply : answer(request));
}

async function newsOfSync(student, options) {
  student.now += HOUR;
  const changes = await student.changesIn(await student.sync(options));
  return changes.map(({ type, title }) => `${type} ${title}`);
}

test('work set after a first import that was cut short is news', async () => {
  const school = await startCanvas(smallCampus());
  onTestFinished(school.close);
  const student = await newStudent({ settings });
  await student.add(school);
  const stop = new AbortController();
  const progress = ({ done, total }) => done > total / 2 && stop.abort();
  fail(school, new RegExp(`${school.idOf(200)}/modules$`), new Promise(() => undefined));
  const { accounts } = await student.sync({ signal: stop.signal, progress });
  expect(accounts[0].problem.code).toBe('interrupted');

  fail(school);
  school.campus.courses[0].work.push(work(116, 'Problem set 5', 101, { dueAt: night(8) }));
  expect(await newsOfSync(student)).toEqual(['added Problem set 5']);
});

test('a course that opens while a list of the whole account fails is still one change', async () => {
  const campus = smallCampus();
  const [physics] = campus.courses.splice(0, 1);
  const { student, school } = await enrolled(startCanvas(campus), { settings });
  campus.courses.push(physics);
  fail(school, /calendar_events|planner|announcements$/, OUTAGE);
  expect(await newsOfSync(student)).toEqual(['opened Thermal Physics']);
  fail(school);
  expect(await newsOfSync(student)).toEqual([]);
});

test('a closed tool that opens after an outage is still news', async () => {
  const school = await startCanvas(smallCampus());
  const modules = new RegExp(`${school.idOf(100)}/modules$`);
  fail(school, modules, REFUSAL);
  const { student } = await enrolled(school, { settings });
  fail(school, modules, OUTAGE);
  expect(await newsOfSync(student)).toEqual([]);
  fail(school);
  expect(await newsOfSync(student)).toEqual(['opened Thermal Physics']);
});

test('a feed that has died keeps neither deleted work nor a withdrawn date alive', async () => {
  const school = await startCanvas(smallCampus());
  const { student, campus } = await enrolled(school, { settings, feedUrl: school.feedUrl });
  fail(school, /\.ics$/, { status: 404 });
  campus.courses[0].work.splice(3, 1);
  campus.courses[1].work[1].dueAt = undefined;
  expect(await newsOfSync(student)).toEqual(
    expect.arrayContaining(['changed Essay on 1848', 'gone Problem set 4']),
  );
  expect(await student.ask('list_deadlines')).not.toMatch(/Essay on 1848|Problem set 4/);
});

test('a quick sync sees a date withdrawn from a quiz that is yet to open', async () => {
  const { student, campus } = await enrolled(startCanvas(smallCampus()), { settings });
  campus.courses[0].work[4].dueAt = undefined;
  expect(await newsOfSync(student, { depth: 'quick' })).toEqual(['changed Heat quiz']);
  expect(await newsOfSync(student)).toEqual([]);
});

test('deleted work keeps its instructions, though a module outlived it', async () => {
  const { student, campus } = await enrolled(startCanvas(smallCampus()), { settings });
  const ref = refOf(await student.ask('list_deadlines'), 'Problem set 3');
  campus.courses[0].work.splice(2, 1);
  await student.sync({ depth: 'quick' });
  await student.sync();
  expect(await student.ask('read', { ref })).toMatch(/No longer visible[^]*Instructions for Problem set 3/);
});

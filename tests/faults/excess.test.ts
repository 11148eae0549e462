import { zipSync } from 'fflate';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream';
import { setInterval } from 'node:timers/promises';
import { constants, deflateRawSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { startFeed } from '../../src/demo/ics/index.ts';
import { redirect } from '../../src/demo/loopback.ts';
import { HOUR } from '../../src/model/when.ts';
import { event } from '../feed/ical.ts';
import { night, smallCampus, textFile } from '../support/small-campus.ts';
import { enrolled, refOf } from '../support/student.ts';
import { cappedRun } from './capped-run.ts';
import { SOURCES, startSchool } from './schools.ts';

const listsOnly = { settings: { files: { download: false } } };

function* flood() {
  for (const chunk = Buffer.alloc(65_536, '[1,'); ;) yield chunk;
}

const trickle = () => setInterval(20, ' ');

/** A server whose every answer goes on for ever. */
async function endless(port = 0, body = flood) {
  const server = createServer((_, response) => pipeline(body(), response, () => undefined));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test('an endless answer is refused by its size', async () => {
  const { student, school } = await enrolled(startSchool('canvas'), listsOnly);
  await school.close();
  await endless(Number(new URL(school.url).port));
  expect(await cappedRun(student, ['sync'])).toEqual({
    code: 1,
    said: expect.stringMatching(/too-large.*32 MB/),
  });
  expect(await student.ask('list_deadlines')).toContain('Problem set 4');
});

test('an answer that trickles is refused by its rate', async () => {
  const settings = { ...listsOnly.settings, sync: { timeoutSeconds: 0.5 } };
  const { student, school } = await enrolled(startSchool('canvas'), { settings });
  await school.close();
  await endless(Number(new URL(school.url).port), trickle);
  expect(await cappedRun(student, ['sync'])).toEqual({
    code: 1,
    said: expect.stringContaining('too slowly'),
  });
  expect(await student.ask('list_deadlines')).toContain('Problem set 4');
});

test('an endless download is left out by its size', async () => {
  const { student, school, campus } = await enrolled(startSchool('brightspace'));
  const storage = await endless();
  campus.courses[0].modules[0].files.push(textFile(153, 'stream.txt', 'Short, it says.'));
  school.server.intercept = async (request, answer) => {
    const reply = await answer(request);
    return Buffer.from(reply.body ?? '').toString() === 'Short, it says.' ? redirect(storage) : reply;
  };
  await cappedRun(student, ['sync', '--deep']);
  const ref = refOf(await student.ask('get_outline', { course: 'PHY2010' }), 'stream');
  expect(await student.ask('read', { ref })).toContain('100 MB');
});

test.for(SOURCES)('%s: a page nested 100,000 deep is a gap that hides no deadline', async (source) => {
  const { student, school, campus, wait } = await enrolled(startSchool(source), listsOnly);
  const nested = '<div>'.repeat(100_000);
  const [physics] = campus.courses;
  Object.assign(physics.work[3], { html: `${nested}Deep`, dueAt: night(12) });
  // VTOP has no instructions, but all its answers are pages.
  school.server.intercept = async (request, answer) => {
    const reply = await answer(request);
    return /exam.*schedule/i.test(request.url.pathname) ? { ...reply, body: nested + reply.body } : reply;
  };
  wait(HOUR);
  await student.add(school);
  const { said } = await cappedRun(student, ['sync', '--deep']);
  expect(said).not.toContain('[internal]');
  expect(said).toMatch(/nest|deep/i);
  expect(await student.changesIn({ since: 0 })).toContainEqual(
    expect.objectContaining({ title: 'Problem set 4', topic: 'deadlines' }),
  );
});

/** A zip of 3 MB whose one member holds 3 GB, and says that it holds `declared` bytes. */
function bomb(declared) {
  const block = deflateRawSync(Buffer.alloc(2 ** 24, 'a'), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(192).fill(block), deflateRawSync('')]);
  const zip = Buffer.from(zipSync({ 'word/document.xml': packed }, { level: 0 }));
  for (const method of [8, zip.lastIndexOf('PK\x01\x02') + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(declared, method + 14);
  }
  return zip;
}

test.for([
  ['says so', 3 * 2 ** 30, 'unpacks to'],
  ['lies about it', 1000, 'damaged'],
])(
  'a zip that expands to 3 GB and %s is refused, and the other files are read',
  async ([, declared, reason]) => {
    const school = await startSchool('canvas');
    const { student, campus } = await enrolled(school, listsOnly);
    student.configure({});
    campus.courses[0].modules[0].files.push({
      ...textFile(153, 'bomb.zip', bomb(declared)),
      mediaType: 'application/zip',
    });
    await cappedRun(student, ['sync']);
    const ref = refOf(await student.ask('get_outline', { course: 'PHY2010' }), 'bomb.zip');
    expect(await student.ask('read', { ref })).toContain(reason);
    expect(await student.ask('search', { query: 'microstates' })).toContain('entropy-notes');
  },
);

test('endless repeat rules are left out as a gap, and the rest of the feed is read', async () => {
  const { student, school } = await enrolled(
    startFeed(smallCampus()).then((feed) => Object.assign(feed, { source: 'ics' })),
  );
  const rules = [
    'SECONDLY',
    'HOURLY',
    'DAILY;BYMONTH=2;BYMONTHDAY=30',
    'YEARLY;BYMONTH=2;BYMONTHDAY=30',
    'MONTHLY;BYDAY=5MO;BYMONTHDAY=1',
  ];
  const entries = Array.from({ length: 500 }, (_, n) =>
    event(n, `SUMMARY:Loop ${n}`, 'DTSTART:19700101T090000Z', `RRULE:FREQ=${rules[n % rules.length]}`),
  );
  school.server.intercept = async (request, answer) => {
    const reply = await answer(request);
    return { ...reply, body: reply.body.replace('BEGIN:VEVENT', `${entries.flat().join('\r\n')}\r\n$&`) };
  };
  school.campus.courses[0].work[3].dueAt = night(2);
  expect(await cappedRun(student, ['sync'])).toEqual({
    code: 3,
    said: expect.stringMatching(/Gap \[incomplete].*repeat/),
  });
  expect(await student.ask('list_changes')).toContain('Problem set 4');
});

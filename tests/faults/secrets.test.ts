import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startFeed } from '../../src/demo/ics/index.ts';
import { json } from '../../src/demo/loopback.ts';
import { HOUR } from '../../src/model/when.ts';
import { night, smallCampus } from '../support/small-campus.ts';
import { newStudent } from '../support/student.ts';
import { allRefs, askEverything } from './questions.ts';
import { SOURCES, startSchool } from './schools.ts';

/** An error page that quotes the whole request, as a careless proxy's does. */
const echo = ({ url, headers, body }, status) =>
  json({ message: [url, body, headers], errors: [url] }, status);

test(
  'no secret reaches the store, the logs, a report, an export or an answer',
  { timeout: 600_000 },
  async () => {
    const schools = await Promise.all(SOURCES.map(startSchool));
    const feed = await startFeed(smallCampus());
    const everyone = [...schools, feed];
    onTestFinished(() => Promise.all(everyone.map((each) => each.close())));
    const student = await newStudent();
    const outputs = new Map();
    async function run(args, input) {
      const { code, stdout, stderr } = await student.run(...args, { input, env: { COURSEPACK_DEBUG: '1' } });
      outputs.set(`output ${outputs.size + 1}, of ${args[0]}`, stdout + stderr);
      return code;
    }

    for (const school of schools) {
      const { token, cookie } = school.signIn();
      const way = [
        token ? '--token-stdin' : '--cookie-stdin',
        ...(school.feedUrl ? ['--feed', school.feedUrl] : []),
      ];
      expect(await run(['add', school.source, school.url, ...way], token ?? cookie)).toBe(0);
    }
    expect(await run(['add', 'ics', feed.url])).toBe(0);
    expect(await run(['sync'])).toBe(0);

    for (const { campus } of everyone) campus.courses[0].work[3].dueAt = night(2);
    for (const { server } of everyone) {
      server.intercept = (request, answer) => {
        const turn = server.requests.length % 7;
        return turn < 4 ? answer(request) : echo(request, [200, 400, 500][turn - 4]);
      };
    }
    expect(await run(['sync', '--deep', '--json'])).not.toBe(0);
    for (const { server } of everyone) server.intercept = undefined;
    for (const school of schools) school.expireSignIn();
    feed.resetLink();
    student.now += 13 * HOUR;
    await run(['schedule', 'run']);
    await run(['doctor']);
    expect(await run(['accounts', '--json'])).toBe(0);
    expect(await run(['report', '--output', join(student.home, 'report.html')])).toBe(0);
    expect(await run(['export', 'calendar', join(student.home, 'courses.ics')])).toBe(0);
    outputs.set('answers', JSON.stringify(await askEverything(student.client, await allRefs(student))));
    const elsewhere = await newStudent();
    expect(await run(['export', 'files', join(elsewhere.home, 'courses')])).toBe(0);

    const files = new Map([...filesIn(student.home), ...filesIn(elsewhere.home)]);
    const secrets = everyone.flatMap((each) => each.secrets());
    const holders = [...outputs, ...files]
      .filter(([, text]) =>
        secrets.some((secret) => text.includes(secret) || text.includes(encodeURIComponent(secret))),
      )
      .map(([name]) => name.replace(/^credentials.*/, 'credentials'));
    // Finding them where they belong shows that the search works.
    expect(new Set(holders)).toEqual(new Set(['credentials']));
    expect([...outputs.values()].join()).toContain('debug: GET');
    expect([...files.keys()]).toEqual(
      expect.arrayContaining(['coursepack.db', 'schedule.log', 'report.html']),
    );
  },
);

function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
}

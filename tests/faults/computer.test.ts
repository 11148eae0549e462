import { randomBytes } from 'node:crypto';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR } from '../../src/model/when.ts';
import { storePath } from '../../src/store/home.ts';
import { night, textFile } from '../support/small-campus.ts';
import { enrolled, newStudent } from '../support/student.ts';
import { cappedRun } from './capped-run.ts';
import { signIn, startSchool } from './schools.ts';
import { expectSoundStore } from './soundness.ts';

const isWindows = process.platform === 'win32';
const succeeds = (command, ...args) => spawnSync(command, args).status === 0;

/** Gives the school news that takes room: a moved deadline, a long text and a large file. */
function addBulk({ courses: [physics] }) {
  physics.work[3].dueAt = night(2);
  physics.announcements[0].html += `<p>${randomBytes(150_000).toString('hex').replace(/.{9}/g, '$& ')}</p>`;
  physics.modules[0].files.push(textFile(153, 'data.bin', randomBytes(1_500_000)));
}

async function expectRecovery(student) {
  expectSoundStore(student.home);
  expect(await student.sync()).toMatchObject({ outcome: 'complete' });
  const changes = await student.changesIn({ since: 0 });
  expect(changes.map(({ title }) => title)).toEqual(['Problem set 4', 'Lab safety', 'data.bin']);
}

test('a disk that fills up at any stage is named, and costs nothing', async ({ skip }) => {
  const school = await startSchool('canvas');
  const student = await newStudent({ keep: true });
  const { home } = student;
  const isMounted = succeeds('mount', '-t', 'tmpfs', '-o', 'size=32m,mode=700', 'tmpfs', home);
  onTestFinished(async () => {
    if (isMounted) execFileSync('umount', ['--lazy', home]);
    await Promise.all([student.close(), school.close()]);
  });
  skip(!isMounted, 'It takes the right to mount a small disk.');
  student.configure({});
  await signIn(student, school);
  await student.sync();
  addBulk(school.campus);

  const ballast = join(home, 'ballast');
  for (const free of [0, 200_000, 1_200_000]) {
    expect(() => writeFileSync(ballast, Buffer.alloc(33 * 2 ** 20))).toThrow('ENOSPC');
    truncateSync(ballast, statSync(ballast).size - free);
    expect(await cappedRun(student, ['sync'])).toEqual({ code: 1, said: expect.stringContaining('is full') });
    expect(await student.ask('list_deadlines')).toContain('Problem set 4');
  }
  rmSync(ballast);
  await expectRecovery(student);
});

test.skipIf(isWindows)('a limit on the size of files reads as a full disk', async () => {
  const { student, campus } = await enrolled(startSchool('canvas'));
  addBulk(campus);
  const limited = ['sh', '-c', 'ulimit -f 1000 && exec "$@"', 'sh'];
  expect(await cappedRun(student, ['sync'], limited)).toEqual({
    code: 1,
    said: expect.stringContaining('is full'),
  });
  await expectRecovery(student);
});

test.skipIf(isWindows)('a read-only folder stops a sync with advice, and still answers', async ({ skip }) => {
  // Root ignores modes until it gives up that power.
  const wrapper = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
  skip(wrapper.length > 0 && !succeeds(...wrapper, 'true'), 'Root cannot be made to heed modes here.');
  const { student, campus } = await enrolled(startSchool('canvas'));
  addBulk(campus);
  const paths = ['', ...readdirSync(student.home, { recursive: true })].map((name) =>
    join(student.home, name),
  );
  const allow = (bits) =>
    paths.forEach((path) => chmodSync(path, bits | (statSync(path).isDirectory() ? 0o100 : 0)));

  allow(0o400);
  try {
    const refused = { code: 1, said: expect.stringContaining('may not write') };
    expect(await cappedRun(student, ['sync'], wrapper)).toEqual(refused);
    expect(await cappedRun(student, ['schedule', 'run'], wrapper)).toEqual(refused);
    expect(await cappedRun(student, ['due'], wrapper)).toEqual({
      code: 0,
      said: expect.stringContaining('Problem set 4'),
    });
  } finally {
    allow(0o600);
  }
  await expectRecovery(student);
});

test.for([
  ['overwritten in the middle', (bytes) => bytes.fill(0xa5, 8 * 4096)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
])('a database %s is called damaged, and never answers with a part', async ([, damage]) => {
  const { student } = await enrolled(startSchool('canvas'), { settings: { files: { download: false } } });
  const path = storePath(student.home);
  writeFileSync(path, damage(readFileSync(path)));
  await expect(student.ask('list_deadlines')).rejects.toThrow('is damaged');
  expect(await cappedRun(student, ['sync'])).toEqual({
    code: 1,
    said: expect.stringContaining('is damaged'),
  });
});

test('a clock set back is a gap, stops no sync, and hides no change', async () => {
  const { student, campus } = await enrolled(startSchool('canvas'), {
    settings: { files: { download: false } },
  });
  student.now -= 3 * DAY;
  expect(await student.ask('list_deadlines')).toContain('Gap [clock-wrong]');

  campus.courses[0].work[3].dueAt = night(2);
  const report = await student.sync();
  expect(await student.changesIn(report)).toMatchObject([{ title: 'Problem set 4' }]);

  student.now += 3 * DAY + HOUR;
  expect(await student.ask('list_deadlines')).toContain('Gap [stale]');
  expect(await student.changesIn(await student.sync())).toEqual([]);
  expect((await student.run('diff')).stdout).toContain('Problem set 4');
});

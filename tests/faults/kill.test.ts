import fc from 'fast-check';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/model/package-file.ts';
import { HOUR } from '../../src/model/when.ts';
import { journalPosition } from '../../src/store/journal.ts';
import { newStudent } from '../support/student.ts';
import { anEdit, editorOf } from './edits.ts';
import { factsAt, hear, itemsOf } from './facts.ts';
import { signIn, SOURCES, startSchool } from './schools.ts';
import { expectSoundStore } from './soundness.ts';

// For the full set: FAULT_KILLS=200 npx vitest run tests/faults/kill
const KILLS = Number(process.env.FAULT_KILLS ?? 8);
const SEED = Number(process.env.FAULT_SEED ?? 1);
/** A student's first kill hits the first import, and the others hit syncs that have news to find. */
const KILLS_PER_STUDENT = Math.min(10, Math.ceil(KILLS / 4));

const aRound = fc.record({
  edits: fc.array(
    anEdit.filter(({ name }) => !name.endsWith('a file')),
    { minLength: 2, maxLength: 4 },
  ),
  /** The kill comes this many milliseconds after this share of a sync's requests. */
  percent: fc.noBias(fc.integer({ min: 1, max: 100 })),
  delay: fc.noBias(fc.oneof({ arbitrary: fc.nat(30), weight: 3 }, { arbitrary: fc.nat(400), weight: 1 })),
});

const students = Array.from({ length: Math.ceil(KILLS / KILLS_PER_STUDENT) }, (_, number) => ({
  number,
  student: `student ${number + 1}`,
  source: SOURCES[number % 4],
}));

test.for(students)(
  '$source, $student: a killed sync leaves a sound store, and the next loses and doubles nothing',
  { timeout: KILLS_PER_STUDENT * 60_000 },
  async ({ source, number }) => {
    const school = await startSchool(source);
    onTestFinished(school.close);
    const { campus } = school;
    const settings = { timeZone: campus.zone };
    const student = await newStudent({ settings });
    const [edit, beliefs] = [editorOf(campus), factsAt(campus)];
    const [notes] = campus.courses[0].modules[0].files;
    // Only a deep sync finds every replaced file on VTOP.
    const depth = source === 'vtop' ? 'deep' : 'normal';

    // A twin who is never killed shows how long a first import is, and in the end what the store should hold.
    const twin = await newStudent({ settings });
    await signIn(twin, school);
    await twin.sync({ depth });
    let requests = school.server.requests.length;

    const rounds = fc.sample(aRound, { numRuns: 10 * KILLS_PER_STUDENT, seed: SEED * 1000 + number });
    for (let round = 0, kills = 0; kills < KILLS_PER_STUDENT; round++) {
      const { edits, percent, delay } = rounds[round];
      const replacesFile = round % 4 === 1;
      if (round > 0) {
        student.now = campus.now += 21 * HOUR;
        edits.forEach(edit);
        if (replacesFile)
          Object.assign(notes, {
            modifiedAt: campus.now,
            bytes: () => Buffer.from(`Entropy draft${round}.`),
          });
        student.now = campus.now += HOUR;
      }
      await signIn(student, school);
      const since = await student.workspace(({ db }) => journalPosition(db));
      const request = Math.ceil((percent * requests) / 100);
      if (await killSync(student, school, { depth, request, delay })) kills++;

      expect(await student.ask('list_coursework')).toMatch(round > 0 ? /\[i\d+]/ : /\[i\d+]|Cannot tell/);
      expectSoundStore(student.home);
      school.server.requests.length = 0;
      // A list that has turned empty is believed on its second read.
      const first = await student.sync({ depth });
      requests = school.server.requests.length;
      if (first.outcome !== 'complete')
        expect(await student.sync({ depth })).toMatchObject({ outcome: 'complete' });

      hear(beliefs, await student.changesIn({ since }), campus.zone);
      expect(beliefs, `what the reports add up to in round ${round}`).toEqual(factsAt(campus));
      const rows = await journalRows(student, since);
      expect(rows, 'the journal, where a report would fold a double').toEqual([...new Set(rows)]);
      expect(rows.filter((row) => row.includes('"bytes"'))).toHaveLength(replacesFile ? 1 : 0);
      if (replacesFile)
        expect(await student.ask('search', { query: `draft${round}` })).toContain('entropy-notes');
    }

    twin.now = student.now;
    await signIn(twin, school);
    for (const each of [twin, twin, student]) await each.sync({ depth: 'deep' });
    expect(await itemsOf(student)).toEqual(await itemsOf(twin));
  },
);

/** Whether the kill came before the sync's own end. */
async function killSync(student, school, { depth, request, delay }) {
  const command = [packageFile('dist/coursepack.cjs'), 'sync', ...(depth === 'deep' ? ['--deep'] : [])];
  const child = spawn(process.execPath, command, { env: student.env(), stdio: 'ignore' });
  let seen = 0;
  school.server.intercept = (incoming, answer) => {
    if (++seen === request) setTimeout(() => child.kill('SIGKILL'), delay);
    return answer(incoming);
  };
  const [, signal] = await once(child, 'exit');
  school.server.intercept = undefined;
  return signal === 'SIGKILL';
}

function journalRows(student, since) {
  return student.workspace(async ({ db }) => {
    const columns = ['course_id', 'item_id', 'resource', 'type', 'fields'];
    const rows = await db.selectFrom('changes').select(columns).where('id', '>', since).execute();
    return rows.map((row) => Object.values(row).join());
  });
}

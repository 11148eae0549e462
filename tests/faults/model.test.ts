import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/model/when.ts';
import { newStudent } from '../support/student.ts';
import { anEdit, editorOf } from './edits.ts';
import { answersOf, factsAt, hear, itemsOf } from './facts.ts';
import { aMishap, inflict } from './mishaps.ts';
import { signIn, SOURCES, startSchool } from './schools.ts';

// For a longer search: FAULT_RUNS=200 FAULT_SEED=7 npx vitest run tests/faults/model
const numRuns = Number(process.env.FAULT_RUNS ?? 4);
const seed = Number(process.env.FAULT_SEED ?? 1);
// FAULT_PATH replays the one history that a failure names, and FAULT_SHRINK looks for a shorter one.
const path = process.env.FAULT_PATH;
const endOnFailure = !process.env.FAULT_SHRINK;

const aStep = fc.record({
  edits: fc.array(anEdit, { maxLength: 4 }),
  hours: fc.constantFrom(1, 21),
  depth: fc.constantFrom('normal', 'quick', 'deep'),
  mishap: fc.option(aMishap, { freq: 4, nil: undefined }),
});
const aHistory = fc.array(aStep, { minLength: 1, maxLength: 6, size: 'max' });

test.for(SOURCES)(
  '%s: whatever is edited and whatever fails, nothing is lost, told twice or overclaimed',
  { timeout: numRuns * 60_000 },
  (source) =>
    fc.assert(
      fc.asyncProperty(aHistory, (history) => liveThrough(history, source)),
      { numRuns, seed: seed * 10 + SOURCES.indexOf(source), path, endOnFailure },
    ),
);

async function liveThrough(history, source) {
  const school = await startSchool(source);
  const { campus } = school;
  const options = { keep: true, settings: { timeZone: campus.zone, files: { download: false } } };
  const [student, newcomer] = [await newStudent(options), await newStudent(options)];
  const edit = editorOf(campus);
  const beliefs = factsAt(campus);

  const story = [];

  async function live({ edits = [], hours = 1, depth = 'deep', mishap }) {
    student.now = campus.now += (hours * HOUR) / 2;
    edits.forEach(edit);
    student.now = campus.now += (hours * HOUR) / 2;
    await signIn(student, school);
    const report = await student.sync({ depth, signal: mishap && inflict(school, mishap) });
    school.server.intercept = undefined;

    const truth = factsAt(campus);
    const changes = await student.changesIn(report);
    story.push(
      `${edits.map(({ name, n }) => `${name} (${n})`).join(', ')}; ${hours} h; ${depth}; ${Object.values(mishap ?? {}).join(' ')}` +
        ` → ${report.outcome}: ${changes.map(({ type, kind, title }) => `${type} ${kind} ${title}`).join(', ')}`,
    );
    const present = new Set([...Object.keys(truth.work), ...Object.keys(truth.notices)]);
    const wronglyGone = changes.filter(({ type, title }) => type === 'gone' && present.has(title));
    expect(wronglyGone).toEqual([]);
    hear(beliefs, changes, campus.zone);
    for (const [name, { coverage, facts }] of Object.entries(await answersOf(student, campus.zone))) {
      const vouches = coverage.gaps.length === 0 && coverage.readAt === student.now;
      // A quick sync leaves some lists unread, and deleted work stays until they all agree.
      const matches = depth === 'quick' ? 'toMatchObject' : 'toEqual';
      if (vouches) expect(facts, `${name}, with full coverage`)[matches](truth[name]);
    }
    return { ...report, changes };
  }

  try {
    await live({});
    for (const step of history) await live(step);
    // A list that has turned empty is believed on its second read.
    if ((await live({})).outcome !== 'complete')
      expect(await live({})).toMatchObject({ outcome: 'complete' });
    expect(beliefs, 'what the reports add up to').toEqual(factsAt(campus));

    newcomer.now = student.now;
    await signIn(newcomer, school);
    await newcomer.sync();
    expect(await itemsOf(student), 'against a first import').toEqual(await itemsOf(newcomer));
    expect(school.violations).toEqual([]);
  } catch (error) {
    error.message += `\n${source}:\n${story.join('\n')}`;
    throw error;
  } finally {
    await Promise.all([student.close(), newcomer.close(), school.close()]);
  }
}

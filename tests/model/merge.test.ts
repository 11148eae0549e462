import { expect, test } from 'vitest';
import { mergeSightings } from '../../src/model/merge.ts';
import { exactly, inferredEndOf } from '../../src/model/when.ts';

const ZONE = 'America/New_York';
const friday = exactly(Date.parse('2027-02-05T22:00:00Z'));
const monday = exactly(Date.parse('2027-02-08T22:00:00Z'));

function sighting(origin, fields, { state = 'seen', changedRun = 1, readRun = changedRun } = {}) {
  return {
    observation: { key: 'a', kind: 'assignment', title: origin, origin, ...fields },
    state,
    changedRun,
    readRun,
  };
}
const merge = (...sightings) => mergeSightings(sightings, ZONE);

test('each field comes from the most trusted origin that knows it', () => {
  const merged = merge(
    sighting('module', { dates: { due: friday } }),
    sighting('list', { body: 'Text', dates: {} }),
  );
  expect(merged).toMatchObject({ title: 'list', body: 'Text', dates: { due: friday } });
});

test('a newer feed that gives the same day keeps the exact time', () => {
  const feed = sighting('feed', { dates: { due: inferredEndOf('2027-02-05', ZONE) } }, { changedRun: 5 });
  expect(merge(sighting('list', { dates: { due: friday } }), feed).dates.due).toEqual(friday);
});

test('a different day wins only if it was read later, and is otherwise shown beside the first', () => {
  const feed = sighting('feed', { dates: { due: monday } }, { changedRun: 5 });
  const list = (readRun) => sighting('list', { dates: { due: friday } }, { readRun });
  expect(merge(list(4), feed)).toMatchObject({ dates: { due: monday }, datedBy: 'feed' });
  expect(merge(list(5), feed)).toMatchObject({
    dates: { due: friday },
    conflicts: [{ origin: 'feed', when: monday }],
  });
});

test('an origin last read before the date moved does not dispute it', () => {
  const list = sighting('list', { dates: { due: monday } }, { changedRun: 7 });
  expect(merge(list, sighting('calendar', { dates: { due: friday } })).conflicts).toBeUndefined();
});

test("a feed that keeps the class's date does not undo an extension", () => {
  const list = sighting('list', { dates: { due: monday, extendedFrom: friday } });
  const merged = merge(list, sighting('feed', { dates: { due: friday } }, { changedRun: 9 }));
  expect([merged.dates.due, merged.conflicts]).toEqual([monday, undefined]);
});

test.for([
  [['gone', 'seen'], true],
  [['aged', 'aged'], true],
  [['gone', 'aged'], false],
  [['gone', 'gone'], false],
])('with its origins %j, visible is %s', ([[list, feed], visible]) => {
  expect(
    merge(sighting('list', {}, { state: list }), sighting('feed', {}, { state: feed })) !== undefined,
  ).toBe(visible);
});

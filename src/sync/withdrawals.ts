import { DATE_KINDS, type Observation } from '../model/item.ts';
import { byTrust, originOf } from '../model/merge.ts';
import { amendObservation, setObservationState, sightingsOf } from '../store/observations.ts';
import type { Recording } from './item-recorder.ts';

// A merge fills what one origin lacks from the others. So what the school takes away would live on in an origin
// that is not read again, such as a feed whose address has been reset. Its next read may put it back.

/** Takes the dates that this scope gave until now, and no longer does, from the origins that only echoed them. */
export async function withdrawDroppedDates(
  { db, run, scopeId }: Recording,
  itemId: number,
  latest: Observation,
): Promise<void> {
  const sightings = await sightingsOf(db, itemId);
  const before = sightings.find((each) => each.scopeId === scopeId)?.observation;
  // A lock that has just closed may hide dates that still hold.
  if (latest.locked && !before?.locked) return;
  const dropped = DATE_KINDS.filter((kind) => before?.dates?.[kind] && !latest.dates?.[kind]);
  for (const { observation, readRun, scopeId: scope_id } of sightings) {
    const isEcho = readRun < run.id && byTrust(latest, observation) <= 0;
    if (!isEcho || !dropped.some((kind) => observation.dates?.[kind])) continue;
    const dates = { ...observation.dates, ...Object.fromEntries(dropped.map((kind) => [kind, undefined])) };
    await amendObservation(db, { scope_id, item_id: itemId }, { ...observation, dates });
  }
}

/** A feed only backs the lists up, so it cannot keep an item visible that its own list has dropped. */
export async function withdrawFromFeed({ db, scopeId }: Recording, itemId: number): Promise<void> {
  const sightings = await sightingsOf(db, itemId);
  if (!sightings.some((each) => each.scopeId === scopeId && originOf(each.observation) === 'list')) return;
  for (const { observation, state, scopeId: scope_id } of sightings) {
    if (state === 'seen' && originOf(observation) === 'feed')
      await setObservationState(db, { scope_id, item_id: itemId }, 'aged');
  }
}

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as z from 'zod';
import { DAY, HOUR, MINUTE } from '../../src/model/when.ts';
import { NOW, storeFolder } from './lab.ts';
import { type School, type Size, withSchool } from './school.ts';
import { runSync, settle, type SyncRun, syncRunSchema } from './student.ts';

export const ROUND_TRIP_MS = 100;

const TERM_TO_TERM = 26 * 7 * DAY;
/** The campus is this far into its term. */
const NIGHTS_SO_FAR = 35;
const NIGHTS_A_TERM = 90;
const NIGHTS_A_SYNC = 15;
const LAST_SYNC_AT = NOW - HOUR;

const syncsSchema = z.object({ first: syncRunSchema, quick: syncRunSchema, 'no change': syncRunSchema });

export interface Store {
  home: string;
  syncs: z.infer<typeof syncsSchema>;
}

/** Files and changes take one path from every source, so only the store that the tools are timed on has them. */
export const isFull = (source: string): boolean => source === 'canvas';

/** A store that the built command has filled from a simulated school, and what those syncs cost. Made on first use. */
export async function storeOf(source: string, size: Size): Promise<Store> {
  const home = storeFolder(`${source}-${size}`);
  const record = `${home}.json`;
  if (!existsSync(record)) {
    console.error(`Syncing a ${size} from ${source}...`);
    rmSync(home, { recursive: true, force: true });
    settle(home, { download: isFull(source) });
    const syncs = await withSchool({ source, size, now: LAST_SYNC_AT }, (school) => seed(home, school));
    writeFileSync(record, JSON.stringify(syncs));
  }
  return { home, syncs: syncsSchema.parse(JSON.parse(readFileSync(record, 'utf8'))) };
}

async function seed(home: string, school: School): Promise<Store['syncs']> {
  const stretches = isFull(school.source) ? history(school.size) : [];
  const [opening] = stretches;
  const first = await runSync(home, school, {
    now: opening ? opening.until - opening.nights * DAY : LAST_SYNC_AT,
    // A degree's thousands of round trips would take minutes, and show nothing that a term's do not.
    latency: school.size === 'term' ? ROUND_TRIP_MS : 0,
  });
  for (const stretch of stretches) {
    await school.tell({ do: 'passNights', ...stretch });
    await runSync(home, school, { now: stretch.until });
  }
  const again = (minutes: number, flags: string[] = []): Promise<SyncRun> =>
    runSync(home, school, { now: LAST_SYNC_AT + minutes * MINUTE, latency: ROUND_TRIP_MS, flags });
  return { first, quick: await again(15, ['--quick']), 'no change': await again(30) };
}

/** The nights of this term so far and, for a degree, of the two terms before it. Oldest first. */
function history(size: Size): { termsAgo: number; nights: number; until: number }[] {
  return (size === 'term' ? [0] : [2, 1, 0]).flatMap((termsAgo) => {
    const opensAt = LAST_SYNC_AT - termsAgo * TERM_TO_TERM - NIGHTS_SO_FAR * DAY;
    const length = termsAgo === 0 ? NIGHTS_SO_FAR : NIGHTS_A_TERM;
    // The last night has a sync of its own, so that "since yesterday" holds a day's changes.
    const ends = Array.from({ length }, (_, night) => night + 1).filter(
      (night) => night % NIGHTS_A_SYNC === 0 || (termsAgo === 0 && night >= length - 1),
    );
    return ends.map((end, at) => ({
      termsAgo,
      nights: end - (ends[at - 1] ?? 0),
      until: opensAt + end * DAY,
    }));
  });
}

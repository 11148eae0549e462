import { sql } from 'kysely';
import type { Passage } from '../../model/passage.ts';
import { listOf } from '../search/passages.ts';
import type { Db } from '../tables.ts';

/** Where a passage is, without its text. */
export interface Place {
  position: number;
  locator: string;
}

/** With a `number`, only those that end in it or are ranges, which spares looking at each row of a long sheet. */
export function placesIn(db: Db, digest: string, number?: number): Promise<Place[]> {
  return db
    .selectFrom('passages')
    .select(['position', 'locator'])
    .where('digest', '=', digest)
    .$if(number !== undefined, (query) =>
      query.where((where) => where('locator', 'like', `% ${number}`).or('locator', 'like', '%-%')),
    )
    .orderBy('position')
    .execute();
}

/** Much quicker than `placesIn` for a long document. */
export function placesCalled(db: Db, digest: string, locator: string): Promise<Place[]> {
  return db
    .selectFrom('passages')
    .select(['position', 'locator'])
    .where('digest', '=', digest)
    .where(sql`locator collate nocase`, '=', locator)
    .orderBy('position')
    .execute();
}

/** Up to `limit` passages from a position on: of all, or of those at `places`. */
export async function passagesFrom(
  db: Db,
  digest: string,
  { from, limit, places }: { from: number; limit: number; places?: Place[] },
): Promise<(Passage & Place)[]> {
  const rows = await db
    .selectFrom('passages')
    .select(['position', 'locator', 'text', 'page', 'ocr'])
    .where('digest', '=', digest)
    .where('position', '>=', from)
    .$if(places !== undefined, (query) =>
      query.where('position', 'in', listOf((places ?? []).map(({ position }) => position))),
    )
    .orderBy('position')
    .limit(limit)
    .execute();
  return rows.map(({ page, ocr, ...row }) => ({
    ...row,
    page: page ?? undefined,
    ocr: ocr ? true : undefined,
  }));
}

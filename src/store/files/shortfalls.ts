import { sql } from 'kysely';
import type { Selection } from '../queries/entries.ts';
import { remembered } from '../queries/snapshot.ts';
import { listOf } from '../search/passages.ts';
import type { DownloadsTable } from './tables.ts';

/** Files whose text is missing or may be out of date, all for one reason. */
export interface Shortfall {
  accountId: number;
  /** `outdated` has the bytes of an earlier revision, and `scanned` has pages that await OCR. */
  state: 'unfetched' | 'outdated' | 'unread' | 'unreadable' | 'scanned';
  code: DownloadsTable['problem_code'];
  cause: string | null;
  files: number;
  /** A few of them, with commas between. */
  ids: string;
}

/** Each part walks an index of only the files that fall short. */
export const shortfallsIn = remembered(
  async (db, { courseIds, accountIds }: Selection): Promise<Shortfall[]> => {
    const isSelected = sql`gone_at is null and
    (+course_id in ${listOf(courseIds)} or (+course_id is null and +account_id in ${listOf(accountIds)}))`;
    const { rows } = await sql<Shortfall>`
    select account_id as accountId, state, code, cause, count(*) as files, substr(group_concat(id), 1, 80) as ids
    from (
      select id, account_id, 'unfetched' as state, problem_code as code, problem_cause as cause
      from items indexed by files_unfetched left join downloads on item_id = id
      where kind = 'file' and sha256 is null and ${isSelected}
        and (item_id is not null or (data -> '$.file.handle' is not null and data ->> '$.locked' is not 1))
      union all
      select id, account_id, 'outdated', problem_code, problem_cause
      from downloads indexed by downloads_behind cross join items on id = item_id
      where problem_code is not null and sha256 is not null and ${isSelected}
      union all
      select id, account_id, iif(problem is not null, 'unreadable', iif(reader is null, 'unread', 'scanned')), null, null
      from contents indexed by contents_unread cross join items on items.sha256 = contents.sha256
      where (reader is null or problem is not null or scans_left > 0) and ${isSelected}
    )
    group by account_id, state, code, cause`.execute(db);
    return rows;
  },
);

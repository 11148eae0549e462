import type { Observation } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { DAY } from '../../../model/when.ts';
import { hasCode } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import { byContext } from './contexts.ts';
import { observeTopic } from './discussions.ts';
import { fullId, ID } from './ids.ts';
import { distinct, observeEach, type Listed, type Run } from './run.ts';
import * as wire from './wire.ts';

const WHAT = 'the announcements';
const COURSES_PER_REQUEST = 30;
const COURSE_IN_URL = new RegExp(`/courses/(${ID})/`);

export function announcementReader(
  run: Run,
  courses: string[],
): (course: string) => Promise<Listing<Observation>> {
  const rowsOf = byContext({
    codes: courses.map((course) => `course_${course}`),
    perRequest: COURSES_PER_REQUEST,
    // Without an end date, Canvas stops 28 days after the start.
    read: (codes) =>
      run.api.all(wire.topic, WHAT, '/announcements', {
        'context_codes[]': codes,
        start_date: '2000-01-01',
        end_date: new Date(run.now + 366 * DAY).toISOString().slice(0, 10),
      }),
    ownersOf,
  });

  return async (course) => {
    const observe = (topics: Entries<wire.Topic>): Promise<Listed> =>
      observeEach(topics, (topic) =>
        observeTopic(run, course, topic, { key: `announcement:${topic.id}`, kind: 'announcement' }),
      );
    try {
      return await observe(await rowsOf(`course_${course}`));
    } catch (error) {
      if (!hasCode(error, 'closed', 'not-found', 'unrecognised')) throw error;
    }
    const query = { only_announcements: 'true' };
    const listing = await observe(
      await run.api.all(wire.topic, WHAT, `/courses/${course}/discussion_topics`, query),
    );
    // The course's own list hides announcements past their closing date, so it proves none of them gone.
    const known = await run.known({ resource: 'announcements', course });
    return { ...listing, items: distinct([...listing.items, ...known.values()]) };
  };
}

function ownersOf({ context_code, html_url = '' }: wire.Topic): string[] {
  const id = /^course_(.+)/.exec(context_code ?? '')?.[1] ?? COURSE_IN_URL.exec(html_url)?.[1];
  return id ? [`course_${fullId(id)}`] : [];
}

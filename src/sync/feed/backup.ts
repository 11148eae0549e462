import type { Observation } from '../../model/item.ts';
import type { Listing } from '../../model/listing.ts';
import type { Instant } from '../../model/when.ts';
import { SourceError, stopsAccount } from '../source-error.ts';
import type { Probe, ScopeReader } from '../source.ts';
import { FEED_RULES, feedBytes, feedRoot } from './address.ts';
import type { Calendar } from './calendar.ts';
import type { FeedContext, FeedConvention } from './convention.ts';
import { listingsOf } from './sightings.ts';

export interface FeedBackup {
  feedUrl: string;
  convention: FeedConvention;
  context: FeedContext;
  now: Instant;
  probe: Probe;
}

/** The scope that keeps an account's dates current, signed in or not. Its failure never stops the account. */
export function feedScope(backup: FeedBackup): ScopeReader {
  return {
    resource: 'feed',
    async read() {
      try {
        const calendar = await fetchCalendar(backup.feedUrl, backup.probe, backup.context.zone, backup.now);
        const events = calendar.events.map(({ html, ...event }) => event);
        return withoutText(
          listingsOf({ ...calendar, events }, backup.convention, backup.context, backup.now).items,
        );
      } catch (error) {
        if (!(error instanceof SourceError && (stopsAccount(error.problem) || error.code === 'closed')))
          throw error;
        throw new SourceError('unreachable', 'The calendar feed turned the request away.');
      }
    },
  };
}

export async function fetchCalendar(
  feedUrl: string,
  probe: Probe,
  zone: string,
  now: Instant,
): Promise<Calendar> {
  const address = new URL(feedUrl);
  const [bytes, { parseCalendar }] = await Promise.all([
    feedBytes(address, () => probe(feedRoot(address), FEED_RULES)),
    import('./calendar.ts'),
  ]);
  return parseCalendar(bytes, { zone, now });
}

/** A feed words instructions otherwise than the school's own pages, which would look like an edit. */
function withoutText(listing: Listing<Observation>): Listing<Observation> {
  if (listing.state === 'unavailable') return listing;
  return { ...listing, items: listing.items.map(({ body, ...item }) => item) };
}

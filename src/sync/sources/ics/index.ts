import { FEED_RULES, feedAddress, feedRoot } from '../../feed/address.ts';
import { fetchCalendar } from '../../feed/backup.ts';
import { listingsOf } from '../../feed/sightings.ts';
import { hasCode, SourceError } from '../../source-error.ts';
import type { Source } from '../../source.ts';
import { brightspaceFeed } from '../brightspace/feed.ts';
import { canvasFeed } from '../canvas/feed.ts';
import { moodleFeed } from '../moodle/feed.ts';
import { genericFeed } from './generic.ts';

const CONVENTIONS = [canvasFeed, brightspaceFeed, moodleFeed];

/** A calendar feed or file as an account of its own: dates, and nothing else. */
export const ics: Source = {
  name: 'ics',
  label: 'Calendar feed',
  http: FEED_RULES,

  locate(pasted) {
    const address = feedAddress(pasted);
    return { root: feedRoot(address), credential: { feedUrl: address.href } };
  },

  recognises: (pasted) => /^\W*webcals?:|\.ics\b|\/ical\b|\/calendar\/export_execute\.php/i.test(pasted),

  signIn: {},

  async connect({ http, now, zone }) {
    const { feedUrl } = http.credential();
    if (!feedUrl) throw new SourceError('signed-out', "The calendar feed's link is not saved.");
    const calendar = await fetchCalendar(feedUrl, () => http, zone, now).catch((error: unknown) => {
      // The link is this account's sign-in.
      throw hasCode(error, 'not-found') ? new SourceError('signed-out', error.message) : error;
    });
    const convention = CONVENTIONS.find((each) => each.matches(calendar)) ?? genericFeed;
    const { courses, items } = listingsOf(
      calendar,
      convention,
      { zone, courses: [], memory: new Map() },
      now,
    );
    return {
      // A feed does not say whose it is, and its link changes when it is reset.
      identity: { userId: 'feed', school: calendar.name },
      confirm: () => Promise.resolve(),
      courses: () => Promise.resolve(courses),
      scopes: () => [{ resource: 'feed', read: () => Promise.resolve(items) }],
    };
  },
};

import type { CourseInfo } from '../../model/course.ts';
import type { Observation, Occurrence } from '../../model/item.ts';
import type { Problem } from '../../model/listing.ts';
import type { Instant, Window } from '../../model/when.ts';

/** One event of a calendar feed, with its repeats expanded. */
export interface FeedEvent {
  uid: string;
  summary: string;
  description?: string;
  html?: string;
  location?: string;
  url?: string;
  categories: string[];
  cancelled: boolean;
  /** On a to-do, whose occurrences are its due dates. */
  todo?: { done: boolean };
  occurrences: Occurrence[];
}

export interface FeedContext {
  zone: string;
  /** The account's stored courses. Empty for a feed that is an account of its own. */
  courses: CourseInfo[];
  /** The source's notes from its signed-in runs. */
  memory: ReadonlyMap<string, string>;
}

export interface FeedSighting {
  item: Observation;
  course?: CourseInfo;
}

/** How one system's feed says which course, item and kind of date an event stands for. */
export interface FeedConvention {
  /** Whether a feed of unknown source is of this system. */
  matches(feed: { productId: string; events: FeedEvent[] }): boolean;
  /** The dates that the feed is known to cover. An event that leaves it has aged out. */
  window(now: Instant): Window;
  /** Adds to the context what only the feed as a whole can tell. */
  survey?(events: FeedEvent[], context: FeedContext): FeedContext;
  /** A reason to think that the feed leaves dates out, or that they were not understood. */
  doubt?(events: FeedEvent[]): Problem | undefined;
  /** Gives each item the key that the signed-in source gives it. Events about one item may share a key. */
  observe(event: FeedEvent, context: FeedContext): FeedSighting | FeedSighting[] | undefined;
}

import type { CourseInfo } from '../../model/course.ts';
import { namesExam } from '../../model/exam.ts';
import { DATE_KINDS, type CalendarEvent, type Dates, type Item, type Observation } from '../../model/item.ts';
import { listingOf, type Listing } from '../../model/listing.ts';
import { UserError } from '../../model/user-error.ts';
import { roughly, type Instant } from '../../model/when.ts';
import { htmlToMarkdown } from '../../readers/html.ts';
import type { Calendar } from './calendar.ts';
import type { FeedContext, FeedConvention, FeedEvent } from './convention.ts';

export interface FeedListings {
  courses: Listing<CourseInfo>;
  items: Listing<Observation>;
}

/** What a calendar says under a convention, with one observation for each key. */
export function listingsOf(
  { events, problem }: Calendar,
  convention: FeedConvention,
  given: FeedContext,
  now: Instant,
): FeedListings {
  const context = convention.survey?.(events, given) ?? given;
  const courses = new Map<string, CourseInfo>();
  const items = new Map<string, Observation>();
  for (const { item, course } of events.flatMap((event) => convention.observe(event, context) ?? [])) {
    if (course && !courses.has(course.key)) courses.set(course.key, course);
    const earlier = items.get(item.key);
    const joined = earlier ? { ...item, ...earlier, dates: bothDates(earlier.dates, item.dates) } : item;
    items.set(item.key, { ...joined, course: joined.course ?? course?.key, origin: 'feed' });
  }
  return {
    courses: listingOf([...courses.values()], [problem]),
    items: listingOf([...items.values()], [problem, convention.doubt?.(events)], convention.window(now)),
  };
}

/** Of two dates of one kind, the earlier is the safer to plan for. */
function bothDates(a: Dates | undefined, b: Dates | undefined): Dates | undefined {
  if (!a || !b) return a ?? b;
  const dates = { ...b, ...a };
  for (const kind of DATE_KINDS) {
    if (a[kind] && b[kind] && roughly(b[kind]) < roughly(a[kind])) dates[kind] = b[kind];
  }
  return dates;
}

/** HTML too large or deep to read must not cost the feed its dates, and the plain description says the same. */
export function bodyOf({ html, description, url }: FeedEvent): string | undefined {
  try {
    return (html && htmlToMarkdown(html, { baseUrl: url })) || description;
  } catch (error) {
    if (error instanceof UserError) return description;
    throw error;
  }
}

/** An entry that is nothing more than a place in the calendar. */
export function plainEvent(entry: FeedEvent, type: CalendarEvent['type'] = 'event'): Item {
  const { summary, url, location, cancelled, occurrences } = entry;
  const event = { type, location, cancelled: cancelled || undefined, occurrences };
  return { kind: 'event', title: summary, body: bodyOf(entry), url, event };
}

const SAYS_CLASS = /\b(?:lecture|lab|seminar|tutorial|recitation|practical)\b/i;

/** For a calendar that has only its wording to go by. */
export function eventType(title: string): CalendarEvent['type'] {
  if (namesExam(title)) return 'exam';
  return SAYS_CLASS.test(title) ? 'class' : 'event';
}

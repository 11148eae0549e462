import type { Observation, Occurrence } from '../../../model/item.ts';
import type { Listing } from '../../../model/listing.ts';
import { exactly, onDay } from '../../../model/when.ts';
import { eventType } from '../../feed/sightings.ts';
import { byContext } from './contexts.ts';
import { joined, titleOf } from './fields.ts';
import { withLinks } from './links.ts';
import { richText, webUrl } from './rich-text.ts';
import { observeEach, type Run } from './run.ts';
import * as wire from './wire.ts';

/** Canvas ignores any more, and says nothing. */
const CALENDARS_PER_REQUEST = 10;

/** Reads a course's calendar, or the student's own where no course is given. */
export function calendarReader(
  run: Run,
  courses: string[],
): (course?: string) => Promise<Listing<Observation>> {
  const { api, http, profile, root } = run;
  const codeOf = (course?: string): string => (course ? `course_${course}` : `user_${profile.id}`);
  const rowsOf = byContext({
    codes: [codeOf(), ...courses.map(codeOf)],
    perRequest: CALENDARS_PER_REQUEST,
    async read(codes) {
      const query = { type: 'event', all_events: 'true', 'context_codes[]': codes };
      const events = await api.all(wire.calendarEvent, 'the calendar', '/calendar_events', query);
      // A dead cookie gets the public part of a calendar, with no sign that it is only a part.
      if (!http.credential().token) await api.confirm();
      return events;
    },
    // A section's event and a booked appointment name their course in the effective code.
    ownersOf: (event) =>
      [...(event.effective_context_code?.split(',') ?? []), event.context_code ?? ''].filter(Boolean),
  });

  return async (course) => {
    const { items, problem } = await rowsOf(codeOf(course));
    // An event with times per section is a hidden parent and one child for each.
    const events = items.filter((event) => !event.hidden && event.workflow_state !== 'deleted');
    return observeEach({ items: events, problem }, (event) => {
      const text = richText(event.description, root);
      const location = joined(', ', [event.location_name, event.location_address]);
      const item: Observation = {
        key: `event:${event.id}`,
        kind: 'event',
        title: titleOf(event.title),
        url: webUrl(event.html_url, root),
        body: text.markdown,
        event: {
          type: eventType(titleOf(event.title)),
          location: location === '' ? undefined : location,
          occurrences: occurrencesOf(event),
        },
      };
      return withLinks(run, course, item, [text]);
    });
  };
}

function occurrencesOf({ all_day, all_day_date, start_at, end_at }: wire.CalendarEvent): Occurrence[] {
  // The start of an all-day event is midnight in its author's zone, which may be another day in the student's.
  if (all_day && all_day_date) return [{ starts: onDay(all_day_date) }];
  if (start_at === undefined) return [];
  return [
    {
      starts: exactly(start_at),
      ends: end_at !== undefined && end_at > start_at ? exactly(end_at) : undefined,
    },
  ];
}

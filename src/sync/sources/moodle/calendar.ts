import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import { DAY, exactly } from '../../../model/when.ts';
import { eventType } from '../../feed/sightings.ts';
import { unlessClosed } from '../../item-fields.ts';
import { once } from '../../once.ts';
import { attempt } from '../../source-error.ts';
import { parseEach, parseOne, type Entries } from '../../wire.ts';
import { datesFor, datesOf, moduleItem, type ActivityDate, type DateRole } from './activity.ts';
import type { Run } from './catalogue.ts';
import { eventKey, noteEvents, type EventNote } from './feed.ts';
import { type Reading } from './reading.ts';
import { markdown, plain } from './text.ts';
import type { Module } from './wire/activities.ts';
import { eventDetailSchema, eventSchema, groupsSchema, type WireEvent } from './wire/site.ts';
import { listAt } from './wire/values.ts';

const ROLES = new Map<string, DateRole>([
  ['open', 'opens'],
  ['due', 'due'],
  ['close', 'ends'],
]);

/** Reads one course's calendar, or with no course the personal and site events. All share one call. */
export type CalendarReader = (course: CourseInfo | undefined, scope: Scope) => Promise<Listing<Observation>>;

export function calendarReader(run: Run, courses: CourseInfo[]): CalendarReader {
  const { service, root } = run;
  const window = { from: run.now - 60 * DAY, to: run.now + 366 * DAY };

  const allEvents = once(async (): Promise<Entries<WireEvent>> => {
    // Without the groups, their events are left out, and so is any deadline that was overridden for one.
    const { groups } = parseOne(
      groupsSchema,
      await service.call('core_group_get_course_user_groups'),
      'your groups',
    );
    const answer = await service.call('core_calendar_get_calendar_events', {
      events: { courseids: courses.map(({ key }) => Number(key)), groupids: groups.map(({ id }) => id) },
      options: { timestart: Math.floor(window.from / 1000), timeend: Math.ceil(window.to / 1000) },
    });
    return parseEach(eventSchema, parseOne(listAt('events'), answer, 'the calendar').entries, 'the calendar');
  });

  /** The list has no locations. Repeats that were last edited together share theirs, and so one call. */
  const locations = new Map<string, Promise<string>>();
  function locationOf({ id, repeatid, timemodified = 0 }: WireEvent): Promise<string> {
    const series = `${repeatid || id} ${timemodified}`;
    const location =
      locations.get(series) ??
      service
        .call('core_calendar_get_calendar_event_by_id', { eventid: id })
        .then((answer) => plain(parseOne(eventDetailSchema, answer, 'an event').event.location));
    locations.set(series, location);
    return location;
  }

  async function readEvent(event: WireEvent, known: Map<ItemKey, Observation>): Promise<Reading> {
    const key = eventKey(event.id);
    const title = plain(event.name);
    const revision = String(event.timemodified ?? '');
    const before = known.get(key);
    const isKnown = event.modulename !== '' || (run.depth !== 'deep' && before?.memo?.revision === revision);
    const { value: location = before?.event?.location, problem } = isKnown
      ? {}
      : await attempt(() => locationOf(event));
    const { timestart, timeduration } = event;
    const item: Observation = {
      key,
      kind: 'event',
      title,
      body: markdown(event.description, `${root}/`),
      event: {
        type: eventType(title),
        location: location || undefined,
        occurrences: [
          {
            starts: exactly(timestart),
            ends: timeduration ? exactly(timestart + timeduration * 1000) : undefined,
          },
        ],
      },
      memo: problem ? undefined : { revision },
    };
    return {
      items: [item],
      problem: problem?.code === 'not-found' ? undefined : unlessClosed(problem),
    };
  }

  return async (course, scope) => {
    const [all, known, modules] = await Promise.all([
      allEvents(),
      run.known(scope),
      course && run.catalogue.modules(course),
    ]);
    const owner = (event: WireEvent): CourseInfo | undefined =>
      courses.find(({ key }) => key === String(event.courseid));
    const notes: Record<number, EventNote> = {};
    const readings: Promise<Reading>[] = [];
    const onlyHere = new Map<ItemKey, Observation>();

    for (const event of all.items.filter((each) => each.visible && owner(each) === course)) {
      const module = modules?.items.find(
        ({ modname, instance }) => modname === event.modulename && instance === event.instance,
      );
      const date = module && dateBehind(root, event, module);
      if (date) {
        const { item, role, at } = date;
        notes[event.id] = { key: item.key, kind: item.kind, title: item.title, role };
        const dates = { ...onlyHere.get(item.key)?.dates, ...datesFor(role, exactly(at)) };
        if (item.origin === 'calendar') onlyHere.set(item.key, { ...item, dates });
      } else if (event.eventtype === 'extension' || (event.modulename !== '' && !course)) {
        // The assignment itself has its extension, and the rest belong to courses that are not being read.
        notes[event.id] = 'skip';
      } else {
        notes[event.id] = 'event';
        readings.push(readEvent(event, known));
      }
    }
    noteEvents(run.memory, course?.key ?? 'own', notes);

    const events = await Promise.all(readings);
    return listingOf(
      [...onlyHere.values(), ...events.flatMap(({ items }) => items)],
      [all.problem, modules?.problem, ...events.map(({ problem }) => problem)],
      window,
    );
  };
}

/** The activity's date that an event repeats. Some plug-ins give their deadlines to the calendar alone. */
function dateBehind(
  root: string,
  { eventtype, timestart: at }: WireEvent,
  module: Module,
): ActivityDate | undefined {
  if (eventtype === 'extension' || eventtype === 'expectcompletionon') return undefined;
  const role = ROLES.get(eventtype);
  const opens = eventtype.includes('open');
  const dates = datesOf(root, module).filter((date) => (date.role === 'opens') === opens);
  const date = dates.find((each) => each.at === at) ?? (role && dates[0]);
  if (date || !role) return date;
  return { item: { ...moduleItem(root, module), origin: 'calendar' }, role, at };
}

import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type ProblemCode, type Scope } from '../../../model/listing.ts';
import { DAY, exactly } from '../../../model/when.ts';
import { eventType } from '../../feed/sightings.ts';
import { once } from '../../once.ts';
import type { ScopeReader } from '../../source.ts';
import { attempt } from '../../source-error.ts';
import { parseEach, parseOne, type Entries } from '../../wire.ts';
import { datesFor, datesOf, eventKey, moduleItem, type ActivityDate, type DateRole } from './activity.ts';
import type { Run } from './catalogue.ts';
import { noteEvents, type EventNote } from './feed-notes.ts';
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

/** Asking again would not help, so an event whose details are refused in these ways just has no location. */
const LASTING: ProblemCode[] = ['closed', 'not-found', 'internal'];

interface Placed {
  event: WireEvent;
  /** The activity's date that the event repeats. */
  date?: ActivityDate;
}

/** Each course's calendar, and that of the personal and site events. All share one call. */
export function calendarScopes(run: Run, courses: CourseInfo[]): ScopeReader[] {
  const { service, root } = run;
  const courseids = courses.map(({ key }) => Number(key));
  const window = { from: run.now - 60 * DAY, to: run.now + 366 * DAY };

  const allEvents = once(async (): Promise<Entries<WireEvent>> => {
    // Without the groups, their events are left out, and so is any deadline that was overridden for one.
    const { groups } = parseOne(
      groupsSchema,
      await service.call('core_group_get_course_user_groups'),
      'your groups',
    );
    const groupids = groups.flatMap(({ id, courseid }) =>
      !courseid || courseids.includes(courseid) ? id : [],
    );
    const answer = await service.call('core_calendar_get_calendar_events', {
      events: { courseids, groupids },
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
    const isUnedited = before?.memo?.revision === revision;
    const { value, problem: failure } =
      event.modulename !== '' || (isUnedited && run.depth !== 'deep')
        ? {}
        : await attempt(() => locationOf(event));
    const problem = failure && LASTING.includes(failure.code) ? undefined : failure;
    const location = value ?? (isUnedited || problem ? before?.event?.location : undefined);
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
      memo: problem ? before?.memo : { revision },
    };
    return { items: [item], problem };
  }

  async function eventsOf(course: CourseInfo | undefined): Promise<Entries<Placed>> {
    const [all, modules] = await Promise.all([allEvents(), course && run.catalogue.modules(course)]);
    const isOwn = ({ courseid = 0 }: WireEvent): boolean =>
      course ? course.key === String(courseid) : !courseids.includes(courseid);
    const items = all.items
      .filter((event) => event.visible && isOwn(event))
      .map((event) => {
        const module = modules?.items.find(
          ({ modname, instance }) => modname === event.modulename && instance === event.instance,
        );
        return { event, date: module && dateBehind(root, event, module) };
      });
    return { items, problem: all.problem ?? modules?.problem };
  }

  async function read(course: CourseInfo | undefined, scope: Scope): Promise<Listing<Observation>> {
    const [{ items, problem }, known] = await Promise.all([eventsOf(course), run.known(scope)]);
    const notes: Record<number, EventNote> = {};
    const readings: Promise<Reading>[] = [];
    const onlyHere = new Map<ItemKey, Observation>();

    for (const { event, date } of items) {
      if (date) {
        const { item, role, at } = date;
        const { key, kind, title } = item;
        notes[event.id] = { work: { key, kind, title }, role, name: plain(event.name) };
        const dates = { ...onlyHere.get(key)?.dates, ...datesFor(role, exactly(at)) };
        if (item.origin === 'calendar') onlyHere.set(key, { ...item, dates });
      } else if (event.eventtype === 'extension' || (event.modulename !== '' && !course)) {
        // The assignment itself has its extension, and the rest belong to no course that is being read.
        notes[event.id] = 'skip';
      } else {
        notes[event.id] = 'event';
        readings.push(readEvent(event, known));
      }
    }
    noteEvents(run.memory, course?.key ?? 'own', notes);

    const events = await Promise.all(readings);
    return listingOf(
      [...onlyHere.values(), ...events.flatMap((reading) => reading.items)],
      [problem, ...events.map((reading) => reading.problem)],
      window,
    );
  }

  const inFeed = once(() => run.known({ resource: 'feed' }));

  /** Work that the feed showed first goes by its event's id, until the calendar tells which activity it is. */
  async function newKeys(course: CourseInfo, scope: Scope): Promise<[ItemKey, ItemKey][]> {
    const [fed, known] = await Promise.all([inFeed(), run.known(scope)]);
    const hasStrangers = [...fed.values()].some(
      (item) => item.course === course.key && item.key.startsWith(eventKey('')) && !known.has(item.key),
    );
    const { value } = hasStrangers ? await attempt(() => eventsOf(course)) : {};
    return (value?.items ?? []).flatMap(({ event, date }): [ItemKey, ItemKey][] =>
      date && fed.has(eventKey(event.id)) ? [[eventKey(event.id), date.item.key]] : [],
    );
  }

  return [...courses, undefined].map((course) => {
    const scope: Scope = { resource: 'calendar', course: course?.key };
    return { ...scope, read: () => read(course, scope), newKeys: course && (() => newKeys(course, scope)) };
  });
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

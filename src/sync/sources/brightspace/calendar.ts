import type { DateKind, Observation, Occurrence, Submission } from '../../../model/item.ts';
import { listingOf, type Listing, type Problem } from '../../../model/listing.ts';
import { addDays, exactly, onDay, roughly } from '../../../model/when.ts';
import { eventType } from '../../feed/sightings.ts';
import { unlessClosed } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import type { Entries } from '../../wire.ts';
import type { Course } from './course.ts';
import type { CrossCourse } from './cross-course.ts';
import { markdownOf } from './prose.ts';
import { joined } from './side-reads.ts';
import { datesOf, headingOf, toolWhere, type Heading, type ToolName } from './tools.ts';
import type { CalendarEntry, ScheduledItem, Times } from './wire/calendar.ts';

/** By `EventType`. 2 and 3 are an item's availability, and 4 and 5 the time in which a discussion takes posts. */
const DATE_KINDS: Partial<Record<number, DateKind>> = {
  2: 'opens',
  3: 'closes',
  4: 'opens',
  5: 'closes',
  6: 'due',
};

const SCHEDULED_MODULE = 0;

const UNEXPANDED: Problem = {
  code: 'incomplete',
  cause: 'This Brightspace does not list the repeats of an event, so only its first date is shown.',
};

/** Which date of some work an entry stands for. One that stands for none is an event in its own right. */
function dateKindOf({ EventType = 1, AssociatedEntity }: CalendarEntry): DateKind | undefined {
  const kind = DATE_KINDS[EventType];
  return AssociatedEntity || kind !== 'opens' ? kind : undefined;
}

export async function readEvents(course: Course, cross: CrossCourse): Promise<Listing<Observation>> {
  const { items, problem } = await cross.calendar(course);
  const entries = items.filter((entry) => !dateKindOf(entry));
  const events = entries.map((entry): Observation => {
    const heading = eventHeading(course, entry);
    course.memory.delete(heading.key);
    const location = entry.LocationName?.trim();
    return {
      ...heading,
      body: descriptionOf(course, entry),
      event: {
        type: eventType(entry.Title),
        location: location === '' ? undefined : location,
        occurrences: occurrencesOf(entry),
      },
    };
  });
  const lacksRepeats = entries.some(
    ({ IsRecurring, Occurrences }) => IsRecurring && Occurrences.length === 0,
  );
  return listingOf(events, [problem, lacksRepeats ? UNEXPANDED : undefined], cross.window);
}

/** One quiz may have three entries. Each is a sighting of the quiz, joined by id and never by title. */
export async function readCalendarDates(course: Course, cross: CrossCourse): Promise<Listing<Observation>> {
  const calendar = await cross.calendar(course);
  // Of two sightings of one date the first wins, so an item's availability comes before its unlocking.
  const entries = calendar.items.toSorted((a, b) => (a.EventType ?? 0) - (b.EventType ?? 0));
  const sightings = entries.map(async (entry): Promise<Entries<Observation>> => {
    const kind = dateKindOf(entry);
    const [occurrence] = occurrencesOf(entry);
    if (!kind || !occurrence) return { items: [] };
    const { items, problem } = await workBehind(course, entry);
    const eventKey = eventHeading(course, entry).key;
    // The calendar feed often names the event alone, and finds the work by this note.
    for (const { key } of items) if (key !== eventKey) course.memory.set(eventKey, key);
    return {
      items: items.map((work) => ({ ...work, origin: 'calendar', dates: { [kind]: occurrence.starts } })),
      problem,
    };
  });
  const { items, problem } = joined(await Promise.all(sightings));
  return listingOf(items, [calendar.problem, problem], cross.window);
}

/** The table of contents has no due dates. They come from this list, by the id of the module or topic. */
export async function readContentDates(course: Course, cross: CrossCourse): Promise<Listing<Observation>> {
  const scheduled = await cross.scheduled(course);
  const sightings = scheduled.items.map(async (entry): Promise<Entries<Observation>> => {
    const tool = entry.ItemType === SCHEDULED_MODULE ? 'module' : 'topic';
    const { items, problem } = await placedItem(course, tool, entry.ItemId, entry.ItemName);
    const dates = datesOf(entry.StartDate, entry.DueDate, entry.EndDate);
    return {
      items: items.map((item) => ({ ...item, origin: 'module', dates, submission: progressOf(item, entry) })),
      problem,
    };
  });
  const { items, problem } = joined(await Promise.all(sightings));
  return listingOf(items, [scheduled.problem, problem]);
}

/** A tick on an assignment's topic is no receipt, and must not hide work that its folder shows as missing. */
function progressOf({ kind }: Heading, { IsExempt, DateCompleted }: ScheduledItem): Submission | undefined {
  if (IsExempt) return { state: 'excused' };
  return DateCompleted !== undefined && kind !== 'assignment'
    ? { state: 'unknown', ticked: true }
    : undefined;
}

async function workBehind(course: Course, entry: CalendarEntry): Promise<Entries<Observation>> {
  const title = entry.Title.replace(/ - (Due|Available|Availability Ends)$/, '');
  const task: Observation = { ...eventHeading(course, entry), kind: 'task', title };
  if (!entry.AssociatedEntity) return { items: [{ ...task, body: descriptionOf(course, entry) }] };
  const { AssociatedEntityType: type, AssociatedEntityId: id } = entry.AssociatedEntity;
  const tool = toolWhere(({ entityType }) => entityType === type);
  return tool ? placedItem(course, tool, id, title) : { items: [{ ...task, key: course.key(type, id) }] };
}

/** A topic may only point to other work. While the table of contents is down that cannot be told, so it is left out. */
async function placedItem(
  course: Course,
  tool: ToolName,
  id: string,
  title: string,
): Promise<Entries<Heading>> {
  const own = headingOf(course, tool, id, title);
  if (tool !== 'topic') return { items: [own] };
  const { value: contents, problem } = await attempt(() => course.contents());
  const heading = contents?.topics.get(id)?.heading;
  const fault = heading ? undefined : unlessClosed(problem ?? contents.problem);
  return fault ? { items: [], problem: fault } : { items: [heading ?? own] };
}

function eventHeading({ root, id }: Course, { CalendarEventId, Title }: CalendarEntry): Heading {
  const url = `${root}/d2l/le/calendar/${id}/event/${CalendarEventId}/detailsview?ou=${id}`;
  return { key: `event:${CalendarEventId}`, kind: 'event', title: Title, url };
}

/** A bare string, which may or may not be HTML. */
function descriptionOf(course: Course, { Description = '' }: CalendarEntry): string {
  return markdownOf(course, {
    Text: Description,
    Html: /<\/\w+>|<br|&#?\w+;/i.test(Description) ? Description : undefined,
  });
}

function occurrencesOf(entry: CalendarEntry): Occurrence[] {
  const all = entry.Occurrences.length > 0 ? entry.Occurrences : [entry];
  return all
    .flatMap((times) => occurrenceOf(times) ?? [])
    .sort((a, b) => roughly(a.starts) - roughly(b.starts));
}

function occurrenceOf({
  IsAllDayEvent,
  StartDay,
  EndDay,
  StartDateTime,
  EndDateTime,
}: Times): Occurrence | undefined {
  const start = StartDateTime ?? EndDateTime;
  if (StartDay && (IsAllDayEvent === true || start === undefined)) {
    // The end is exclusive.
    const lastDay = EndDay ? addDays(EndDay, -1) : StartDay;
    return { starts: onDay(StartDay), ends: lastDay > StartDay ? onDay(lastDay) : undefined };
  }
  if (start === undefined) return undefined;
  return {
    starts: exactly(start),
    ends: EndDateTime !== undefined && EndDateTime > start ? exactly(EndDateTime) : undefined,
  };
}

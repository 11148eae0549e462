import { addDays, inZone, MINUTE, startOfDay, type Day, type Instant } from '../../model/when.ts';
import type { CampusCourse } from '../campus.ts';
import { topicsOf, visibleModules } from './content.ts';
import { instant } from './payload.ts';
import type { ContentQuirks, CourseScene } from './quirks.ts';
import { visibleWork } from './work.ts';

const EVENT_TYPES = { reminder: 1, opens: 2, closes: 3, due: 6 };

export interface Entry {
  scene: CourseScene;
  id: number;
  title: string;
  type: keyof typeof EVENT_TYPES;
  /** The start of each occurrence. */
  starts: Instant[];
  minutes: number;
  /** For an all-day event. The end is exclusive. */
  days?: { start: Day; end: Day };
  weekly?: boolean;
  room?: string;
  entity?: Entity;
}

interface Entity {
  type: string;
  id: number;
  /** The page that the feed links to, where it names the tool's id. */
  link?: string;
  /** The heading that the feed puts above that link. */
  list?: string;
}

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** A course's calendar: one event for each date of each item, then those made by hand. */
export function entriesOf(scene: CourseScene): Entry[] {
  const { course, campus, own } = scene;
  if (own.ended) return [];
  const dated = (title: string, { opensAt, dueAt, closesAt }: ContentQuirks, entity: Entity): Entry[] =>
    (
      [
        ['opens', opensAt],
        ['due', dueAt],
        ['closes', closesAt],
      ] as const
    ).flatMap(([type, at]) =>
      at === undefined
        ? []
        : [{ scene, id: entity.id * 10 + EVENT_TYPES[type], title, type, starts: [at], minutes: 0, entity }],
    );
  const byHand = (id: number, title: string, starts: Instant[], minutes: number): Entry => ({
    scene,
    id: id * 10 + EVENT_TYPES.reminder,
    title,
    type: 'reminder',
    starts,
    minutes,
  });
  return [
    ...visibleWork(scene).flatMap((work) => {
      const entities = {
        assignment: {
          type: 'Dropbox.Dropbox',
          list: 'Assignments',
          link: `/d2l/lms/dropbox/user/folder_submit_files.d2l?ou=${course.id}&db=${work.id}`,
        },
        quiz: {
          type: 'Quizzing.Quiz',
          list: 'Quizzes',
          link: `/d2l/lms/quizzing/quizzing.d2l?ou=${course.id}&qi=${work.id}`,
        },
        discussion: { type: 'Discussions.DiscussionTopic' },
      };
      const dates = { ...work, dueAt: work.own.calendarDueAt ?? work.dueAt };
      return dated(work.title, dates, { id: work.id, ...entities[work.kind] });
    }),
    ...visibleModules(scene).flatMap((module) => [
      ...dated(module.title, module.own, { type: 'Content.ContentObject.ModuleCO', id: module.id }),
      ...topicsOf(scene, module).flatMap(({ id, title, own, work }) =>
        work && !work.own.inContent?.dueAt
          ? []
          : dated(title, own, { type: 'Content.ContentObject.TopicCO', id }),
      ),
    ]),
    ...(own.checklists ?? [])
      .flatMap(({ items }) => items)
      .flatMap((item) => dated(item.name, item, { type: 'Checklist.ChecklistItem', id: item.id })),
    ...course.exams.map((exam) => ({
      ...byHand(exam.id, exam.title, [exam.startsAt], exam.minutes),
      room: exam.room,
    })),
    ...course.classes.map((meeting) => ({
      ...byHand(meeting.id, `${course.name} lecture`, weeklyStarts(scene, meeting), meeting.minutes),
      room: meeting.room,
      weekly: true,
    })),
    ...(own.allDayEvents ?? []).map(({ id, title, firstDay, days }) => ({
      ...byHand(id, title, [startOfDay(firstDay, campus.zone)], days * 24 * 60),
      days: { start: firstDay, end: addDays(firstDay, days) },
    })),
  ];
}

/** Zone arithmetic is slow enough to show over sixty courses, and its result depends on nothing but its key. */
const seriesByRule = new Map<string, Instant[]>();

function weeklyStarts(
  { course, campus }: CourseScene,
  { weekday, time }: CampusCourse['classes'][number],
): Instant[] {
  const rule = [campus.zone, course.startsAt, course.endsAt, weekday, time].join();
  const known = seriesByRule.get(rule);
  if (known) return known;
  const [hour, minute] = time.split(':').map(Number);
  const opening = inZone(course.startsAt, campus.zone);
  const first = opening
    .plus({ days: (weekday - opening.weekday + 7) % 7 })
    .set({ hour, minute })
    .startOf('minute');
  const starts: Instant[] = [];
  for (let next = first; next.toMillis() <= course.endsAt; next = first.plus({ weeks: starts.length })) {
    starts.push(next.toMillis());
  }
  seriesByRule.set(rule, starts);
  return starts;
}

function times({ days, minutes }: Entry, start: Instant): object {
  return {
    IsAllDayEvent: days !== undefined,
    StartDateTime: days ? null : instant(start),
    EndDateTime: days ? null : instant(start + minutes * MINUTE),
    StartDay: days ? `${days.start}T00:00:00.000` : null,
    EndDay: days ? `${days.end}T00:00:00.000` : null,
  };
}

export function eventPage({ scene: { origin, course }, id }: Entry): string {
  return `${origin}/d2l/le/calendar/${course.id}/event/${id}/detailsview?ou=${course.id}#${id}`;
}

/** A series comes once, dated at its first occurrence. */
export function eventData(entry: Entry): object {
  const { scene, entity, starts } = entry;
  const [first = 0] = starts;
  const repeatsOn = (day: number): boolean => inZone(first, scene.campus.zone).weekday === day;
  return {
    CalendarEventId: entry.id,
    OrgUnitId: scene.course.id,
    OrgUnitName: scene.course.name,
    Title: entry.title,
    Description: '',
    ...times(entry, first),
    CreatorUserId: 31,
    LocationName: entry.room ?? '',
    IsRecurring: entry.weekly ?? false,
    RecurrenceInfo: entry.weekly
      ? {
          RepeatType: 3,
          RepeatEvery: 1,
          RepeatOnInfo: Object.fromEntries(WEEKDAYS.map((name, index) => [name, repeatsOn(index + 1)])),
          RepeatUntilDate: instant(starts.at(-1)),
        }
      : null,
    IsAssociatedWithEntity: entity !== undefined,
    AssociatedEntity: entity
      ? {
          AssociatedEntityType: `D2L.LE.${entity.type}`,
          AssociatedEntityId: entity.id,
          Link: scene.origin + (entity.link ?? '/d2l/home'),
        }
      : null,
    EventType: EVENT_TYPES[entry.type],
    CalendarEventViewUrl: eventPage(entry),
  };
}

export function eventWithOccurrences(entry: Entry, within: (at: Instant) => boolean): object {
  const repeats = entry.weekly ? entry.starts.filter(within) : [];
  return {
    EventDataInfo: eventData(entry),
    Occurrences: repeats.map((start) => ({ RecurrenceId: instant(start), ...times(entry, start) })),
  };
}

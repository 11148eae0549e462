import * as z from 'zod';
import { DAY, inZone, isWithin, MINUTE, type Instant } from '../../model/when.ts';
import type { CampusCourse } from '../campus.ts';
import type { Reply } from '../loopback.ts';
import { escapeHtml } from '../markup.ts';
import { activitiesOf, type Activity } from './activities.ts';
import { int, list, serviceFunction, type ServiceFunction } from './arguments.ts';
import { coursesAsked, editStamp, idIn, Refusal, seconds, shuffled, SITE_COURSE, type Site } from './site.ts';

interface Entry {
  id: number;
  name: string;
  eventtype: string;
  startsAt: Instant;
  minutes?: number;
  location?: string;
  course?: CampusCourse;
  groupid?: number;
  repeatid?: number;
  activity?: Activity;
}

/** Each thing on the campus owns a block of this many event ids. */
const BLOCK = 100;

/** For each date of an activity: the event's type, and the end of its name in English and in German. */
const DATE_EVENTS: Record<string, [string, string, string]> = {
  duedate: ['due', 'is due', 'ist fällig.'],
  timeopen: ['open', 'opens', 'beginnt'],
  timeclose: ['close', 'closes', 'endet'],
  deadline: ['close', 'closes', 'endet'],
  submissionend: ['closesubmission', 'deadline for submissions', 'Abgabeende'],
  assessmentend: ['closeassessment', 'deadline for assessment', 'Beurteilungsende'],
};

function activityEntries({ quirks }: Site, activity: Activity): Entry[] {
  const { id, title, course, work } = activity;
  if (work?.restricted) return [];
  const entries = Object.entries(activity.dates ?? {}).flatMap(([dataid, startsAt], index): Entry[] => {
    const [eventtype, english, german] = DATE_EVENTS[dataid] ?? [];
    if (!eventtype || !startsAt) return [];
    const name = `${title} ${(quirks.german ? german : english) ?? ''}`;
    const entry = { id: id * BLOCK + index, name, eventtype, startsAt, course, activity };
    if (!work?.override || eventtype === 'open') return [entry];
    const groupid = work.override.for === 'group' ? idIn('group', course.id) : undefined;
    return [
      {
        ...entry,
        id: entry.id + 10,
        groupid,
        name: `${title} - ${groupid ? 'Tutorial A' : 'Override'} (Due date)`,
      },
    ];
  });
  if (quirks.version !== '5.0' || !work?.extendedTo) return entries;
  const name = `${title} is due (extension)`;
  return [
    ...entries,
    { id: id * BLOCK + 20, name, eventtype: 'extension', startsAt: work.extendedTo, activity },
  ];
}

function meetings({ campus }: Site, course: CampusCourse): Entry[] {
  return course.classes.flatMap(({ id, weekday, time, minutes, room }) => {
    const [hour, minute] = time.split(':').map(Number);
    const start = inZone(course.startsAt, campus.zone).startOf('day');
    const first = start.plus({ days: (weekday - start.weekday + 7) % 7 }).set({ hour, minute });
    const weeks = Math.min(BLOCK, Math.ceil((course.endsAt - first.toMillis()) / (7 * DAY)));
    return Array.from({ length: Math.max(weeks, 0) }, (_, week) => ({
      id: id * BLOCK + week,
      repeatid: id * BLOCK,
      name: `${course.name} class`,
      eventtype: 'course',
      startsAt: first.plus({ weeks: week }).toMillis(),
      minutes,
      location: room,
      course,
    }));
  });
}

function entriesOf(site: Site, courses: CampusCourse[]): Entry[] {
  const extras = (site.quirks.events ?? []).flatMap(({ id, title, startsAt, minutes, ...event }): Entry[] => {
    const course = courses.find((each) => each.id === event.course);
    const entry = { id: id * BLOCK, name: title, eventtype: event.for, startsAt, minutes };
    if (event.for === 'user' || event.for === 'site') return [entry];
    return course && event.for === 'group' ? [{ ...entry, course, groupid: idIn('group', course.id) }] : [];
  });
  const ofCourses = courses.flatMap((course) => [
    ...activitiesOf(site, course).flatMap((activity) => activityEntries(site, activity)),
    ...meetings(site, course),
    ...course.exams.map(({ id, title, startsAt, minutes, room }) => {
      return { id: id * BLOCK, name: title, eventtype: 'course', startsAt, minutes, location: room, course };
    }),
  ]);
  return [...extras, ...ofCourses];
}

/** `instance` is the activity's own id in the event list, and its course module's id in the other calls. */
function row(entry: Entry, instanceTable: 'instance' | 'cm'): object {
  const { course, activity } = entry;
  return {
    id: entry.id,
    name: escapeHtml(entry.name),
    description: activity?.html ?? '',
    courseid: course ? idIn('course', course.id) : entry.eventtype === 'site' ? SITE_COURSE : 0,
    groupid: entry.groupid ?? null,
    repeatid: entry.repeatid ?? null,
    modulename: activity?.modname ?? null,
    instance: activity ? idIn(instanceTable, activity.id) : null,
    eventtype: entry.eventtype,
    timestart: seconds(entry.startsAt),
    timeduration: (entry.minutes ?? 0) * 60,
    visible: 1,
    timemodified: editStamp(course, [entry.name, entry.location]),
  };
}

export const calendarFunctions: Record<string, ServiceFunction> = {
  core_calendar_get_calendar_events: serviceFunction(
    {
      events: z
        .strictObject({ courseids: list(int).default([]), groupids: list(int).default([]) })
        .prefault({}),
      options: z.strictObject({ timestart: int, timeend: int }),
    },
    (view, { events, options }) => {
      const { courses, warnings } = coursesAsked(view, events.courseids);
      const window = { from: options.timestart * 1000, to: (options.timeend + 1) * 1000 };
      const entries = entriesOf(view, courses).filter(
        ({ startsAt, groupid }) =>
          isWithin(startsAt, window) && (!groupid || events.groupids.includes(groupid)),
      );
      return { events: shuffled(view, entries).map((entry) => row(entry, 'instance')), warnings };
    },
  ),
  core_calendar_get_calendar_event_by_id: serviceFunction({ eventid: int }, (view, { eventid }) => {
    const owner = Math.floor(eventid / BLOCK);
    const courses = view.campus.courses.filter((course) => {
      const owners = [...course.classes, ...course.exams, ...activitiesOf(view, course)];
      return (
        owners.some(({ id }) => id === owner) || view.quirks.events?.some((each) => each.course === course.id)
      );
    });
    const entry = entriesOf(view, courses).find(({ id }) => id === eventid);
    if (!entry) throw new Refusal('invalidrecord');
    const editurl = `${view.root}/calendar/event.php?id=${eventid}&sesskey=${view.traces.calls.length}`;
    return {
      event: { ...row(entry, 'cm'), location: escapeHtml(entry.location ?? ''), editurl },
      warnings: [],
    };
  }),
  core_calendar_get_action_events_by_timesort: serviceFunction(
    { timesortfrom: int, limitnum: int.pipe(z.int().max(50)) },
    (view, { timesortfrom, limitnum }) => ({
      events: entriesOf(view, view.campus.courses)
        .filter(
          ({ activity, startsAt }) =>
            activity && !activity.work?.submittedAt && seconds(startsAt) >= timesortfrom,
        )
        .sort((a, b) => a.startsAt - b.startsAt)
        .slice(0, limitnum)
        .map((entry) => row(entry, 'cm')),
    }),
  ),
};

const icsTime = (at: Instant): string => new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');

/** Moodle folds with a tab. */
function icsLine(name: string, text: string | undefined): string[] {
  if (text === undefined) return [];
  const line = `${name}:${text.replace(/[\\;,]/g, '\\$&').replace(/\r?\n/g, '\\n')}`;
  return [(line.match(/.{1,74}/gu) ?? []).join('\r\n\t')];
}

export function calendarFeed(site: Site): Reply {
  const { now, courses } = site.campus;
  const events = entriesOf(site, courses)
    .filter(({ startsAt }) => isWithin(startsAt, { from: now - 5 * DAY, to: now + 365 * DAY }))
    .flatMap(({ id, name, location, startsAt, minutes = 0, course, eventtype }) => [
      'BEGIN:VEVENT',
      `UID:${id}@${site.root.replace(/^\w+:\/\//, '')}`,
      ...icsLine('SUMMARY', escapeHtml(name)),
      'DESCRIPTION:',
      'CLASS:PUBLIC',
      ...icsLine('LOCATION', location),
      `DTSTAMP:${icsTime(Date.now())}`,
      `DTSTART:${icsTime(startsAt)}`,
      `DTEND:${icsTime(startsAt + minutes * MINUTE)}`,
      ...icsLine('CATEGORIES', eventtype === 'site' ? 'Site events' : course && escapeHtml(course.code)),
      'END:VEVENT',
    ]);
  const product = 'PRODID:-//Moodle Pty Ltd//NONSGML Moodle Version 2023100900//EN';
  const lines = ['BEGIN:VCALENDAR', 'METHOD:PUBLISH', product, 'VERSION:2.0', ...events, 'END:VCALENDAR', ''];
  return { headers: { 'content-type': 'text/calendar; charset=utf-8' }, body: lines.join('\r\n') };
}

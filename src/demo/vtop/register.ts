import { addDays, dayAt, inZone, type Day, type Instant } from '../../model/when.ts';
import type { Campus, CampusCourse, CampusWork } from '../campus.ts';
import { INDIA, type VtopQuirks } from './quirks.ts';

/** Everything that a page is made from. */
export interface Site {
  campus: Campus;
  quirks: VtopQuirks;
  /** Absences are made up only until then, so that time alone brings no news. */
  openedAt: Instant;
}

export interface Semester {
  id: string;
  label: string;
  first: Day;
  last: Day;
  classes: Class[];
}

/** The theory or the lab of a course. */
export interface Class {
  id: string;
  course: CampusCourse;
  courseId: string;
  type: 'TH' | 'LO' | 'ETH' | 'ELA';
  credits: number;
  /** One for a lecture, two for a lab. */
  meetings: { weekday: number; room: string; periods: { slot: string; from: string; to: string }[] }[];
  slots: string;
  venue: string;
  work: CampusWork[];
}

export const TYPE_NAMES = { TH: 'Theory Only', LO: 'Lab Only', ETH: 'Embedded Theory', ELA: 'Embedded Lab' };
export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const PREFIXES = { vellore: 'VL', chennai: 'CH', ap: 'AP', bhopal: 'BL' };
const SHORTEST_LAB = 95;

export const isLab = ({ type }: Pick<Class, 'type'>): boolean => type === 'LO' || type === 'ELA';
export const weekdayOf = (day: Day): number => new Date(day).getUTCDay() || 7;
export const groupName = ({ quirks }: Site): string =>
  quirks.site === 'bhopal' ? 'General' : 'General (Semester)';
export const registrationNumber = ({ student }: Campus): string =>
  `25BCE${String(student.id).padStart(4, '0')}`;

function checksum(text: string): number {
  return Buffer.from(text).reduce((sum, byte) => (sum * 31 + byte) % 9973, 7);
}

export const employeeId = (name: string): string => String(10_000 + checksum(name));

/** Newest first. */
export function semestersOf({ campus, quirks }: Site): Semester[] {
  return [...new Set(campus.courses.map(({ term }) => term))]
    .map((label) => {
      const courses = campus.courses.filter(({ term }) => term === label);
      const id = `${PREFIXES[quirks.site ?? 'vellore']}${String(checksum(label)).padStart(4, '0')}01`;
      return {
        id,
        label,
        first: dayAt(Math.min(...courses.map(({ startsAt }) => startsAt)), INDIA),
        last: dayAt(Math.max(...courses.map(({ endsAt }) => endsAt)), INDIA),
        classes: courses.flatMap((course) => classesOf(course, id)),
      };
    })
    .sort((a, b) => b.first.localeCompare(a.first));
}

function classesOf(course: CampusCourse, semester: string): Class[] {
  const labs = course.classes.filter(({ minutes }) => minutes >= SHORTEST_LAB);
  const lectures = course.classes.filter(({ minutes }) => minutes < SHORTEST_LAB);
  const isEmbedded = labs.length > 0 && lectures.length > 0;
  const types: Class['type'][] = isEmbedded ? ['ETH', 'ELA'] : [labs.length > 0 ? 'LO' : 'TH'];
  return types.map((type, index) => {
    const lab = isLab({ type });
    const meetings = (lab ? labs : lectures).map((meeting) => ({
      ...meeting,
      periods: periodsOf(meeting, lab),
    }));
    return {
      id: `${semester}${String(course.id).padStart(5, '0')}${index}`,
      course,
      courseId: `VL_${course.code}_00100`,
      type,
      credits: lab ? 1 : 3,
      meetings,
      slots: meetings.flatMap(({ periods }) => periods.map(({ slot }) => slot)).join('+') || 'NILL',
      venue: meetings[0]?.room ?? 'NIL',
      work: course.work.filter(({ title }) => !isEmbedded || /\blab/i.test(title) === lab),
    };
  });
}

function periodsOf(
  { weekday, time, minutes }: CampusCourse['classes'][number],
  lab: boolean,
): Class['meetings'][number]['periods'] {
  const after = (offset: number): string =>
    new Date(Date.parse(`1970-01-01T${time}Z`) + offset * 60_000).toISOString().slice(11, 16);
  const hour = Number(time.slice(0, 2));
  if (!lab) return [{ slot: `${'ABCDEFG'.charAt(weekday - 1)}${hour}`, from: time, to: after(minutes) }];
  const half = Math.floor(minutes / 2);
  const number = weekday * 12 + hour;
  return [
    { slot: `L${number}`, from: time, to: after(half) },
    { slot: `L${number + 1}`, from: after(half + 1), to: after(minutes) },
  ];
}

/** The weekday whose timetable runs on a day, if any does. */
export function dayOrder({ quirks }: Site, semester: Semester, day: Day): number | undefined {
  if (day < semester.first || day > semester.last) return undefined;
  const special = quirks.calendar?.[day];
  if (special) return 'follows' in special ? special.follows : undefined;
  const weekday = weekdayOf(day);
  const hasClasses = semester.classes.some(({ meetings }) =>
    meetings.some((each) => each.weekday === weekday),
  );
  return weekday <= 5 || hasClasses ? weekday : undefined;
}

export interface RollCall {
  day: Day;
  periods: Class['meetings'][number]['periods'];
  status: 'Present' | 'Absent' | 'On Duty';
}

/** Oldest first. Teachers post each class on the day after. */
export function rollCalls(site: Site, semester: Semester, taught: Class): RollCall[] {
  const { campus, quirks } = site;
  const [today, opened] = [dayAt(campus.now, INDIA), dayAt(site.openedAt, INDIA)];
  const isNearTheLine = campus.courses.find(({ endsAt }) => endsAt > site.openedAt) === taught.course;
  const missesEvery = isNearTheLine && !isLab(taught) ? 4 : 11;
  const calls: RollCall[] = [];
  for (let day = semester.first; day < today && day <= semester.last; day = addDays(day, 1)) {
    const order = dayOrder(site, semester, day);
    for (const { periods } of taught.meetings.filter(({ weekday }) => weekday === order)) {
      const isAbsent =
        quirks.absences?.[taught.course.id]?.includes(day) ??
        (day < opened && (calls.length + 1) % missesEvery === 0);
      calls.push({
        day,
        periods,
        status: isAbsent ? 'Absent' : quirks.onDuty?.includes(day) ? 'On Duty' : 'Present',
      });
    }
  }
  return calls;
}

export function countsOf(calls: RollCall[]): { attended: number; total: number; percent: number } {
  const count = (some: RollCall[]): number => some.reduce((sum, { periods }) => sum + periods.length, 0);
  const [attended, total] = [count(calls.filter(({ status }) => status !== 'Absent')), count(calls)];
  return { attended, total, percent: total === 0 ? 0 : Math.ceil((100 * attended) / total) };
}

/** In India's time, with a luxon format. */
export function printed(when: Instant | Day, format: string): string {
  return inZone(typeof when === 'string' ? Date.parse(when) : when, INDIA).toFormat(format);
}

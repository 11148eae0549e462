import type { Attendance } from '../../../../model/item.ts';
import { callsIn, emptyIfMarked, expected, type Markup, type Page } from './markup.ts';
import { CODE, rowsOf, TITLE, TYPE, type Row } from './table.ts';
import { slotsOf, type Class } from './timetable.ts';
import { dayIn, numberOf, personOf, threeParts, typeName, valueOf } from './values.ts';

export interface ClassAttendance extends Class {
  attended: number;
  total: number;
  /** As printed: VTOP rounds it up. */
  percentage?: string;
  debarment?: string;
  /** The fields that ask for the day-by-day list. */
  detail?: Record<string, string>;
}

export type Meeting = NonNullable<Attendance['meetings']>[number];

export const ATTENDANCE_MENU = '/academics/common/StudentAttendance';

const COUNTS = { attended: /attended/, total: /^total/ };
const EXTRAS = {
  percentage: /^(attendance)?percentage$/,
  debarment: /^debar/,
  teacher: /^faculty/,
  group: /^classgroup$/,
};

export const attendancePage: Page<ClassAttendance[]> = {
  name: 'attendance page',
  path: '/processViewStudentAttendance',
  menu: ATTENDANCE_MENU,
  parse: (page) => combinedCells(page) ?? separateCells(page) ?? emptyIfMarked(page),
};

/** Vellore, AP and Bhopal. */
function combinedCells(page: Markup): ClassAttendance[] | undefined {
  const needs = { ...COUNTS, course: /^coursedetail/, class: /^classdetail/ };
  return rowsOf(page, { needs, may: EXTRAS })?.map((row) => {
    const [code, title, type] = threeParts(row.text('course'));
    const [id, slots, ...venue] = expected(row.text('class')).split(/ -(?: |$)/);
    const [, , courseId, courseType] = callsIn(row.element, 'callStudentAttendanceDetailDisplay')[0] ?? [];
    return {
      ...sharedCells(row),
      id: expected(id),
      code,
      title,
      type: typeName(type),
      slots: slotsOf(slots),
      venue: valueOf(venue.join(' - ')),
      detail: courseId && courseType ? { courseId, courseType } : undefined,
    };
  });
}

/** Chennai, where only the link to the day-by-day list names the class. */
function separateCells(page: Markup): ClassAttendance[] | undefined {
  const needs = { ...COUNTS, code: CODE, title: TITLE, type: TYPE, slot: /slot/ };
  return rowsOf(page, { needs, may: EXTRAS })?.map((row) => {
    const [classId, slotName] = callsIn(row.element, 'processViewAttendanceDetail')[0] ?? [];
    const code = expected(row.text('code'));
    const type = typeName(expected(row.text('type')));
    return {
      ...sharedCells(row),
      id: classId ?? `${code} ${type}`,
      code,
      title: expected(row.text('title')),
      type,
      slots: slotsOf(row.text('slot')),
      detail: classId && slotName ? { classId, slotName } : undefined,
    };
  });
}

function sharedCells(
  row: Row<keyof typeof COUNTS | keyof typeof EXTRAS>,
): Pick<ClassAttendance, keyof typeof COUNTS | keyof typeof EXTRAS> {
  // A class with nothing posted yet has no value in either count.
  const total = numberOf(row.text('total')) ?? 0;
  return {
    total,
    attended: total === 0 ? 0 : expected(numberOf(row.text('attended'))),
    percentage: row.text('percentage'),
    debarment: row.text('debarment'),
    teacher: personOf(row.text('teacher')),
    group: row.text('group'),
  };
}

const STATUSES: Record<string, Meeting['status']> = {
  present: 'present',
  absent: 'absent',
  'on duty': 'on-duty',
};

export const meetingsPage: Page<Meeting[]> = {
  name: 'day-by-day attendance',
  path: '/processViewAttendanceDetail',
  menu: ATTENDANCE_MENU,
  parse(page) {
    const needs = { day: /^(attendance)?date$/, status: /^(attendance)?status$/ };
    return (
      rowsOf(page, { needs, may: { slot: /slot$/ } }) ??
      emptyIfMarked(page, /yet to post|no (data|records?) found/i)
    )
      .map((row) => ({
        day: expected(dayIn(row.text('day'))),
        status: STATUSES[row.text('status')?.toLowerCase() ?? ''] ?? 'other',
        slot: row.text('slot'),
      }))
      .sort((a, b) => b.day.localeCompare(a.day));
  },
};

import type { Attendance } from './item.ts';

/** In meetings, which is what a student goes to or skips: a lab meeting is two of the school's classes. */
export type Margin = { canMiss: number } | { mustAttend: number };

/** Exact, in whole numbers. A school that rounds up may show 75% for a student who is below it. */
export function marginOf({ attended, total, perMeeting }: Attendance, requiredPercent: number): Margin {
  const required = Math.round(requiredPercent * 100);
  const surplus = attended * 10_000 - total * required;
  return surplus >= 0
    ? { canMiss: Math.floor(surplus / (required * perMeeting)) }
    : { mustAttend: Math.ceil(-surplus / ((10_000 - required) * perMeeting)) };
}

/** To one decimal and never rounded up, so that 74.96 does not pass for 75. */
export function percentOf({ attended, total }: Attendance): number | undefined {
  return total === 0 ? undefined : Math.floor((attended * 1000) / total) / 10;
}

/** The status may name several exams, each with a bar that stands or one that was lifted. */
const STANDING_BAR = /(?<!not )barred(?!\W*(and )?(permitted|revoked))/i;

/** Barred, below the requirement, or one absence from falling below it. */
export function isAtRisk(attendance: Attendance, requiredPercent: number): boolean {
  const margin = marginOf(attendance, requiredPercent);
  const isBarred = STANDING_BAR.test(attendance.debarment ?? '');
  return isBarred || (attendance.total > 0 && !('canMiss' in margin && margin.canMiss > 0));
}

export function marginText(attendance: Attendance, requiredPercent: number): string {
  const margin = marginOf(attendance, requiredPercent);
  const [one, many] = attendance.perMeeting > 1 ? ['lab', 'labs'] : ['class', 'classes'];
  const count = (meetings: number): string => `${meetings} ${meetings === 1 ? one : many}`;
  if ('mustAttend' in margin) {
    return `below ${requiredPercent}%: must attend the next ${count(margin.mustAttend)} to reach it`;
  }
  return margin.canMiss === 0
    ? `cannot miss the next ${one} without falling below ${requiredPercent}%`
    : `can miss ${count(margin.canMiss)} and keep ${requiredPercent}%`;
}

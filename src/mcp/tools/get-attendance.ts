import { isAtRisk, marginOf, marginText, percentOf, type Margin } from '../../model/attendance.ts';
import type { Attendance } from '../../model/item.ts';
import { entriesOfKinds } from '../../store/queries/entries.ts';
import { headingOf, type Context, type Heading } from '../context.ts';
import { leftOutLines } from '../left-out.ts';
import { archivedParam, courseParam } from '../parameters.ts';
import { dayText } from '../text/dates.ts';
import { factText, plainOrQuoted, quoted } from '../text/quoting.ts';
import { joined } from '../text/words.ts';
import { defineTool } from '../tool.ts';

interface Row extends Heading {
  /** Absent where the school gave no counts. */
  attendance?: Attendance;
  percent?: number;
  margin?: Margin;
  atRisk: boolean;
  facts?: Record<string, string>;
}

const STATUS_WORDS = { absent: 'Absent', 'on-duty': 'On duty', other: 'Other', present: 'Present' };

export const getAttendance = defineTool({
  name: 'get_attendance',
  title: 'Attendance',
  description:
    'Classes attended, how many can be missed or must be attended to keep the required percentage, and debarment. With course, day by day too.',
  input: { course: courseParam.optional(), archived: archivedParam },
  reads: ['attendance'],

  async query(_input, context) {
    const { requiredPercent } = context.settings.attendance;
    const entries = await entriesOfKinds(context.db, context.selection, ['attendance']);
    const classes = entries.map((entry): Row => {
      const { attendance, facts } = entry.item;
      const heading = headingOf(entry, context);
      if (!attendance) return { ...heading, facts, atRisk: false };
      return {
        ...heading,
        attendance,
        percent: percentOf(attendance),
        margin: marginOf(attendance, requiredPercent),
        atRisk: isAtRisk(attendance, requiredPercent),
      };
    });
    classes.sort(
      (a, b) => Number(b.atRisk) - Number(a.atRisk) || (a.course ?? '').localeCompare(b.course ?? ''),
    );
    return { requiredPercent, classes };
  },

  render({ requiredPercent, classes }, context) {
    if (classes.length === 0) return { lines: leftOutLines(context), none: 'attendance records' };
    const lines = classes.flatMap((row) => [
      `- ${rowText(row, requiredPercent, context)}`,
      ...(context.chosen ? dayLines(row.attendance, context) : []),
    ]);
    const note =
      'Counts cover posted classes only: any missed since then come off the margin. The school may round percentages up; these are exact.';
    return { lines: ['', ...lines, '', note, ...leftOutLines(context)] };
  },
});

function rowText(row: Row, requiredPercent: number, context: Context): string {
  const { course, title, ref, attendance, percent, atRisk, facts = {} } = row;
  const name = joined([atRisk && 'AT RISK', course, quoted(title), `[${ref}]`], ' ');
  if (!attendance) return joined([`${name}: counts not known`, ...Object.entries(facts).map(factText)]);
  const { attended, total, perMeeting, debarment, meetings } = attendance;
  const status = debarment && `debarment status: ${quoted(debarment)}`;
  if (percent === undefined) return joined([`${name}: no class posted yet`, status]);
  const last = meetings?.[0];
  return joined([
    `${name}: ${attended} of ${total} (${percent}%)`,
    marginText(attendance, requiredPercent),
    perMeeting > 1 && `each lab counts as ${perMeeting}`,
    status,
    `last posted ${last ? dayText(last.day, context) : 'class not known'}`,
  ]);
}

function dayLines(attendance: Attendance | undefined, context: Context): string[] {
  return Object.entries(STATUS_WORDS).flatMap(([status, words]) => {
    const days = (attendance?.meetings ?? [])
      .filter((meeting) => meeting.status === status)
      .map(({ day, slot }) => joined([dayText(day, context), slot && `(${plainOrQuoted(slot)})`], ' '));
    return days.length > 0 ? `  ${words}: ${days.join(', ')}` : [];
  });
}

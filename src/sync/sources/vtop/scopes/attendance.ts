import type { Observation } from '../../../../model/item.ts';
import { listingOf, type Listing, type Problem, type Scope } from '../../../../model/listing.ts';
import { labelled } from '../../../item-fields.ts';
import { attempt, type Attempt } from '../../../source-error.ts';
import type { ScopeReader } from '../../../source.ts';
import { meetingsPage, type ClassAttendance, type Meeting } from '../pages/attendance.ts';
import { isLabSlot, type Class } from '../pages/timetable.ts';
import { failWith, type Reading } from '../reading.ts';
import type { Course, Terms } from '../terms.ts';

const keyOf = ({ id }: Class): string => `attendance:${id}`;
const titleOf = ({ type }: Class): string => `Attendance (${type})`;

export function attendanceScope(reading: Reading, terms: Terms): (course: Course) => ScopeReader {
  const { session } = reading;

  async function read(course: Course, scope: Scope): Promise<Listing<Observation>> {
    const known = await reading.known(scope);
    const rows = await attempt(() => terms.pages.attendance(course.term));
    if (rows.problem) {
      const items = (await fromDashboard(course)).filter(({ key }) => !known.get(key)?.attendance);
      return items.length > 0 ? listingOf(items, [rows.problem]) : failWith(rows.problem);
    }
    const items: Observation[] = [];
    const problems: (Problem | undefined)[] = [];
    for (const row of rows.value.filter(({ code }) => code === course.code)) {
      const before = known.get(keyOf(row));
      const counts = `${row.attended}/${row.total}`;
      const isSame = before?.memo?.meetingsAt === counts && reading.depth !== 'deep';
      const detail = isSame ? undefined : await meetingsOf(course, row);
      const { attended, total, debarment } = row;
      items.push({
        key: keyOf(row),
        kind: 'attendance',
        title: titleOf(row),
        attendance: {
          attended,
          total,
          debarment,
          perMeeting: isLab(row) ? 2 : 1,
          meetings: detail?.value ?? before?.attendance?.meetings,
        },
        memo: detail?.problem ? before?.memo : { meetingsAt: counts },
      });
      problems.push(detail?.problem);
    }
    return listingOf(items, problems);
  }

  async function meetingsOf(
    { term }: Course,
    { detail, total }: ClassAttendance,
  ): Promise<Attempt<Meeting[]>> {
    if (!detail || total === 0) return { value: [] };
    const student = detail.courseId ? { semesterSubId: term.id, registerNumber: session.student } : {};
    return attempt(() => session.read(meetingsPage, { ...student, ...detail }));
  }

  /** The dashboard has percentages without counts: better than nothing, but never in the place of counts. */
  async function fromDashboard({ term, classes }: Course): Promise<Observation[]> {
    const rows = terms.isOver(term) ? [] : ((await terms.dashboard())?.classes ?? []);
    return classes.flatMap((each) => {
      const row = rows.find(({ code, type }) => code === each.code && type === each.type);
      if (!row?.percentage) return [];
      const facts = labelled({ Percentage: `${row.percentage}%`, Remark: row.remark });
      return { key: keyOf(each), kind: 'attendance', title: titleOf(each), facts };
    });
  }

  return (course) => {
    const scope: Scope = { resource: 'attendance', course: course.key };
    return { ...scope, read: () => read(course, scope) };
  };
}

/** A lab fills two periods, and VTOP counts each. */
function isLab({ type, slots }: Class): boolean {
  return /^(embedded lab|lab only)$/i.test(type) || (slots.length > 0 && slots.every(isLabSlot));
}

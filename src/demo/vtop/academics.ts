import { addDays, type Day } from '../../model/when.ts';
import { escapeHtml } from '../markup.ts';
import { button, everyClass, header, raw, redNotice, row, scriptCall, select } from './fragments.ts';
import { semesterOf, semesterPicker, span, table, wideRow, type Call, type Routes } from './fragments.ts';
import { countsOf, dayOrder, groupName, isLab, printed, registrationNumber, rollCalls } from './register.ts';
import { TYPE_NAMES, weekdayOf, WEEKDAYS, type Class, type Semester, type Site } from './register.ts';

const ATTENDANCE = '/academics/common/StudentAttendance';
const CALENDAR = '/academics/common/CalendarPreview';

export function academicRoutes({ quirks }: Site): Routes {
  const [usual, chennai] = ['/academics/common/StudentTimeTable', '/academics/common/StudentTimeTableChn'];
  const [own, other] = quirks.site === 'chennai' ? [chennai, usual] : [usual, chennai];
  const picker = { answer: (call: Call) => semesterPicker(call, { forgetful: true }) };
  return {
    [own]: picker,
    [other]: { answer: () => undefined },
    '/processViewTimeTable': { menu: own, answer: timetable },
    [ATTENDANCE]: picker,
    '/processViewStudentAttendance': { menu: ATTENDANCE, answer: attendance },
    '/processViewAttendanceDetail': { menu: ATTENDANCE, answer: attendanceDetail },
    [CALENDAR]: { answer: semesterPicker },
    '/getDateForSemesterPreview': {
      menu: CALENDAR,
      answer: (call) => select('classGroupId', classGroups(call)) + monthLinks(call),
    },
    '/getListForSemester': { menu: CALENDAR, answer: monthLinks },
    '/processViewCalendar': { menu: CALENDAR, answer: month },
  };
}

const details = (html: string): string => `<div id="getStudentDetails">${html}</div>`;
const paragraphs = (...lines: string[]): { html: string } =>
  raw(lines.map((line) => `<p>${escapeHtml(line)}</p>`).join('<br/>'));

function timetable(call: Call): string {
  const semester = semesterOf(call);
  if (!semester) return details(redNotice('No Record(s) Found'));
  const place = call.quirks.site === 'ap' ? 'Slot - Venue' : 'Slot/ Venue';
  const courses = table([
    '<tr><!-- <td colspan="16">Invoice</td> --></tr>',
    header(
      `Sl.No|Class Group|Course|L T P J C|Category|Course Option|Class Nbr|${place}|Faculty Details|` +
        'Registered / Updated Date & Time|Attendance Date - Type|Status & Ref No',
      'th',
    ),
    ...semester.classes.map(({ id, course, type, credits, slots, venue }, index) =>
      row([
        index + 1,
        groupName(call),
        paragraphs(`${course.code} - ${course.name}`, ` ( ${TYPE_NAMES[type]} ) `),
        `${isLab({ type }) ? '0 0 2' : '3 0 0'} 0 ${credits}.0`,
        '-',
        'Regular',
        id,
        paragraphs(`${slots} - `, venue),
        paragraphs(`${course.teacher} - `, 'SCOPE'),
        printed(addDays(semester.first, -1), 'dd-MMM-yyyy HH:mm'),
        `${printed(semester.first, 'dd-MMM-yyyy')} - Manual`,
        index % 2 ? 'Subject to Offering' : 'Registered and Approved',
      ]),
    ),
    wideRow(`Total Number Of Credits: ${semester.classes.reduce((sum, each) => sum + each.credits, 0)}`, 16),
  ]);
  return details(`<div id="studentDetailsList">${courses}${grid(call, semester)}</div>`);
}

function grid({ quirks }: Site, { classes }: Semester): string {
  const booked = classes.flatMap((taught) =>
    taught.meetings.flatMap(({ weekday, room, periods }) =>
      periods.map(({ slot, from, to }) => ({
        kind: isLab(taught) ? 'LAB' : 'THEORY',
        weekday,
        time: `${from} ${to}`,
        text: `${slot}-${taught.course.code}-${taught.type}-${room}-ALL`,
      })),
    ),
  );
  const timesOf = (kind: string): string[] =>
    [
      ...new Set(['08:00 08:50', ...booked.filter((each) => each.kind === kind).map(({ time }) => time)]),
    ].sort();
  // Chennai prints the afternoon on a 12-hour clock.
  const clock = (time = ''): string =>
    quirks.site === 'chennai' ? time.replace(/^1[3-9]/, (hour) => `0${Number(hour) - 12}`) : time;
  const pair = (label: string, upper: string[], lower: string[]): string =>
    row([...upper, 'Lunch']).replace('<td>', `<td rowspan="2">${label}</td><td>`) + row([...lower, 'Lunch']);
  const edge = (kind: string, side: number): string[] =>
    timesOf(kind).map((time) => clock(time.split(' ')[side]));
  const cells = (kind: string, weekday: number): string[] => [
    kind,
    ...timesOf(kind).map(
      (time, column) =>
        booked.find((each) => each.kind === kind && each.weekday === weekday && each.time === time)?.text ??
        (column % 2 ? '--' : `T${kind.charAt(0)}${column}`),
    ),
  ];
  return table(
    [
      ...['THEORY', 'LAB'].map((kind) => pair(kind, ['Start', ...edge(kind, 0)], ['End', ...edge(kind, 1)])),
      ...WEEKDAYS.map((name, index) =>
        pair(name.slice(0, 3).toUpperCase(), cells('THEORY', index + 1), cells('LAB', index + 1)),
      ),
    ],
    'id="timeTableStyle"',
  );
}

function attendance(call: Call): string {
  const semester = semesterOf(call);
  const isChennai = call.quirks.site === 'chennai';
  const line = (taught: Class, index: number, of: Semester): string => {
    const { id, course, courseId, type, slots, venue } = taught;
    const { attended, total, percent } = countsOf(rollCalls(call, of, taught));
    const counts = [attended, total, `${percent}%`, call.quirks.debarments?.[course.id] ?? '-'];
    const [teacher, since] = [`${course.teacher} - SCOPE`, printed(of.first, 'dd-MMM-yyyy')];
    const student = registrationNumber(call.campus);
    return isChennai
      ? row([
          ...[index + 1, course.code, course.name, TYPE_NAMES[type], slots, teacher, 'Manual', since, since],
          ...counts,
          button('processViewAttendanceDetail', id, slots),
        ])
      : row([
          ...[index + 1, groupName(call), `${course.code} - ${course.name} - ${TYPE_NAMES[type]}`],
          ...[`${id} - ${slots} - ${venue}`, teacher, ...counts],
          button('callStudentAttendanceDetailDisplay', of.id, student, courseId, type),
        ]);
  };
  const names = isChennai
    ? 'Sl.No|Course Code|Course Title|Course Type|Slot|Faculty Name|Attendance Type|Registration Date|' +
      'Attendance Date|Attended Classes|Total Classes|Attendance Percentage|Debar Status|View'
    : 'Sl.No.|Class Group|Course Detail|Class Detail|Faculty Detail|' +
      `Attended Classes${call.quirks.site === 'ap' ? '' : '/Days'}|Total Classes|Attendance Percentage|` +
      'Debar Status|Attendance Detail';
  const rows = semester?.classes.map((taught, index) => line(taught, index, semester)) ?? [];
  const head = `<thead>${header(names, isChennai ? 'th' : 'td')}</thead>`;
  return details(table([head, `<tbody>${rows.join('')}</tbody>`], 'id="AttendanceDetailDataTable"'));
}

function attendanceDetail(call: Call): string | undefined {
  const { field } = call;
  const taught = everyClass(call).find(({ id, courseId, type, slots, semester }) =>
    call.quirks.site === 'chennai'
      ? id === field('classId') && slots === field('slotName')
      : [semester.id, registrationNumber(call.campus), courseId, type].join() ===
        ['semesterSubId', 'registerNumber', 'courseId', 'courseType'].map(field).join(),
  );
  if (!taught) return undefined;
  const calls = rollCalls(call, taught.semester, taught).reverse();
  const summary = [
    header('Course Detail|Attendance Date / Type|Attendance Status'),
    row([
      taught.course.code,
      printed(taught.semester.first, 'dd-MM-yyyy'),
      `Total Class : ${countsOf(calls).total}`,
    ]),
  ];
  const rows = calls.map(({ day, periods, status }, index) =>
    row([
      index + 1,
      printed(day, 'dd-MM-yyyy'),
      periods.map(({ slot }) => slot).join('+'),
      `${printed(day, 'EEE').toUpperCase()} / ${periods[0]?.from ?? ''}-${periods.at(-1)?.to ?? ''}`,
      status,
    ]),
  );
  return (
    table(summary, 'id="StudentCourseDetailDataTable"') +
    table([header('Sl.No.|Date|Slot|Day / Time|Status'), ...rows], 'id="StudentAttendanceDetailDataTable"')
  );
}

function classGroups(site: Site): { id: string; label: string }[] {
  return [
    { id: 'COMB', label: 'All Class Group (Combined)' },
    { id: 'ALL', label: groupName(site) },
    { id: 'FR', label: 'Freshers' },
  ];
}

/** The first day of each month, by the name that VTOP gives it. */
function monthsOf(semester: Semester | undefined): Map<string, Day> {
  const months = new Map<string, Day>();
  for (let day = semester?.first ?? ''; semester && day <= semester.last; day = addDays(day, 1)) {
    if (day === semester.first || day.endsWith('-01')) {
      months.set(printed(day, '01-MMM-yyyy').toUpperCase(), `${day.slice(0, 8)}01`);
    }
  }
  return months;
}

function monthLinks(call: Call): string {
  return [...monthsOf(semesterOf(call)).keys()]
    .map((name) => `<a onclick="${scriptCall('processViewCalendar', name)}">${name.slice(3)}</a>`)
    .join('');
}

function month(call: Call): string | undefined {
  const semester = semesterOf(call);
  const first = monthsOf(semester).get(call.field('calDate'));
  if (!semester || !first) return undefined;
  const sunday = addDays(first, -(weekdayOf(first) % 7));
  const weeks = Array.from({ length: 6 }, (_, week) =>
    row(
      WEEKDAYS.map((_name, index) => {
        const day = addDays(sunday, week * 7 + index);
        const texts = day.startsWith(first.slice(0, 8))
          ? [Number(day.slice(8)), ...entries(call, semester, day)]
          : [''];
        return raw(texts.map(span).join(''));
      }),
    ),
  );
  const names = header(['Sunday', ...WEEKDAYS.slice(0, 6)].join('|'), 'th');
  return table([`<h4>${printed(first, 'MMMM yyyy')}</h4>`, names, ...weeks], 'class="table calendar-table"');
}

function entries(site: Site, semester: Semester, day: Day): string[] {
  const isBhopal = site.quirks.site === 'bhopal';
  const entry = (label: string, note: string): string[] =>
    isBhopal ? ['No Instructional Day - Freshers', '(Induction)', `${label} - General`, note] : [label, note];
  const special = site.quirks.calendar?.[day];
  if (special && 'holiday' in special) return entry('Holiday', `(${special.holiday})`);
  if (special && 'exam' in special) return entry(special.exam, '(Exam Day)');
  const order = dayOrder(site, semester, day);
  if (order === undefined) return [];
  const name = WEEKDAYS[order - 1] ?? '';
  const swap = isBhopal ? `(Class Activities ${name})` : `(${name} Day Order)`;
  return entry('Instructional Day', special ? swap : '');
}

import * as z from 'zod';
import { FINAL_GRADES_WAIT, type CourseInfo } from '../../../model/course.ts';
import { listingOf, type Listing, type Problem } from '../../../model/listing.ts';
import { DAY, inZone, startOfDay, type Instant } from '../../../model/when.ts';
import { once } from '../../once.ts';
import { attempt } from '../../source-error.ts';
import type { AcademicCalendar } from './academic-calendar.ts';
import { ZONE } from './campuses.ts';
import { ATTENDANCE_MENU } from './pages/attendance.ts';
import { coursesWidget, type CourseSummaries } from './pages/dashboard.ts';
import { MARKS_MENU } from './pages/grades.ts';
import type { Choice } from './pages/markup.ts';
import { semesterList } from './pages/shell.ts';
import type { ClassName } from './pages/table.ts';
import { CHENNAI_TIMETABLE_MENU, TIMETABLE_MENU, timetablePage, type Class } from './pages/timetable.ts';
import { either, failWith, type Reading } from './reading.ts';
import { termPages, type TermPages } from './term-pages.ts';

const text = z.string().optional();
const termSchema = z.object({
  id: z.string(),
  label: z.string(),
  /** The dashboard's name for it, where its courses were first seen there and so have that in their keys. */
  alias: text,
  readAt: z.number(),
  startsAt: z.number().optional(),
  endsAt: z.number().optional(),
  /** Its timetable turned empty at the last read. */
  doubted: z.boolean().optional(),
  classes: z.array(
    z.object({
      id: z.string(),
      code: z.string(),
      title: z.string(),
      type: z.string(),
      slots: z.array(z.string()),
      venue: text,
      group: text,
      since: text,
      /** Named by another page, and not by the timetable. */
      stray: z.boolean().optional(),
      credits: z.number().optional(),
      teacher: z.object({ name: z.string(), school: text }).optional(),
    }),
  ),
  periods: z
    .array(
      z.object({
        code: z.string(),
        slot: z.string(),
        weekday: z.number(),
        starts: z.number(),
        ends: z.number(),
        venue: text,
      }),
    )
    .optional(),
});

/** A semester. It is remembered between runs, because VTOP's menus drop one as soon as it ends. */
export type Term = z.infer<typeof termSchema> & {
  /** Why its timetable could not be read in this run. */
  problem?: Problem;
  /** No menu gave its id, and only the dashboard tells of it. */
  isFromDashboard?: boolean;
};

/** A course's theory, lab and project are separate classes with one code and one grade. */
export interface Course {
  key: string;
  code: string;
  name: string;
  term: Term;
  classes: Class[];
}

export interface Terms {
  pages: TermPages;
  dashboard(): Promise<CourseSummaries | undefined>;
  /** Reads the semesters and what the student takes in each. */
  list(): Promise<Listing<CourseInfo>>;
  /** Those in which the student has classes. */
  taken(): Term[];
  courseFor(info: CourseInfo): Course;
  isOver(term: Term): boolean;
  isLongFinished(term: Term): boolean;
}

const MEMORY = 'terms';
const ALIAS = 'term on the dashboard';
/** A menu may list every term that the campus ever had. New ones come near its top. */
const NEWEST = 4;
const EMPTY_TERM_WAIT = 7 * DAY;
const LONGEST_TERM = 190 * DAY;

export function termsOf(reading: Reading, calendar: AcademicCalendar): Terms {
  const { session, memory, now, settings } = reading;
  const remembered = z.array(termSchema).safeParse(JSON.parse(memory.get(MEMORY) ?? '[]')).data ?? [];
  const terms = new Map<string, Term>(remembered.map((term) => [term.id, term]));
  const pages = termPages(session);
  const dashboard = once(async () => (await attempt(() => session.read(coursesWidget))).value);
  const taken = (): Term[] => [...terms.values()].filter((term) => term.classes.length > 0);
  const isPinned = (term: Term): boolean => settings.vtop.semesters.includes(term.id);
  const endedBefore = (term: Term, at: Instant): boolean => !isPinned(term) && (term.endsAt ?? Infinity) < at;
  const isLongFinished = (term: Term): boolean => endedBefore(term, now - FINAL_GRADES_WAIT);

  const [usualMenu, otherMenu] =
    reading.campus === 'VIT Chennai'
      ? [CHENNAI_TIMETABLE_MENU, TIMETABLE_MENU]
      : [TIMETABLE_MENU, CHENNAI_TIMETABLE_MENU];
  let menu = usualMenu;

  async function timetableChoices(candidate: string): Promise<Choice[]> {
    const choices = await session.read(semesterList('timetable', candidate));
    menu = candidate;
    return choices;
  }

  function isDue(term: Term | undefined, place: number): boolean {
    if (!term || isPinned(term)) return true;
    if (term.classes.length > 0) return !isLongFinished(term);
    return place < NEWEST || reading.depth === 'deep' || now - term.readAt > EMPTY_TERM_WAIT;
  }

  async function readTerm({ id, label }: Choice): Promise<Term> {
    const before = terms.get(id) ?? { id, label, readAt: 0, classes: [] };
    const { value, problem } = await attempt(() => session.read(timetablePage(menu), { semesterSubId: id }));
    if (problem) {
      // The attendance page names the classes too, so the other pages need not wait for the timetable.
      if (before.classes.length > 0) return { ...before, problem };
      const classes = (await attempt(() => pages.attendance(before))).value ?? [];
      return { ...before, classes, problem };
    }
    if (value.classes.length === 0 && before.classes.length > 0 && !before.doubted) {
      const cause = "VTOP's timetable is suddenly empty. It will be believed if the next sync agrees.";
      return { ...before, doubted: true, problem: { code: 'suddenly-empty', cause } };
    }
    const strays = value.classes.length > 0 ? before.classes.filter(({ stray }) => stray) : [];
    return {
      ...before,
      ...value,
      classes: withStrays(value.classes, strays),
      label,
      readAt: now,
      doubted: false,
    };
  }

  /** An arrear exam, or a mark in a course that the timetable does not list, must not go unseen. */
  async function findStrays(term: Term): Promise<void> {
    const named: ClassName[] = [];
    for (const page of ['exams', 'attendance', 'marks', 'assignmentClasses'] as const) {
      // The scopes share these reads, and tell of their failures.
      named.push(...(await pages[page](term).catch(() => term.classes)));
    }
    term.classes = withStrays(
      term.classes.filter(({ stray }) => !stray),
      named,
    );
  }

  /** With every menu refused from the start, the dashboard still names the courses and the next deadlines. */
  async function readDashboard(problem: Problem): Promise<void> {
    const { term: id = 'Current semester', classes: rows = [] } = (await dashboard()) ?? {};
    if (rows.length === 0) failWith(problem);
    const classes = rows.map(({ code, title, type }) => ({
      id: `${code} ${type}`,
      code,
      title,
      type,
      slots: [],
    }));
    terms.set(id, { id, label: id, readAt: 0, classes, problem, isFromDashboard: true });
    memory.set(ALIAS, [id, ...classes.map(({ code }) => code)].join('\n'));
  }

  function inheritAlias(): void {
    const [alias, ...codes] = memory.get(ALIAS)?.split('\n') ?? [];
    const heir = taken().find(({ classes }) => classes.some(({ code }) => codes.includes(code)));
    if (heir) heir.alias = alias;
    if (heir?.readAt) memory.delete(ALIAS);
  }

  async function findDates(term: Term): Promise<Pick<Term, 'startsAt' | 'endsAt'>> {
    const { value } = await attempt(() => calendar.span(term.id));
    if (value) return value;
    const [since] = term.classes.flatMap((each) => each.since ?? []).sort();
    const startsAt = term.startsAt ?? (since === undefined ? undefined : startOfDay(since, ZONE));
    const mustBeOver = startsAt !== undefined && startsAt + LONGEST_TERM < now;
    return { startsAt, endsAt: term.endsAt ?? (mustBeOver ? startsAt + LONGEST_TERM : undefined) };
  }

  async function readTerms(choices: Choice[]): Promise<void> {
    const distinct = choices.filter(
      ({ id }, place) => choices.findIndex((other) => other.id === id) === place,
    );
    const due = distinct.filter(({ id }, place) => isDue(terms.get(id), place));
    const read: Term[] = [];
    for (const choice of due) read.push(await readTerm(choice));
    for (const term of read) {
      terms.set(term.id, term.classes.length > 0 ? { ...term, ...(await findDates(term)) } : term);
    }
  }

  async function list(): Promise<Listing<CourseInfo>> {
    const attended = await attempt(() => session.read(semesterList('attendance page', ATTENDANCE_MENU)));
    const timetabled = await attempt(() =>
      either(
        () => timetableChoices(usualMenu),
        () => timetableChoices(otherMenu),
      ),
    );
    const pinned = settings.vtop.semesters.map((id) => ({ id, label: id }));
    await readTerms([...(timetabled.value ?? []), ...(attended.value ?? []), ...taken(), ...pinned]);
    const marked =
      taken().length > 0
        ? undefined
        : await attempt(() => session.read(semesterList('marks page', MARKS_MENU)));
    await readTerms(marked?.value ?? []);
    for (const term of taken()) if (!isLongFinished(term)) await findStrays(term);
    inheritAlias();
    // A term that was never read in full must be tried again, however old it is.
    memory.set(MEMORY, JSON.stringify([...terms.values()].filter((term) => term.readAt > 0)));

    const problem =
      [...terms.values()].find((term) => term.problem)?.problem ?? timetabled.problem ?? marked?.problem;
    if (problem && taken().length === 0) await readDashboard(problem);
    return listingOf(taken().flatMap(coursesIn).map(infoOf), [problem]);
  }

  function infoOf({ key, code, name, term, classes }: Course): CourseInfo {
    const staysCurrent = inZone(now, ZONE).startOf('month').plus({ months: 2 }).toMillis();
    const isExtended = (term.isFromDashboard ?? isPinned(term)) && (term.endsAt ?? 0) < staysCurrent;
    return {
      key,
      code,
      name,
      term: term.label,
      teachers: [...new Set(classes.flatMap(({ teacher }) => teacher?.name ?? []))],
      url: `${reading.root}/content`,
      ...(isExtended ? { endsAt: staysCurrent } : { startsAt: term.startsAt, endsAt: term.endsAt }),
      memo: { semester: term.id },
    };
  }

  function courseFor({ key, code = '', name, memo, term: label = '' }: CourseInfo): Course {
    const id = memo?.semester ?? '';
    const term = terms.get(id) ?? { id, label, readAt: 0, classes: [] };
    return { key, code, name, term, classes: term.classes.filter((each) => each.code === code) };
  }

  return {
    pages,
    dashboard,
    list,
    taken,
    courseFor,
    isLongFinished,
    isOver: (term) => endedBefore(term, now),
  };
}

function withStrays(listed: Class[], named: ClassName[]): Term['classes'] {
  const strays = named
    .filter(({ code }) => !listed.some((each) => each.code === code))
    .map(({ id, code, title, type }) => ({ id, code, title, type, slots: [], stray: true }));
  return [...listed, ...new Map(strays.map((each) => [each.type + each.code, each])).values()];
}

export function coursesIn(term: Term): Course[] {
  const names = new Map(term.classes.toReversed().map(({ code, title }) => [code, title]));
  return [...names].toReversed().map(([code, name]) => ({
    key: `${term.alias ?? term.id}:${code}`,
    code,
    name,
    term,
    classes: term.classes.filter((each) => each.code === code),
  }));
}

/** A course's lab or project may use the same titles as its theory. */
export function titleIn(course: Course, title: string, type: string): string {
  return course.classes.length > 1 && !/theory/i.test(type) ? `${title} (${type})` : title;
}

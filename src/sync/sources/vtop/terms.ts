import { z } from 'zod';
import { FINAL_GRADES_WAIT, type CourseInfo } from '../../../model/course.ts';
import { listingOf, type Listing, type Problem } from '../../../model/listing.ts';
import { DAY, inZone, startOfDay, type Instant } from '../../../model/when.ts';
import { attempt } from '../../source-error.ts';
import type { AcademicCalendar } from './academic-calendar.ts';
import { ZONE } from './campuses.ts';
import { ATTENDANCE_MENU, attendancePage } from './pages/attendance.ts';
import { MARKS_MENU } from './pages/grades.ts';
import type { Choice } from './pages/markup.ts';
import { semesterList } from './pages/shell.ts';
import { CHENNAI_TIMETABLE_MENU, TIMETABLE_MENU, timetablePage, type Class } from './pages/timetable.ts';
import { either, failWith, type Reading } from './reading.ts';

const text = z.string().optional();
const termSchema = z.object({
  id: z.string(),
  label: z.string(),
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
  /** Reads the semesters and what the student takes in each. */
  list(): Promise<Listing<CourseInfo>>;
  /** Those in which the student has classes. */
  taken(): Term[];
  courseFor(info: CourseInfo): Course;
  isOver(term: Term): boolean;
  isLongFinished(term: Term): boolean;
}

const MEMORY = 'terms';
/** A menu may list every term that the campus ever had. New ones come near its top. */
const NEWEST = 4;
const EMPTY_TERM_WAIT = 7 * DAY;
const LONGEST_TERM = 190 * DAY;

export function termsOf(reading: Reading, calendar: AcademicCalendar): Terms {
  const { session, memory, now, settings } = reading;
  const remembered = z.array(termSchema).safeParse(JSON.parse(memory.get(MEMORY) ?? '[]')).data ?? [];
  const terms = new Map<string, Term>(remembered.map((term) => [term.id, term]));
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
    const fields = { semesterSubId: id };
    const { value, problem } = await attempt(() => session.read(timetablePage(menu), fields));
    if (problem) {
      // The attendance page names the classes too, so the other pages need not wait for the timetable.
      if (before.classes.length > 0) return { ...before, problem };
      const classes = (await attempt(() => session.read(attendancePage, fields))).value ?? [];
      return { ...before, classes, problem };
    }
    if (value.classes.length === 0 && before.classes.length > 0 && !before.doubted) {
      const cause = "VTOP's timetable is suddenly empty. It will be believed if the next sync agrees.";
      return { ...before, doubted: true, problem: { code: 'suddenly-empty', cause } };
    }
    return { ...before, ...value, label, readAt: now, doubted: false };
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
    // A term that was never read in full must be tried again, however old it is.
    memory.set(MEMORY, JSON.stringify([...terms.values()].filter((term) => term.readAt > 0)));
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
    if (taken().length === 0) await readTerms(await session.read(semesterList('marks page', MARKS_MENU)));

    const problem = [...terms.values()].find((term) => term.problem)?.problem ?? timetabled.problem;
    if (problem && taken().length === 0) failWith(problem);
    return listingOf(taken().flatMap(coursesIn).map(infoOf), [problem]);
  }

  function infoOf({ key, code, name, term, classes }: Course): CourseInfo {
    const staysCurrent = inZone(now, ZONE).startOf('month').plus({ months: 2 }).toMillis();
    const isExtended = isPinned(term) && (term.endsAt ?? 0) < staysCurrent;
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

  return { list, taken, courseFor, isLongFinished, isOver: (term) => endedBefore(term, now) };
}

export function coursesIn(term: Term): Course[] {
  const names = new Map(term.classes.toReversed().map(({ code, title }) => [code, title]));
  return [...names].toReversed().map(([code, name]) => ({
    key: `${term.id}:${code}`,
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

import type { ItemKind } from '../model/item.ts';
import type { Resource } from '../model/listing.ts';
import { courseRef, itemRef } from '../model/ref.ts';
import type { Settings } from '../model/settings.ts';
import type { Instant } from '../model/when.ts';
import { type Account, allAccounts, studentZone } from '../store/accounts.ts';
import { allCourses, type Course } from '../store/courses.ts';
import type { Entry, Selection } from '../store/queries/entries.ts';
import { remembered } from '../store/queries/snapshot.ts';
import { scopesCovering, type StoredScope } from '../store/scopes.ts';
import type { Db } from '../store/tables.ts';
import { findCourse } from './course-match.ts';
import { plainOrQuoted, safeLink } from './text/quoting.ts';

/** The store as one question sees it. It holds no credential and no network client. */
export interface Context {
  db: Db;
  home: string;
  settings: Settings;
  now: Instant;
  /** Set where an answer is read page by page: the `nextPart` of the page before, or empty at the start. */
  part?: string;
  zone: string;
  accounts: Account[];
  /** Every stored course. An item with no course finds none. */
  courseById: Map<number | null, Course>;
  /** The course that the question names. */
  chosen?: Course;
  /** The courses that the question is about: the chosen one, else the current ones, else all where it asks for all. */
  courses: Course[];
  selection: Selection;
  /** The scopes behind the answer. */
  scopes: StoredScope[];
  /** A course's short name, ready to print. */
  labelOf(course: Course): string;
}

/** What a question is about. */
export interface Subject {
  /** A ref, code, name or near miss. */
  course?: string;
  /** Courses that are no longer current count too. */
  archived?: boolean;
  reads: readonly Resource[];
}

/** How every answer names an item. */
export interface Heading {
  ref: string;
  kind: ItemKind;
  title: string;
  course?: string;
  url?: string;
}

const accountsIn = remembered(allAccounts, 'lists');
const coursesIn = remembered(allCourses, 'lists');
const scopesIn = remembered(scopesCovering, 'lists');

export async function loadContext(
  base: Pick<Context, 'db' | 'home' | 'settings' | 'now' | 'part'>,
  { course, archived, reads }: Subject,
): Promise<Context> {
  const accounts = await accountsIn(base.db);
  const all = await coursesIn(base.db);
  const chosen = course?.trim() ? await findCourse(all, course) : undefined;
  const courses = chosen ? [chosen] : archived ? all : all.filter(isCurrent);
  const courseIds = courses.map(({ id }) => id);
  const accountIds = chosen
    ? []
    : accounts.filter((each) => archived === true || each.removed_at === null).map(({ id }) => id);
  return {
    zone: studentZone(base.settings, accounts),
    ...base,
    accounts,
    courseById: new Map(all.map((each) => [each.id, each])),
    chosen,
    courses,
    selection: { courseIds, accountIds },
    scopes: await scopesIn(base.db, courseIds, ['courses', ...reads]),
    labelOf: labeller(all),
  };
}

export function isCurrent({ status, followed }: Course): boolean {
  return status === 'current' && followed === 1;
}

type Headable = Pick<Entry, 'id' | 'course_id' | 'item'>;

export function headingOf({ id, course_id, item }: Headable, context: Context): Heading {
  const course = context.courseById.get(course_id);
  const { kind, title, url } = item;
  return { ref: itemRef(id), kind, title, course: course && context.labelOf(course), url: safeLink(url) };
}

/** A heading and more. On Node 20 a literal that opens with a spread is far slower, and its garbage lingers. */
export function headed<Details extends object>(
  entry: Headable,
  context: Context,
  details: Details,
): Heading & Details {
  return Object.assign(headingOf(entry, context), details);
}

/** A code is enough, unless another course that could be meant shares it. */
function labeller(all: Course[]): Context['labelOf'] {
  const nameOf = ({ info }: Course): string => info.code ?? info.name;
  const labels = new Map<Course, string>();
  function label(course: Course): string {
    const isShared = all.some(
      (other) =>
        other !== course && nameOf(other) === nameOf(course) && (isCurrent(other) || !isCurrent(course)),
    );
    return plainOrQuoted(nameOf(course)) + (isShared ? ` (${courseRef(course.id)})` : '');
  }
  return (course) => {
    const text = labels.get(course) ?? label(course);
    labels.set(course, text);
    return text;
  };
}

import type { CourseInfo } from '../model/course.ts';
import { courseRef, parseRef } from '../model/ref.ts';
import { UsageError } from '../model/user-error.ts';
import type { Course } from '../store/courses.ts';
import { plainOrQuoted, quoted } from './text/quoting.ts';
import { joined } from './text/words.ts';

const MOST_CANDIDATES = 12;

/** Letters and numbers as separate words, without case or accents, so that `cs101` is `CS-101`. */
const wordsOf = (text = ''): string[] =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/\p{L}+[+#]*|\p{N}+/gu) ?? [];

const textOf = ({ info }: Course): string => joined([info.code, info.name, info.term], ' ');

/** The one course meant by a ref, code, name or near miss. Anything less certain lists the candidates. */
export async function findCourse(courses: Course[], asked: string): Promise<Course> {
  const candidates = exactMatches(courses, asked) ?? (await nearMatches(courses, asked));
  const current = candidates.filter(({ status }) => status === 'current');
  const [course, ...rivals] = current.length > 0 ? current : candidates;
  if (course && rivals.length === 0) return course;

  const offered = course ? candidates : courses.filter(({ status }) => status === 'current');
  const opening = course
    ? `${quoted(asked)} fits several courses. Give one ref:`
    : `No course fits ${quoted(asked)}.`;
  const lines = offered.slice(0, MOST_CANDIDATES).map((each) => `- ${courseTitle(each)}`);
  throw new UsageError([opening, ...lines, ...(course ? [] : ['list_courses has them all.'])].join('\n'));
}

/** A course in full: `PHY2010 “Thermal Physics”, Spring 2027 [c1]`. */
export function courseTitle({ id, info }: Course): string {
  return titleOf({ ref: courseRef(id), ...info });
}

export function titleOf({
  ref,
  code,
  name,
  term,
}: { ref: string } & Pick<CourseInfo, 'code' | 'name' | 'term'>): string {
  const names = joined([code && code !== name && plainOrQuoted(code), quoted(name)], ' ');
  return `${joined([names, term && plainOrQuoted(term)], ', ')} [${ref}]`;
}

function exactMatches(courses: Course[], asked: string): Course[] | undefined {
  const ref = parseRef(asked);
  const byRef = courses.filter(({ id }) => ref?.type === 'course' && id === ref.id);
  if (byRef.length > 0) return byRef;
  const wanted = wordsOf(asked).join(' ');
  const byName = courses.filter(({ info }) =>
    [info.code, info.name].some((name) => wordsOf(name).join(' ') === wanted),
  );
  return wanted && byName.length > 0 ? byName : undefined;
}

async function nearMatches(courses: Course[], asked: string): Promise<Course[]> {
  const { default: MiniSearch } = await import('minisearch');
  const index = new MiniSearch({ fields: ['text'], tokenize: wordsOf });
  index.addAll(courses.map((course) => ({ id: course.id, text: textOf(course) })));
  // A number is never a near miss: CS101 is not CS102.
  const isWord = (term: string): boolean => !/\d/.test(term);
  const forgiveness = [
    {},
    { prefix: isWord },
    { prefix: isWord, fuzzy: (term: string) => isWord(term) && term.length > 3 && 0.25 },
  ];
  for (const options of forgiveness) {
    const hits = index.search(asked, { combineWith: 'AND', ...options });
    if (hits.length > 0) return courses.filter(({ id }) => hits.some((hit) => hit.id === id));
  }
  return courses.filter((course) => isOfSubject(course, asked));
}

/** Students name a course by its subject: "history" for HIST 1620, "economics" for Microeconomics. */
function isOfSubject(course: Course, asked: string): boolean {
  const [department = ''] = wordsOf(course.info.code);
  const own = wordsOf(textOf(course));
  const fits = (word: string): boolean =>
    own.some((each) => each === word || (word.length > 4 && each.endsWith(word))) ||
    (/^\p{L}{3,}$/u.test(department) && word.startsWith(department));
  const words = wordsOf(asked);
  return words.length > 0 && words.every(fits);
}

import { writer } from '../../src/demo/content/generated/prose.ts';
import { seeded } from '../../src/demo/content/generated/random.ts';
import { courseRef, itemRef } from '../../src/model/ref.ts';
import { openForReading } from '../../src/store/open.ts';

/** What there is to ask about in a store: its current courses, and their items. */
export interface Subjects {
  courses: string[];
  files: string[];
  pdfs: string[];
  replacedFiles: string[];
  assignments: string[];
}

export interface Question {
  name: string;
  tool: string;
  /** The source whose store it is put to. */
  source: string;
  /** Whether its answer is about past courses too, and so may grow with them. */
  spansArchive: boolean;
  /** A different one for each turn, where the tool takes any. */
  input(turn: number, subjects: Subjects): object;
}

const inTurn = (choices: string[], turn: number): string | undefined => choices[turn % choices.length];
const course: Question['input'] = (turn, { courses }) => ({ course: inTurn(courses, turn) });

/** Half are whole questions. The rest are keywords, one word, a phrase, or keywords with a typo. */
export function searchText(turn: number): string {
  const prose = writer(seeded(turn));
  const others = [
    () => prose.title(),
    () => prose.title().replace(/ .*/, ''),
    () => `"${prose.sentence(3).slice(0, -1)}"`,
    () => prose.title().replace(/(\w{3})(\w)(\w)/, '$1$3$2'),
  ];
  const other = others[turn % (2 * others.length)];
  return other ? other() : `What is ${prose.title()}, and ${prose.sentence(8).slice(0, -1)}?`;
}

function question(name: string, input: Question['input'] = () => ({}), more?: Partial<Question>): Question {
  return { name, tool: name.replace(/,.*/, ''), source: 'canvas', spansArchive: false, input, ...more };
}

const ARCHIVE = { spansArchive: true };
const VTOP = { source: 'vtop' };

/** For every tool that answers in text. */
export const QUESTIONS = [
  question('get_briefing'),
  question('get_status'),
  question('list_courses'),
  question('list_courses, archived', () => ({ archived: true }), ARCHIVE),
  question('list_deadlines'),
  question('get_schedule'),
  question('list_coursework'),
  question('list_announcements'),
  question('get_grades'),
  question('get_grades, one course', course),
  question('project_grade', (turn, subjects) => ({ ...course(turn, subjects), target: '80' })),
  question('get_attendance', undefined, VTOP),
  question('get_outline', course),
  question('search', (turn) => ({ query: searchText(turn) }), ARCHIVE),
  question(
    'search, one course',
    (turn, subjects) => ({ ...course(turn, subjects), query: searchText(turn + 10_000) }),
    ARCHIVE,
  ),
  question('read, assignment', (turn, { assignments }) => ({ ref: inTurn(assignments, turn) })),
  question('read, file', (turn, { files }) => ({ ref: inTurn(files, turn) })),
  question('list_changes'),
  question('list_changes, two weeks', () => ({ since: '2w' })),
  question('compare_versions', (turn, { replacedFiles }) => ({ ref: inTurn(replacedFiles, turn) })),
  question('list_records', undefined, VTOP),
];

export async function subjectsIn(home: string): Promise<Subjects> {
  const db = await openForReading(home);
  const current = db.selectFrom('courses').select('id').where('status', '=', 'current');
  const courses = await current.execute();
  const items = await db
    .selectFrom('items')
    .select(['id', 'kind', 'title', 'version'])
    .where('course_id', 'in', current)
    .execute();
  await db.destroy();
  const refs = (some: { id: number }[]): string[] => some.map(({ id }) => itemRef(id));
  const files = items.filter(({ kind }) => kind === 'file');
  return {
    courses: courses.map(({ id }) => courseRef(id)),
    files: refs(files),
    pdfs: refs(files.filter(({ title }) => title.endsWith('.pdf'))),
    replacedFiles: refs(files.filter(({ version }) => version > 1)),
    assignments: refs(items.filter(({ kind }) => kind === 'assignment')),
  };
}

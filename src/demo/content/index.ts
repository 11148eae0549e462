import { DAY, type Instant } from '../../model/when.ts';
import type { Campus } from '../campus.ts';
import type { CanvasQuirks, CourseQuirks, WorkQuirks } from '../canvas/quirks.ts';
import { calendar } from './calendar.ts';
import { buildCourse, buildPost, type Setting } from './course.ts';
import { generatedCourses } from './generated/courses.ts';
import { generatedNight } from './generated/night.ts';
import { seeded, type Random } from './generated/random.ts';
import { applyNight } from './night.ts';
import type { NightPlan } from './plan.ts';
import { SCHOOLS, type SchoolName } from './schools.ts';

export type { SchoolName } from './schools.ts';

export interface DemoOptions {
  now: Instant;
  /** Decides everything that is generated: the two larger sizes, and each night that has no script. */
  seed?: number;
  /**
   * `demo` is a few written courses. `term` is 6 generated ones with 500 files and 10,000 passages, and
   * `degree` ten times that, of which 54 courses are over.
   */
  size?: 'demo' | 'term' | 'degree';
  /** Which of the four invented schools, each named for the system that the demo runs it on. */
  school?: SchoolName;
}

/** What a campus needs for moving on, but a school has no use for. */
interface Backstage {
  random: Random;
  lastId: number;
  canvasWork: Record<number, WorkQuirks>;
  /** The first night's edits, by course id. */
  script: Map<number, NightPlan>;
}

const TERM_TO_TERM = 26 * 7 * DAY;

const LETTERS: CourseQuirks['gradingScheme'] = [
  ['A', 90],
  ['B', 80],
  ['C', 70],
  ['D', 60],
  ['F', 0],
];

const backstages = new WeakMap<Campus, Backstage>();

function backstageOf(campus: Campus): Backstage {
  const backstage = backstages.get(campus);
  if (!backstage) throw new Error('This campus was not made by demoCampus.');
  return backstage;
}

function settingOf(campus: Campus, termsAgo = 0): Setting {
  const backstage = backstageOf(campus);
  return {
    now: campus.now,
    calendar: calendar(campus.now - termsAgo * TERM_TO_TERM, campus.zone),
    nextId: () => ++backstage.lastId,
    canvasWork: backstage.canvasWork,
  };
}

/** One student's school in the sixth week of term. No file is made until its bytes are asked for. */
export function demoCampus({ now, seed = 1, size = 'demo', school = 'canvas' }: DemoOptions): Campus {
  const { name, zone, courses, messages } = SCHOOLS[school];
  const campus: Campus = {
    school: name,
    zone,
    now,
    student: { id: 4107, name: 'Maya Raman' },
    courses: [],
    messages: [],
  };
  const backstage: Backstage = { random: seeded(seed), lastId: 10_000, canvasWork: {}, script: new Map() };
  backstages.set(campus, backstage);

  const plans = size === 'demo' ? courses : generatedCourses(backstage.random, size === 'term' ? 1 : 10);
  for (const plan of plans) {
    const course = buildCourse(settingOf(campus, plan.termsAgo), plan);
    campus.courses.push(course);
    if (plan.night) backstage.script.set(course.id, plan.night);
  }
  campus.messages = messages.map((message) => buildPost(settingOf(campus), name, message));
  return campus;
}

/** Advances the clock by a day, and makes the edits that a night brings. It can be called again and again. */
export function moveOn(campus: Campus): void {
  const { script, random } = backstageOf(campus);
  campus.now += DAY;
  if (script.size === 0) {
    const latest = campus.courses.filter(({ term }) => term === campus.courses[0]?.term);
    const course = random.pick(latest);
    script.set(course.id, generatedNight(random, course, campus.now));
  }
  for (const course of campus.courses) {
    const night = script.get(course.id);
    if (night) applyNight(settingOf(campus), campus.zone, course, night);
  }
  script.clear();
}

/** The rubrics, class statistics and letter grades that go with a demo campus, for `startCanvas`. */
export function demoCanvasQuirks(campus: Campus): CanvasQuirks {
  return {
    work: backstageOf(campus).canvasWork,
    courses: Object.fromEntries(campus.courses.map(({ id }) => [id, { gradingScheme: LETTERS }])),
  };
}

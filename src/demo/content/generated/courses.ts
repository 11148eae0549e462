import type { CoursePlan, FilePlan, ModulePlan, WorkPlan } from '../plan.ts';
import { writer } from './prose.ts';
import { seeded, times, type Random } from './random.ts';
import { BUILDINGS, SUBJECTS, SURNAMES } from './words.ts';

const FILES_A_TERM = 500;
const MEAN_PASSAGES = 20;
const MODULES = 12;

export const anyRoom = (random: Random): string =>
  `${random.pick(BUILDINGS)} Hall ${random.between(101, 340)}`;

/** Of every twenty files, seventeen are PDFs. */
function file(random: Random, number: number, length: number): FilePlan {
  const ending = { 4: 'pptx', 11: 'docx', 14: 'pptx' }[number % 20] ?? 'pdf';
  const seed = random.seed();
  return {
    name: `${number + 1} ${writer(seeded(seed)).title()}.${ending}`,
    sections() {
      const prose = writer(seeded(seed));
      return times(length, () => prose.section());
    },
  };
}

function modules(random: Random, fileCount: number): ModulePlan[] {
  // Files pair off from the two ends, one as much longer than the mean as the other is shorter.
  const length = (number: number): number => MEAN_PASSAGES + (((2 * number + 1 - fileCount) * 7) % 17);
  const files = times(fileCount, (number) => file(random, number, length(number)));
  const share = (index: number): number => Math.round((index * fileCount) / MODULES);
  return times(MODULES, (index) => {
    const prose = writer(random);
    return {
      title: `Unit ${index + 1}: ${prose.title()}`,
      day: -35 + index * 3,
      pages:
        index % 2 === 0 ? [{ title: `Guide to unit ${index + 1}`, html: prose.html() + prose.html() }] : [],
      files: files.slice(share(index), share(index + 1)),
    };
  });
}

function coursework(random: Random, over: boolean): WorkPlan[] {
  const prose = writer(random);
  const offset = random.between(0, 6);
  const task = (
    title: string,
    group: string,
    points: number,
    due: number,
    kind?: WorkPlan['kind'],
  ): WorkPlan => {
    const plan = { title, group, points, due, kind, html: prose.html() };
    if (!over && due >= 0) return plan;
    if (random.fraction() < 0.05) return { ...plan, closes: due + 7 };
    const score = random.between(Math.ceil(points * 0.6), points);
    return { ...plan, score, unreleased: !over && due >= -7, comment: prose.sentence(12) };
  };
  return [
    ...times(12, (n) => task(`Homework ${n + 1}`, 'Homework', 20, -28 + offset + n * 7)),
    ...times(4, (n) => task(`Quiz ${n + 1}`, 'Quizzes', 10, -18 + offset + n * 21, 'quiz')),
    ...times(2, (n) => task(`Discussion ${n + 1}`, 'Homework', 10, -12 + offset + n * 35, 'discussion')),
    task('Final project', 'Project', 100, 55),
    { title: 'Reading log', group: 'Homework', points: 5, html: prose.html() },
  ];
}

function course(random: Random, termsAgo: number, slot: number): CoursePlan {
  const [prefix = '', ...names] = SUBJECTS[slot] ?? [];
  const level = 9 - termsAgo;
  const prose = writer(random);
  const room = anyRoom(random);
  const time = `${String(9 + slot).padStart(2, '0')}:00`;
  return {
    code: `${prefix}${1000 + level * 400 + random.between(1, 99)}`,
    name: `${names[Math.floor(level / 2)] ?? ''} ${level % 2 === 0 ? 'I' : 'II'}`,
    teacher: `Dr. ${random.pick(SURNAMES)}`,
    termsAgo,
    syllabus: times(4, () => prose.html()).join(''),
    groups: [
      { name: 'Homework', weight: 40, dropLowest: 1 },
      { name: 'Quizzes', weight: 25 },
      { name: 'Project', weight: 35 },
    ],
    classes: [1, 3].map((weekday) => ({ weekday: weekday + (slot % 2), time, minutes: 50, room })),
    exams: [
      { title: 'Midterm', day: 8 + slot * 2, time: '18:00', minutes: 90, room },
      { title: 'Final exam', day: 50 + slot * 2, time: '15:00', minutes: 150, room: anyRoom(random) },
    ],
    work: coursework(random, termsAgo > 0),
    announcements: times(termsAgo > 0 ? 14 : 6, (n) => ({
      title: prose.title(),
      html: prose.html(),
      day: -33 + n * 6,
    })),
    modules: modules(random, Math.floor((FILES_A_TERM + slot) / SUBJECTS.length)),
  };
}

/** Six courses for each term, the current one first. */
export function generatedCourses(random: Random, terms: number): CoursePlan[] {
  return times(terms, (termsAgo) => SUBJECTS.map((_, slot) => course(random, termsAgo, slot))).flat();
}

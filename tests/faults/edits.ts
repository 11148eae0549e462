import fc from 'fast-check';
import { night, post, textFile, work } from '../support/small-campus.ts';

const pick = (list, n) => list[n % list.length];
const allWork = (campus) => campus.courses.flatMap((course) => course.work);
const without = (list, one) => list.filter((each) => each !== one);

/** What a teacher or the student may do at the school. `n` picks the subject, and `id` is unused so far. */
const EDITS = {
  'set work'({ campus }, n, id) {
    const course = pick(campus.courses, n);
    course.work.push(work(id, `Exercise ${id}`, course.groups[0].id, { dueAt: night(12 + (n % 9)) }));
  },
  'move a deadline'({ campus }, n) {
    const chosen = pick(allWork(campus), n);
    if (chosen) Object.assign(chosen, { dueAt: night(12 + (n % 17)), closesAt: undefined });
  },
  'drop a deadline'({ campus }, n) {
    const chosen = pick(allWork(campus), n);
    if (chosen) Object.assign(chosen, { dueAt: undefined, closesAt: undefined });
  },
  'delete work'({ campus, bin }, n) {
    const course = pick(campus.courses, n);
    const chosen = pick(course.work, n >> 1);
    course.work = without(course.work, chosen);
    if (chosen) bin.push({ course, chosen });
  },
  'restore work'({ bin }) {
    for (const { course, chosen } of bin.splice(-1)) course.work.push(chosen);
  },
  'release a grade'({ campus }, n) {
    const chosen = pick(
      allWork(campus).filter(({ kind }) => kind === 'assignment'),
      n,
    );
    if (!chosen) return;
    chosen.submittedAt ??= campus.now;
    chosen.grade = { score: n % 21, released: true, gradedAt: campus.now };
  },
  announce({ campus }, n, id) {
    const notice = post(id, `Notice ${id}`, `<p>Notice ${id} is important.</p>`, { postedAt: campus.now });
    pick(campus.courses, n).announcements.push(notice);
  },
  'upload a file'({ campus }, n, id) {
    const file = { ...textFile(id, `sheet-${id}.txt`, `Sheet ${id}`), modifiedAt: campus.now };
    pick(campus.courses, n).modules[0].files.push(file);
  },
  'delete a file'({ campus }, n) {
    const [module] = pick(campus.courses, n).modules;
    module.files = without(module.files, pick(module.files, n >> 1));
  },
};

export const anEdit = fc.record({ name: fc.constantFrom(...Object.keys(EDITS)), n: fc.nat(99) });

/** Gives the function that makes such edits to this campus. */
export function editorOf(campus) {
  const state = { campus, bin: [] };
  let id = 5000;
  return ({ name, n }) => EDITS[name](state, n, ++id);
}

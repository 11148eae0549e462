import { HOUR, inZone } from '../../model/when.ts';
import type { CampusCourse } from '../campus.ts';
import { buildFile, buildPost, buildWork, isLecture, type Setting } from './course.ts';
import type { NightPlan } from './plan.ts';

function titled<T extends { title: string }>(things: T[], title: string): T {
  const found = things.find((each) => each.title === title);
  if (!found) throw new Error(`The night cannot edit "${title}", which is not in the course.`);
  return found;
}

function replaceLecture(
  course: CampusCourse,
  edit: Required<NightPlan>['lectureReplaced'],
  at: number,
): void {
  const file = course.modules.flatMap(({ files }) => files).find(({ name }) => name === edit.name);
  if (!file || !isLecture(file)) throw new Error(`The night cannot replace "${edit.name}".`);
  const sections = file
    .sections()
    .map((section, index) => (index + 1 === edit.change ? { ...section, text: edit.text } : section))
    .toSpliced(edit.insertAfter, 0, edit.inserted);
  Object.assign(file, buildFile(file.id, { name: file.name, sections: () => sections }, at));
}

/** Edits the course in place. The setting is that of the morning after. */
export function applyNight(setting: Setting, zone: string, course: CampusCourse, night: NightPlan): void {
  const { broughtForward, newWork, released, examMoved, announcement, pageEdited, lectureReplaced } = night;
  const at = setting.now - 3 * HOUR;

  if (broughtForward) {
    const work = titled(course.work, broughtForward.title);
    work.dueAt &&= inZone(work.dueAt, zone).minus({ days: broughtForward.days }).toMillis();
  }
  if (newWork) course.work.push(buildWork(setting, course.groups, newWork));
  if (released) {
    const work = titled(course.work, released);
    work.grade &&= { ...work.grade, released: true, gradedAt: at };
  }
  if (examMoved) Object.assign(titled(course.exams, examMoved.title), examMoved);
  if (announcement) {
    course.announcements.push({
      ...buildPost(setting, course.teacher, { ...announcement, day: 0 }),
      postedAt: at,
    });
  }
  if (pageEdited) {
    const page = titled(
      course.modules.flatMap(({ pages }) => pages),
      pageEdited.title,
    );
    page.html += setting.calendar.fill(pageEdited.addition);
    page.editedAt = at;
  }
  if (lectureReplaced) replaceLecture(course, lectureReplaced, at);
}

import { DAY, type Instant } from '../../../model/when.ts';
import type { CampusCourse } from '../../campus.ts';
import { isLecture } from '../course.ts';
import type { NightPlan } from '../plan.ts';
import { anyRoom } from './courses.ts';
import { writer } from './prose.ts';
import type { Random } from './random.ts';

/** One edit of each kind for which the course has something to edit. */
export function generatedNight(random: Random, course: CampusCourse, now: Instant): NightPlan {
  const any = <T>(choices: T[]): T | undefined => (choices.length > 0 ? random.pick(choices) : undefined);
  const prose = writer(random);
  const distant = any(course.work.filter(({ dueAt = 0 }) => dueAt > now + 3 * DAY));
  const exam = any(course.exams.filter(({ startsAt }) => startsAt > now));
  const page = any(course.modules.flatMap(({ pages }) => pages));
  const lecture = any(course.modules.flatMap(({ files }) => files).filter(isLecture));
  return {
    broughtForward: distant && { title: distant.title, days: 1 },
    newWork: {
      title: `Exercise ${course.work.length + 1}`,
      html: prose.html(),
      group: random.pick(course.groups).name,
      points: 10,
      due: random.between(5, 14),
    },
    released: course.work.find(({ grade }) => grade?.released === false)?.title,
    examMoved: exam && { title: exam.title, room: anyRoom(random) },
    announcement: { title: prose.title(), html: prose.html() },
    pageEdited: page && { title: page.title, addition: `<p>${prose.sentence(14)}</p>` },
    lectureReplaced: lecture && {
      name: lecture.name,
      insertAfter: 1,
      inserted: prose.section(),
      change: lecture.sections().length,
      text: prose.section().text,
    },
  };
}

import { DAY, HOUR, type Instant } from '../../model/when.ts';
import type { CampusCourse, CampusFile, CampusPost, CampusWork } from '../campus.ts';
import type { WorkQuirks } from '../canvas/quirks.ts';
import type { Calendar } from './calendar.ts';
import { docx, pdf, pptx, xlsx, type Section } from './documents/index.ts';
import { OFFICE_TYPE } from './documents/office-package.ts';
import type { CoursePlan, FilePlan, PostPlan, WorkPlan } from './plan.ts';

/** What it takes to turn a plan into part of a campus. */
export interface Setting {
  now: Instant;
  calendar: Calendar;
  nextId(): number;
  /** Collects what only Canvas can show, by the id of the work. */
  canvasWork: Record<number, WorkQuirks>;
}

/** A file that remembers its text, so that a teacher can revise it. */
export interface Lecture extends CampusFile {
  sections: () => Section[];
}

export const isLecture = (file: CampusFile): file is Lecture => 'sections' in file;

function formatOf(name: string): [mediaType: string, write: (sections: Section[]) => Uint8Array] {
  if (name.endsWith('.pptx')) return [`${OFFICE_TYPE}.presentationml.presentation`, pptx];
  if (name.endsWith('.docx')) return [`${OFFICE_TYPE}.wordprocessingml.document`, docx];
  return ['application/pdf', pdf];
}

export function buildFile(id: number, plan: FilePlan, modifiedAt: Instant): CampusFile | Lecture {
  const file = { id, name: plan.name, modifiedAt };
  if ('sheets' in plan) {
    return { ...file, mediaType: `${OFFICE_TYPE}.spreadsheetml.sheet`, bytes: () => xlsx(plan.sheets) };
  }
  const [mediaType, write] = formatOf(plan.name);
  return { ...file, mediaType, sections: plan.sections, bytes: () => write(plan.sections()) };
}

export function buildWork(setting: Setting, groups: CampusCourse['groups'], plan: WorkPlan): CampusWork {
  const { now, calendar } = setting;
  const { title, kind = 'assignment', points, score, comment } = plan;
  const at = (day: number | undefined, time: string): Instant | undefined =>
    day === undefined ? undefined : calendar.at(day, time);
  const group = groups.find(({ name }) => name === plan.group);
  if (!group) throw new Error(`"${title}" is in the unknown group "${plan.group}".`);

  const id = setting.nextId();
  if (plan.canvas) setting.canvasWork[id] = plan.canvas;
  const dueAt = at(plan.due, '23:59');
  const submitted = dueAt !== undefined && (plan.submitted === true || score !== undefined);
  const gradedAt = Math.min((dueAt ?? calendar.at(-9, '20:00')) + 3 * DAY - 8 * HOUR, now - 2 * HOUR);
  return {
    id,
    kind,
    title,
    points,
    groupId: group.id,
    html: calendar.fill(plan.html),
    opensAt: at(plan.opens, '08:00'),
    dueAt,
    closesAt: at(plan.closes, '23:59'),
    submittedAt: submitted ? Math.min(dueAt - 2.5 * HOUR, now - 16 * HOUR) : undefined,
    grade: score === undefined ? undefined : { score, comment, gradedAt, released: !plan.unreleased },
    attachments: (plan.files ?? []).map((file) =>
      buildFile(setting.nextId(), file, calendar.at(-7, '09:00')),
    ),
  };
}

export function buildPost(
  setting: Setting,
  teacher: string,
  { title, html, day, author = teacher }: PostPlan,
): CampusPost {
  const { calendar } = setting;
  return {
    id: setting.nextId(),
    title,
    author,
    html: calendar.fill(html),
    postedAt: calendar.at(day, '15:20'),
    attachments: [],
  };
}

export function buildCourse(setting: Setting, plan: CoursePlan): CampusCourse {
  const { calendar } = setting;
  const { code, name, teacher } = plan;
  const numbered = <T extends object>(thing: T): T & { id: number } => ({ id: setting.nextId(), ...thing });
  const groups = plan.groups.map(numbered);
  return numbered({
    code,
    name,
    teacher,
    ...calendar.term,
    syllabus: calendar.fill(plan.syllabus),
    groups,
    classes: plan.classes.map(numbered),
    exams: plan.exams.map(({ day, time, ...exam }) =>
      numbered({ ...exam, startsAt: calendar.at(calendar.weekday(day), time) }),
    ),
    work: plan.work.map((work) => buildWork(setting, groups, work)),
    announcements: plan.announcements.map((post) => buildPost(setting, teacher, post)),
    modules: plan.modules.map(({ title, day, pages = [], files }) => {
      const editedAt = calendar.at(day, '08:30');
      return numbered({
        title,
        pages: pages.map((page) => numbered({ ...page, html: calendar.fill(page.html), editedAt })),
        files: files.map((file) => buildFile(setting.nextId(), file, editedAt)),
      });
    }),
  });
}

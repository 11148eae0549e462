import type { CampusCourse, CampusWork } from '../campus.ts';
import type { WorkQuirks } from '../canvas/quirks.ts';
import type { Section, Sheet } from './documents/index.ts';

/**
 * A course without ids or dates. Days count from today. In HTML, `{day 4}` becomes the date four days on,
 * and `{weekday 4}` the same, put off to Monday if it falls on a weekend.
 */
export interface CoursePlan {
  code: string;
  name: string;
  teacher: string;
  /** For a course that is over. Its days then count from the same point in its own term. */
  termsAgo?: number;
  syllabus: string;
  groups: Omit<CampusCourse['groups'][number], 'id'>[];
  classes: Omit<CampusCourse['classes'][number], 'id'>[];
  exams: ExamPlan[];
  work: WorkPlan[];
  announcements: PostPlan[];
  modules: ModulePlan[];
  /** What happens during the first night. */
  night?: NightPlan;
}

export interface ExamPlan {
  title: string;
  /** Put off to Monday if it falls on a weekend. */
  day: number;
  time: string;
  minutes: number;
  room: string;
  seat?: string;
}

export interface WorkPlan {
  title: string;
  html: string;
  /** The name of its group. */
  group: string;
  points: number;
  kind?: CampusWork['kind'];
  opens?: number;
  due?: number;
  closes?: number;
  /** Work with a due date and a score was submitted, whatever this says. */
  submitted?: boolean;
  score?: number;
  unreleased?: boolean;
  comment?: string;
  files?: FilePlan[];
  canvas?: WorkQuirks;
}

export interface PostPlan {
  title: string;
  html: string;
  day: number;
  author?: string;
}

export interface ModulePlan {
  title: string;
  day: number;
  pages?: { title: string; html: string }[];
  files: FilePlan[];
}

/** The ending of the name picks the format. */
export type FilePlan = { name: string; sections: () => Section[] } | { name: string; sheets: Sheet[] };

/** Work, exams, pages and files are named by their titles. Days count from the morning after. */
export interface NightPlan {
  broughtForward?: { title: string; days: number };
  newWork?: WorkPlan;
  released?: string;
  examMoved?: { title: string; room?: string; seat?: string };
  announcement?: Omit<PostPlan, 'day'>;
  pageEdited?: { title: string; addition: string };
  /** Slides count from 1, in the old deck. */
  lectureReplaced?: { name: string; insertAfter: number; inserted: Section; change: number; text: string };
}

/** A document written as an outline: `# ` starts a page or slide, and `> ` its speaker notes. */
export function outline(name: string, source: string): FilePlan {
  const sections = source
    .split(/^# /m)
    .slice(1)
    .map((block) => {
      const [body = '', notes] = block.trim().split('\n> ');
      const [title = '', ...lines] = body.split('\n');
      return { title, text: lines.join('\n'), notes };
    });
  return { name, sections: () => sections };
}

export function table(head: string[], ...rows: string[][]): string {
  const row = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return `<table><thead>${row(head, 'th')}</thead><tbody>${rows.map((cells) => row(cells, 'td')).join('')}</tbody></table>`;
}

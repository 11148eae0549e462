import type { Day, Instant } from '../../model/when.ts';
import type { Campus, CampusCourse, CampusFile } from '../campus.ts';

/** What a `Campus` cannot say about a Brightspace school. It is read afresh for each request. */
export interface BrightspaceQuirks {
  /** What `signIn` hands out. A cookie by default. */
  credential?: 'cookie' | 'token';
  /** How a lapsed cookie is refused. `forbidden` by default; a lapsed token always gets `unauthorized`. */
  expiry?: Expiry;
  /** Hands out a new secure cookie with every `whoami`. */
  rotatesCookie?: boolean;
  /** The API takes cookies only together with the page's XSRF value. */
  needsXsrf?: boolean;
  /** The API versions on offer, in place of the current ones. */
  versions?: { lp: string[]; le: string[] };
  /** Entries to a page. 100 by default. */
  pageSize?: number;
  /** This many further requests are answered with 429. */
  throttle?: number;
  /** Refuses the table of contents when it is asked to ignore dates. */
  enforcesDates?: boolean;
  /** Refuses every route that spans courses. */
  refusesCrossCourse?: boolean;
  /** Downloads carry an ETag, and honour it. */
  validators?: boolean;
  /** Topic files come only from the web route, or by a redirect to another origin. */
  topicFiles?: 'web-route' | 'storage-host';
  /** Downloading a topic marks it as visited. */
  downloadsVisit?: boolean;
  /** Bodies to serve unchanged, by the route below the API version, such as `100/news/`. */
  recordings?: Record<string, string>;
  /** The rest are keyed by the id that the campus gives. */
  courses?: Record<number, CourseQuirks>;
  work?: Record<number, WorkQuirks>;
  /** For modules, pages and files. */
  content?: Record<number, ContentQuirks>;
  news?: Record<number, { pinnedAt?: Instant; draft?: boolean }>;
}

export type Expiry = 'forbidden' | 'unauthorized' | 'redirect' | 'stub';

export type Tool =
  'dropbox' | 'quizzes' | 'news' | 'grades' | 'content' | 'discussions' | 'checklists' | 'overview';

export interface CourseQuirks {
  /** Still listed as active, but the student is let in no more. */
  ended?: boolean;
  /** A shell with no dates. */
  undated?: boolean;
  /** Tools that answer with this status: 403 where switched off, 500 where broken. */
  tools?: Partial<Record<Tool, 403 | 500>>;
  /** The gradebook adds up points and has no weights. */
  points?: boolean;
  /** The released final grade, as a percentage. */
  finalGrade?: number;
  textGrades?: { id: number; name: string; text: string }[];
  checklists?: { id: number; name: string; items: { id: number; name: string; dueAt?: Instant }[] }[];
  allDayEvents?: { id: number; title: string; firstDay: Day; days: number }[];
  /** Topics of the first module that have no bytes. One with no `url` is hosted media. */
  links?: { id: number; title: string; url?: string }[];
  /** Files in the course's folder that are no topics, so that only a link leads to them. */
  looseFiles?: CampusFile[];
  overviewAttachment?: CampusFile;
}

export interface WorkQuirks {
  hidden?: boolean;
  handIn?: 'group' | 'paper';
  /** The status that the student's own submissions, or a discussion's posts, answer with. */
  detail?: 403 | 500;
  /** The work is also a topic of the first module. `only` leaves it out of its tool's list. */
  inContent?: { only?: boolean; dueAt?: Instant; completedAt?: Instant; exempt?: boolean };
  /** The calendar disagrees with the tool. */
  calendarDueAt?: Instant;
  /** `apart` only names the rubric in the folder, and serves it from the rubrics route. */
  rubric?: { visibility: 'always' | 'with-feedback' | 'never'; apart?: boolean };
  links?: { name: string; url: string }[];
  submittedFile?: CampusFile;
  feedbackFile?: CampusFile;
  posts?: { author: string; html: string }[];
}

export interface ContentQuirks {
  state?: 'hidden' | 'locked' | 'broken' | 'missing' | 'cut';
  /** The student has opened it. */
  visited?: boolean;
  title?: string;
  /** HTML. */
  description?: string;
  opensAt?: Instant;
  closesAt?: Instant;
  dueAt?: Instant;
}

/** The whole school at one moment. */
export interface Scene {
  campus: Campus;
  quirks: BrightspaceQuirks;
  origin: string;
}

/** One course at one moment. */
export interface CourseScene extends Scene {
  course: CampusCourse;
  own: CourseQuirks;
}

export function courseScenes(scene: Scene): CourseScene[] {
  return scene.campus.courses.map((course) => ({
    ...scene,
    course,
    own: scene.quirks.courses?.[course.id] ?? {},
  }));
}

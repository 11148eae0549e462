import type { Day, Instant } from '../../model/when.ts';
import type { CampusFile } from '../campus.ts';
import type { Fault } from './faults.ts';

/**
 * What a Campus cannot say because only Canvas has it. Read afresh for each request, so it may be edited
 * between syncs. Every id here is a campus id.
 */
export interface CanvasQuirks {
  /** Ids as on a self-hosted server. By default they carry a shard, and so lie above 2^53. */
  shortIds?: boolean;
  /** Permission and hidden-tab messages in Spanish. */
  translated?: boolean;
  /** An older server: a closed resource is a 401, and cookie callers may get `while(1);` before the JSON. */
  oldServer?: boolean;
  /** Refuses the planner, the calendar and file lists. */
  limitedAccess?: boolean;
  /** `canvas_session` unless given. */
  cookieName?: string;
  /** How long each issued cookie lasts by the campus's clock. A day unless given. */
  cookieLife?: number;
  /** What file links carry for token callers. A verifier unless given. */
  linkSecret?: 'verifier' | 'location' | 'none';
  /** The group list ignores the includes for comments, rubric marks and checkpoint submissions. */
  noSubmissionShortcut?: boolean;
  /** One closed course fails the whole call for announcements, where it is usually just left out. */
  strictAnnouncements?: boolean;
  /** The most rows on a page, and the most items that a module lists inline. 100 unless given. */
  pageCap?: number;
  /** Lists whose path matches have an empty second page that still has a `next`. */
  emptyMiddlePage?: RegExp;
  /** Lists whose path matches never get past their first page, whose `next` leads to a copy of it. */
  loopingPages?: RegExp;
  faults?: FaultRule[];
  throttle?: ThrottleQuirks;
  feedRevoked?: boolean;
  courses?: Record<number, CourseQuirks>;
  work?: Record<number, WorkQuirks>;
  /** By the id of an announcement, or of work that is a discussion. */
  topics?: Record<number, TopicQuirks>;
  modules?: Record<number, ModuleQuirks>;
  pages?: Record<number, PageQuirks>;
  files?: Record<number, FileQuirks>;
  /** By the id of an exam. */
  events?: Record<number, EventQuirks>;
  /** By the id of a message. */
  conversations?: Record<number, { scope?: 'sent' | 'archived'; replies?: Remark[] }>;
  personalEvents?: { id: number; title: string; startsAt: Instant; minutes: number }[];
  notes?: { id: number; title: string; details?: string; at: Instant; courseId?: number; done?: boolean }[];
}

export interface FaultRule {
  /** Tested against the path, in which ids are as the client sent them. */
  path?: RegExp;
  /** Only requests under this course. */
  courseId?: number;
  /** Spares the first page of a list. */
  midWalk?: boolean;
  /** Counts down, and the rule is spent at zero. Endless unless given. */
  times?: number;
  fault: Fault;
}

export interface ThrottleQuirks {
  /** 403 unless given. */
  status?: 403 | 429;
  /** 600 unless given. */
  capacity?: number;
  /** 10 unless given. */
  drainPerSecond?: number;
  /** 0.02 unless given. A request also holds 50 for as long as the server's `latency`. */
  cost?: number;
}

export interface CourseQuirks {
  /** Listed as a bare id, and everything in it is refused. */
  restricted?: boolean;
  /** `active` unless given, however long ago the course ended. */
  enrollmentState?: 'completed' | 'invited_or_pending';
  /** One enrollment for each, such as `['student', 'student']` for two sections. */
  roles?: ('student' | 'ta' | 'observer')[];
  nickname?: string;
  /** Neither the course nor its term has dates. */
  undated?: boolean;
  hiddenTotals?: boolean;
  /** The total is points earned over points possible, whatever the groups' weights say. */
  unweighted?: boolean;
  /** Letters with their least percentage, best first. */
  gradingScheme?: [letter: string, percent: number][];
  gradingPeriod?: { title: string; score: number };
  hiddenTabs?: ('files' | 'pages' | 'quizzes' | 'modules')[];
  /** Callers who are not signed in get a thinner list of assignment groups, and no refusal. */
  public?: boolean;
  /** Files that belong to no module or work, and so show only in the file list or through a link. */
  looseFiles?: CampusFile[];
}

export interface Remark {
  id: number;
  author: string;
  text: string;
  at: Instant;
  attachments?: CampusFile[];
}

export interface WorkQuirks {
  /** The work's own due date is this student's override of the class's. */
  override?: { name: string; classDueAt: Instant };
  /** A quiz made with New Quizzes: an external-tool assignment, missing from the quiz list. */
  newQuiz?: boolean;
  /** A practice quiz or an ungraded discussion, with no assignment behind it. */
  ungraded?: boolean;
  submissionTypes?: string[];
  excused?: boolean;
  omitFromFinalGrade?: boolean;
  neverDrop?: boolean;
  /** Already taken off the work's score. */
  pointsDeducted?: number;
  redoRequested?: boolean;
  /** Ticked off in the planner. */
  markedDone?: boolean;
  /** A discussion's separate deadlines. The discussion itself then has no due date. */
  checkpoints?: {
    tag: 'reply_to_topic' | 'reply_to_entry';
    dueAt: Instant;
    points: number;
    submittedAt?: Instant;
  }[];
  /** A criterion's `earned` and `comment` show once the grade is released. */
  rubric?: { description: string; points: number; earned?: number; comment?: string }[];
  statistics?: { min: number; max: number; mean: number };
  /** Submission comments besides the grade's own. One with an empty author is anonymous. */
  comments?: Remark[];
  submittedFiles?: CampusFile[];
  peerReview?: { dueAt: Instant; done?: boolean };
  timeLimit?: number;
  mustView?: boolean;
}

export interface TopicReply extends Omit<Remark, 'attachments'> {
  deleted?: boolean;
  replies?: TopicReply[];
}

export interface TopicQuirks {
  replies?: TopicReply[];
  /** Replies are refused until the student has posted. */
  requireInitialPost?: boolean;
  anonymous?: boolean;
  /** The replies are kept in a child topic under this group. */
  groupId?: number;
  /** From then on an announcement leaves its course's list, and its text gives way to a lock notice. */
  lockAt?: Instant;
}

export interface ModuleQuirks {
  /** The module, its pages and its files are locked until then. */
  unlockAt?: Instant;
  /** `items` is absent, as if there were too many. */
  withoutItems?: boolean;
  /** Work of the same course that the module also lists. */
  workIds?: number[];
  extras?: { type: 'SubHeader' | 'ExternalUrl' | 'ExternalTool'; title: string; url?: string }[];
}

export interface PageQuirks {
  /** Still at its first revision. */
  unedited?: boolean;
  locked?: boolean;
  mustView?: boolean;
  frontPage?: boolean;
  /** Left out of its module. */
  noModule?: boolean;
  todoAt?: Instant;
  /** Made with the block editor, and so without a body. */
  blockEditor?: boolean;
}

export interface FileQuirks {
  /** Listed with an empty `url`. */
  locked?: boolean;
  mustView?: boolean;
  /** Left out of the file list. */
  linkOnly?: boolean;
  /** The id of the file that this one overwrote. */
  replaces?: number;
  /** `public_url` is refused, or gives an address that storage rejects. */
  publicUrl?: 'refused' | 'broken';
  /** Every download ends in the login page, with status 200. */
  loginPage?: boolean;
}

export interface EventQuirks {
  allDay?: Day;
  /** A hidden parent in the course, and a child in the student's section. */
  perSection?: boolean;
}

import type { Instant } from '../model/when.ts';

/**
 * The truth about one student at one school, in no system's format. A simulated school renders it afresh
 * for each request, so editing it is how a teacher edits the school. Ids are unique across the campus.
 */
export interface Campus {
  school: string;
  zone: string;
  student: { id: number; name: string };
  /** The school's clock. */
  now: Instant;
  courses: CampusCourse[];
  messages: CampusPost[];
}

export interface CampusCourse {
  id: number;
  code: string;
  name: string;
  term: string;
  teacher: string;
  startsAt: Instant;
  endsAt: Instant;
  /** HTML. */
  syllabus: string;
  groups: { id: number; name: string; weight: number; dropLowest?: number }[];
  work: CampusWork[];
  announcements: CampusPost[];
  modules: CampusModule[];
  /** Weekly meetings in the campus's zone. Monday is 1, and `time` is `HH:mm`. */
  classes: { id: number; weekday: number; time: string; minutes: number; room: string }[];
  exams: { id: number; title: string; startsAt: Instant; minutes: number; room?: string; seat?: string }[];
}

export interface CampusWork {
  id: number;
  kind: 'assignment' | 'quiz' | 'discussion';
  title: string;
  html: string;
  groupId: number;
  points: number;
  opensAt?: Instant;
  dueAt?: Instant;
  closesAt?: Instant;
  submittedAt?: Instant;
  /** A grade that is not released must never reach the student. */
  grade?: { score: number; released: boolean; gradedAt: Instant; comment?: string };
  attachments: CampusFile[];
}

export interface CampusPost {
  id: number;
  title: string;
  html: string;
  author: string;
  postedAt: Instant;
  attachments: CampusFile[];
}

export interface CampusModule {
  id: number;
  title: string;
  pages: { id: number; title: string; html: string; editedAt: Instant }[];
  files: CampusFile[];
}

export interface CampusFile {
  id: number;
  name: string;
  mediaType: string;
  modifiedAt: Instant;
  /** A function, so that a campus of thousands of files need not hold them all. */
  bytes(): Uint8Array;
}

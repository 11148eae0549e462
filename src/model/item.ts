import type { Day, Instant, When } from './when.ts';

/** Kinds that a student has to do something about. Any other item with a due date is an obligation too. */
export const WORK_KINDS = ['assignment', 'quiz', 'discussion', 'task'] as const;

export const ITEM_KINDS = [
  ...WORK_KINDS,
  'announcement',
  'message',
  'event',
  'module',
  'page',
  'link',
  'file',
  'note',
  'grade',
  'grade-group',
  'grade-total',
  'attendance',
  'record',
] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** An item's identity within its account, such as `assignment:17`. Every origin must arrive at the same key. */
export type ItemKey = string;

/**
 * What is known about an item, with no trace of the system it came from.
 * An absent field is unknown. Nothing here may move by itself between two reads, or hold a secret.
 */
export interface Item {
  kind: ItemKind;
  title: string;
  /** The school's page for people. It is shown and never fetched. */
  url?: string;
  /** Markdown: instructions, announcement text, page content, or a grade's feedback. */
  body?: string;
  /** Listed, but the student cannot open it now. Its body and bytes are then unknown, not empty. */
  locked?: boolean;
  author?: string;
  postedAt?: Instant;
  dates?: Dates;
  /** Labelled details to show as they are, such as `Time limit` or `Seat`. A new value is a change. */
  facts?: Record<string, string>;
  /** Further Markdown under its own heading, such as `Rubric`, `Your submission` or `Replies`. */
  sections?: Record<string, string>;
  /** A module's contents in order, or the files attached to or linked from anything else. */
  children?: ItemKey[];
  /** A module's place among the top-level modules, or a grade row's in the gradebook. */
  position?: number;
  /** What the work is marked out of. */
  points?: number;
  submission?: Submission;
  event?: CalendarEvent;
  file?: FileInfo;
  mark?: Mark;
  attendance?: Attendance;
  /** Which kind of campus record this is. */
  record?: RecordKind;
}

export const DATE_KINDS = ['opens', 'due', 'closes'] as const;
export type DateKind = (typeof DATE_KINDS)[number];

/** The dates of work. An event's times are in its occurrences. */
export interface Dates extends Partial<Record<DateKind, When>> {
  /** The class's due date, where this student has an extension. Origins that still give it do not disagree. */
  extendedFrom?: When;
}

export interface Submission {
  /** `offline` work has nothing to hand in here, so the school cannot say whether it is done. */
  state: 'unsubmitted' | 'draft' | 'submitted' | 'graded' | 'excused' | 'offline' | 'unknown';
  submittedAt?: Instant;
  late?: boolean;
  /** The school itself calls the work missing. */
  missing?: boolean;
  /** The student has ticked it off at the school, in a planner or a checklist. */
  ticked?: boolean;
}

export interface CalendarEvent {
  type: 'class' | 'exam' | 'holiday' | 'event';
  location?: string;
  cancelled?: boolean;
  /** In order, with repeats expanded at least 180 days ahead. Empty while the event has no date. */
  occurrences: Occurrence[];
}

export interface Occurrence {
  starts: When;
  /** For an event of several whole days, its last day. */
  ends?: When;
  /** Where this occurrence differs from its series. */
  location?: string;
}

export interface FileInfo {
  /** Untrusted: never a path. */
  name: string;
  size?: number;
  mediaType?: string;
  /** The school's folder, as names joined by `/`. */
  folder?: string;
  /** Moves when the school says that the bytes may have. Only a different SHA-256 is a change. */
  revision?: string;
  /** What the source needs in order to download it, with no secret in it. Absent where there are no bytes. */
  handle?: Record<string, string>;
}

/** A row of the gradebook: a `grade`, a `grade-group` or a `grade-total`. */
export interface Mark {
  /** `ungraded` has no mark yet; `hidden` has one, or may have, that the teacher does not show. */
  state: 'graded' | 'ungraded' | 'hidden' | 'excused';
  score?: number;
  outOf?: number;
  /** The school's own words for it, such as `B+`, `Pass` or `85 %`. */
  display?: string;
  gradedAt?: Instant;
  /** The work that this grade is for. */
  work?: ItemKey;
  /** The `grade-group` that holds this row. */
  group?: ItemKey;
  /** Percent of its group, or of the course for a row in no group. Absent where the school does not say. */
  weight?: number;
  /** The weight is what the others leave of 100, and not the school's own figure. */
  weightInferred?: boolean;
  /** On a group or a total: its parts add up by a rule that the school does not tell. */
  ruleUnknown?: boolean;
  /** Adds to the score but not to what is possible. */
  bonus?: boolean;
  /** Does not count towards the total. */
  omitted?: boolean;
  /** On a group. */
  drop?: { lowest?: number; highest?: number; never?: ItemKey[] };
  /** On a total: how the school adds it up, where it says. A total's score is out of `outOf`, 100 for a percentage. */
  method?: 'points' | 'weighted';
  /** On a total: the lowest percentage that earns each letter, highest first. */
  cutoffs?: { letter: string; percent: number }[];
}

export interface Attendance {
  attended: number;
  total: number;
  /** How much one meeting adds to both counts: a double-period lab counts as two. */
  perMeeting: number;
  /** The school's own words, where it has barred the student from an exam. */
  debarment?: string;
  /** Newest first. */
  meetings?: { day: Day; status: 'present' | 'absent' | 'on-duty' | 'other'; slot?: string }[];
}

export const RECORD_KINDS = ['leave', 'survey', 'staff'] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

/** Where an item was seen, most trusted first. */
export const ORIGINS = ['list', 'module', 'calendar', 'feed', 'link'] as const;
export type Origin = (typeof ORIGINS)[number];

/** One sighting of an item. The sightings of one key are merged by `mergeSightings`. */
export interface Observation extends Item {
  key: ItemKey;
  /** `list` when absent. */
  origin?: Origin;
  /** The course's key, for an item in a scope that spans the account. */
  course?: string;
  /** The source's own notes for its next read, such as a revision that tells whether to fetch a body again. */
  memo?: Record<string, string>;
}

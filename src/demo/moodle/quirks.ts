import type { Instant } from '../../model/when.ts';
import type { CampusFile } from '../campus.ts';

/** What a Moodle can do that a `Campus` cannot say. It is read on every request, so a test may edit it. */
export interface MoodleQuirks {
  /** Serves the site under a path such as `/learn`. Read once, at the start. */
  path?: string;
  /** 5.0 has subsections, extension events, namespaced exceptions and the newer quiz call. */
  version?: '4.3' | '5.0';
  /** Translates messages and event names. */
  german?: boolean;
  /** Signs in through the browser, and refuses the password at `token.php`. */
  singleSignOn?: boolean;
  /** Hands over the token under the scheme asked for, where by default it forces its own. */
  anyScheme?: boolean;
  wrongLaunchHash?: boolean;
  outage?: Outage;
  disabledFunctions?: string[];
  messagingOff?: boolean;
  /** Redirects downloads to storage on another origin. */
  outsideStorage?: boolean;
  /** By the campus's course id. */
  courses?: Record<number, CourseQuirks>;
  /** By the campus's work id. */
  work?: Record<number, WorkQuirks>;
  /** A classmate's replies, as HTML, by the campus's announcement id. */
  replies?: Record<number, string[]>;
  events?: ExtraEvent[];
}

export type Outage =
  | 'maintenance'
  | 'offline'
  | 'web-services-off'
  | 'mobile-service-off'
  | BrowserChore
  | 'wsaccessusersuspended'
  | 'wsaccessuserdeleted'
  | 'wsaccessuserexpired';

/** What the student must see to in a browser. Site info still works meanwhile, and lists look empty. */
export const BROWSER_CHORES = [
  'sitepolicynotagreed',
  'forcepasswordchangenotice',
  'usernotfullysetup',
] as const;
export type BrowserChore = (typeof BROWSER_CHORES)[number];

export interface CourseQuirks {
  /** Still listed, but every call about it is refused. */
  closed?: boolean;
  gradebookClosed?: boolean;
  /** Turns off the range, weight and percentage columns. */
  bareGradebook?: boolean;
  /** A second language for the name, which only the filter takes out. */
  germanName?: string;
  /** Listed in the general section. */
  activities?: ExtraActivity[];
  /** Files that the student can reach, in a section that is hidden. */
  stealthFiles?: CampusFile[];
}

export interface WorkQuirks {
  override?: { for: 'user' | 'group'; dueAt: Instant };
  extendedTo?: Instant;
  draft?: boolean;
  /** A team-mate handed it in, so only the team's submission shows it. */
  team?: boolean;
  offline?: boolean;
  /** The score is then a position in this scale, from 1. */
  scale?: string[];
  restricted?: boolean;
  /** In a hidden section, and reached by a link. */
  stealth?: boolean;
  /** A grade that is hidden until a date keeps its row in the gradebook. */
  hiddenUntil?: boolean;
  feedbackFile?: CampusFile;
}

/** Ids must be unique across the campus. */
export type ExtraActivity = { id: number; title: string } & (
  | { type: 'url'; address: string }
  | { type: 'label'; html: string; files: CampusFile[] }
  | { type: 'folder'; files: Record<string, CampusFile[]> }
  | { type: 'book'; chapters: { title: string; html: string }[] }
  /** A `plugin` gives its dates to the calendar and not to the course page. */
  | { type: 'choice' | 'workshop' | 'lesson' | 'plugin'; dates: Record<string, Instant> }
);

export interface ExtraEvent {
  id: number;
  title: string;
  for: 'user' | 'site' | 'group' | 'another-group';
  /** The campus's course id, for a group's event. */
  course?: number;
  startsAt: Instant;
  minutes: number;
}

import { addDays, dayAt, inZone, type Day } from '../../model/when.ts';
import type { Campus } from '../campus.ts';

export const INDIA = 'Asia/Kolkata';

/** What a VTOP can do that a `Campus` cannot say. It is read on every request, so a test may edit it. */
export interface VtopQuirks {
  /** Whose pages to imitate. Vellore's by default. */
  site?: 'vellore' | 'chennai' | 'ap' | 'bhopal';
  /** Serves HTTPS. Give the leaf certificate alone, as VTOP does. Read once, at the start. */
  tls?: { key: string; cert: string };

  recaptcha?: boolean;
  emailedCode?: boolean;
  /** Shown in place of a sign-in, even for the right password. */
  loginNotice?: string;
  /** By the campus's clock. Without it, a sign-in lasts until `expireSignIn`. */
  idleMinutes?: number;
  /** Counts down with each signed-in request, and ends every sign-in at zero. */
  requestsLeft?: number;
  expiry?: 'redirect' | 'login-page' | 'not-found';
  rotatingToken?: boolean;

  /** The answer to a data call whose menu is not the open one. */
  withoutMenu?: 'refusal' | 'empty-table';
  /** By path. Each is sent as HTTP 200. */
  refusals?: Record<string, 'menu' | 'unable' | 'not-authorized'>;
  /** HTML to serve as it is, by path. */
  pages?: Record<string, string>;
  /** HTTP statuses for the next requests. */
  faults?: number[];
  /** Ids of files that download as an error page. */
  brokenFiles?: number[];
  /** Terms that the timetable and attendance menus no longer list. */
  hiddenTerms?: string[];

  /** Days that differ from a five-day week. `follows` is a weekday, and Monday is 1. */
  calendar?: Record<Day, { holiday: string } | { exam: string } | { follows: number }>;
  /** Days missed, by course id. By default the first course is near 75% and the others well above. */
  absences?: Record<number, Day[]>;
  onDuty?: Day[];
  /** By course id. */
  debarments?: Record<number, string>;
  /** Results from before the campus's courses. */
  history?: { code: string; name: string; credits: number; grade: string; examMonth: string }[];
  spotlight?: { category: string; text: string; link?: string; file?: string }[];
  events?: { day: Day; title: string; category: string; organiser: string }[];
  surveys?: { title: string; done: boolean }[];
  leave?: { place: string; reason: string; from: Day; to: Day; status: string }[];
}

/** A student's life around the courses, for the demo. */
export function livelyQuirks({ now }: Campus): VtopQuirks {
  const day = (days: number): Day => addDays(dayAt(now, INDIA), days);
  const { weekday, year } = inZone(now, INDIA);
  const nextWeek = (wanted: number): Day => day(7 - weekday + wanted);
  const examMonth = `May-${year - 1}`;
  return {
    calendar: { [nextWeek(3)]: { holiday: 'Founders Day' }, [nextWeek(6)]: { follows: 3 } },
    history: [
      { code: 'BMAT101', name: 'Calculus', credits: 4, grade: 'A', examMonth },
      { code: 'BPHY101', name: 'Engineering Physics', credits: 4, grade: 'B', examMonth },
      { code: 'BCSE101', name: 'Programming in Python', credits: 3, grade: 'S', examMonth },
    ],
    spotlight: [
      {
        category: 'Academics',
        text: 'Wish list for next semester is open',
        link: 'https://example.org/wish',
      },
      { category: 'COE', text: 'Exam hall rules', file: 'Bring your ID card. Phones stay outside the hall.' },
    ],
    events: [
      { day: day(2), title: 'Line follower contest', category: 'Technical', organiser: 'Robotics Club' },
    ],
    surveys: [
      { title: 'Mid-semester course feedback', done: false },
      { title: 'Hostel mess survey', done: true },
    ],
    leave: [
      { place: 'Madurai', reason: 'Wedding', from: day(11), to: day(13), status: 'PROCTOR APPROVAL PENDING' },
    ],
  };
}

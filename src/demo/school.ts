import type { Campus } from './campus.ts';
import type { Loopback } from './loopback.ts';

/** What the demo, the contract suite and the benchmark need from every simulated school. */
export interface SimulatedSchool {
  /** The name of the source that reads it. */
  source: string;
  /** A link that the student could paste. */
  url: string;
  campus: Campus;
  server: Loopback;
  /** Starts a sign-in, and gives what the student would paste: a token, or a whole Cookie header. */
  signIn(): { token: string } | { cookie: string };
  /** Ends every sign-in, as time would. The calendar feed goes on working. */
  expireSignIn(): void;
  /** The personal calendar feed, where the system has one. */
  feedUrl?: string;
  /** Every secret that the school has handed out: tokens, cookies, feed codes, signatures. */
  secrets(): string[];
  /** What a read-only client must never cause: a write, a read mark, a credential on another origin. */
  violations: string[];
  close(): Promise<void>;
}

export type StartSchool = (campus: Campus) => Promise<SimulatedSchool>;

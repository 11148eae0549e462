import type { CourseInfo } from '../model/course.ts';
import type { FileInfo, ItemKey, Observation } from '../model/item.ts';
import type { Listing, Scope } from '../model/listing.ts';
import type { Depth } from '../model/run.ts';
import type { Settings } from '../model/settings.ts';
import type { Instant } from '../model/when.ts';
import type { Credential } from './credential.ts';
import type { FeedConvention } from './feed/convention.ts';
import type { Download, Http, HttpRules } from './http/types.ts';

/** The code for one kind of system. It knows that system's wire format, and nothing of the store. */
export interface Source {
  /** As typed after `add`. */
  name: string;
  /** As people write it. */
  label: string;
  http: HttpRules;
  /** Turns any link pasted from the school's site into the account's root. Throws a `UserError` if it cannot. */
  locate(pasted: string, probe: Probe): Site | Promise<Site>;
  /** Whether the link belongs to this kind of system, judged by its shape or by anonymous requests. */
  recognises(pasted: string, probe: Probe): boolean | Promise<boolean>;
  signIn: SignInWays;
  /** How this system's calendar feed names the items that `connect` reads. */
  feed?: FeedConvention;
  /** Proves the sign-in and learns who it belongs to. */
  connect(context: SourceContext): Promise<Connection>;
}

/** A client with no credential for the site at `root`, under the source's own rules unless others are given. */
export type Probe = (root: string, rules?: HttpRules) => Http;

export interface Site {
  /** The origin and any sub-path, with no trailing slash and no secret. */
  root: string;
  /** Where the pasted link is itself the credential, as a feed's is. */
  credential?: Credential;
}

/** The ways in that a system offers. Each `help` is a list of steps for the student. */
export interface SignInWays {
  /** `read` cuts the token out of whatever the student can copy. A `lasting` one is theirs to make, and outlives a cookie. */
  token?: { help(root: string): string[]; read?(pasted: string): string; lasting?: boolean };
  /** A bare pasted value is sent under each of `names`. */
  cookie?: { names: string[]; help(root: string): string[] };
  /** The student signs in by hand in a real browser, until `connect` accepts what the browser holds. */
  browser?: { start(root: string, probe: Probe): BrowserStart | Promise<BrowserStart> };
  /** A dialogue in the terminal. It is the default where it exists. */
  terminal?(
    dialogue: Dialogue,
    site: { root: string; probe: Probe; settings: Settings },
  ): Promise<Credential>;
  /** Ends the sign-in at the school. Only `logout` calls it. */
  signOut?(site: { root: string; open: (rules: HttpRules) => Http }): Promise<void>;
  /** A saved sign-in older than this many milliseconds is dropped. */
  maxAge?: number;
}

export interface BrowserStart {
  url: string;
  /** For a system that hands over a token by sending the browser to an address, in place of cookies. */
  handOver?(address: string): Credential | undefined;
}

/** What a sign-in may ask of the student. */
export interface Dialogue {
  say(text: string): void;
  ask(question: string, options?: { hidden?: boolean }): Promise<string>;
  /** Shows the image while it asks, and then removes it. */
  askAboutImage(question: string, image: { bytes: Uint8Array; extension: string }): Promise<string>;
  choose<T extends string>(question: string, options: { value: T; label: string }[]): Promise<T>;
  /** Goes on by one of the source's other ways. */
  signInBy(way: 'browser' | 'cookie' | 'token'): Promise<Credential>;
}

export interface SourceContext {
  root: string;
  http: Http;
  /** When this run began. */
  now: Instant;
  /** `deep` asks for everything afresh, and `quick` for the fewest requests that give dates, grades and news. */
  depth: Depth;
  settings: Settings;
  /** The student's zone, for a source that has none of its own. */
  zone: string;
  /** Notes kept from run to run, such as an API version. They lie in the store, so they hold no secret. */
  memory: Map<string, string>;
  /** What a scope held after earlier runs, so that an unchanged detail need not be fetched again. */
  known(scope: Scope): Promise<Map<ItemKey, Observation>>;
}

export interface Identity {
  /** The school's lasting id for this person. */
  userId: string;
  name?: string;
  school?: string;
  /** An IANA time zone. */
  zone?: string;
  /** The personal calendar feed, where the school reveals it. It is saved with the credential. */
  feedUrl?: string;
}

/** One run against one account. */
export interface Connection {
  identity: Identity;
  /** Asks the school again whether the sign-in is alive, and throws if not. Comes before anything is called gone. */
  confirm(): Promise<void>;
  courses(): Promise<Listing<CourseInfo>>;
  /**
   * Declares, without any request, every scope of the account and of these courses, most valuable first.
   * The engine starts the wanted ones together, so scopes that share a request share its promise.
   * Some of the courses may have left the school's list, and are asked for the sake of their final grades.
   */
  scopes(courses: CourseInfo[]): ScopeReader[];
  /** Fetches a file's bytes by its `handle`. An error page in the file's place is a `SourceError`. */
  download?<T>(file: FileRequest, consume: (download: Download) => Promise<T>): Promise<T>;
}

export interface ScopeReader extends Scope {
  /** For what seldom changes: after a complete read, this many milliseconds pass before the next, unless deep. */
  every?: number;
  /** Items that the feed stored under a key of its own, each with the key that this run will give it. */
  newKeys?(): Promise<[from: ItemKey, to: ItemKey][]>;
  /** A thrown `SourceError` makes the scope unavailable. */
  read(): Promise<Listing<Observation>>;
}

export interface FileRequest {
  key: ItemKey;
  file: FileInfo & { handle: Record<string, string> };
  /** `If-None-Match` and `If-Modified-Since` for the stored bytes, where the school sent validators. */
  conditions: Record<string, string>;
}

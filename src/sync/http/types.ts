import type { Headers as OutgoingHeaders } from 'undici';
import type { Credential } from '../credential.ts';
import type { SourceError } from '../source-error.ts';

export type Fields = Record<string, string | number | readonly (string | number)[] | undefined>;

export interface HttpRequest {
  /** A path below the account's root, such as `/api/v1/courses`, or an absolute URL that the school gave. */
  url: string;
  /** Added to the URL. An array repeats its key. */
  query?: Fields;
  /** GET, or POST when there is a body. */
  method?: 'GET' | 'HEAD' | 'POST';
  form?: Fields;
  /** Sends `form` as multipart, where the school's own page does. */
  multipart?: boolean;
  json?: unknown;
  headers?: Record<string, string>;
  /** Sends no credential. Only an anonymous GET, or a download's redirect, may leave the school's origin. */
  anonymous?: boolean;
  /** Never sent a second time, whatever the failure: for a sign-in. */
  once?: boolean;
}

/** One hop as it goes on the wire. */
export interface Outgoing {
  method: string;
  url: URL;
  /** The path below the account's root, still percent-encoded. */
  path: string;
  headers: OutgoingHeaders;
  form?: URLSearchParams;
  multipart?: boolean;
  json?: unknown;
}

export interface HttpResponse {
  status: number;
  headers: Headers;
  /** Where the answer came from, after redirects. It may hold a secret. */
  url: URL;
  text: string;
}

export interface Download {
  /** 304 where the request carried a validator that still holds. */
  status: number;
  headers: Headers;
  /** Throws a `SourceError` when the stream stalls or is cut short. */
  body: AsyncIterable<Uint8Array>;
}

/** What one system's traffic may be and what its answers mean. The client enforces it on every hop. */
export interface HttpRules {
  /** The exact allowlist for the school's own origin. */
  allows(request: Outgoing): boolean;
  /** Adds the token, where there is one. Cookies are the client's job. Called for the school's origin only. */
  authorize?(request: Outgoing, credential: Credential): void;
  /**
   * Names a refusal in this system's own forms. It sees every answer from the school's origin, redirects
   * included; of a download it sees the text only if that is a small HTML, JSON or plain-text body.
   * What it lets pass is classed by status alone: 401 signed-out, 403 closed, 404 not-found, 429 throttled,
   * 5xx school-error. Throttling, school errors and network faults are tried again.
   */
  classify?(response: HttpResponse, request: Outgoing): SourceError | undefined;
  headers?: Record<string, string>;
  /** Requests in flight at most. */
  parallel: number;
  perSecond?: number;
  /** Certificates, as PEM, to trust beside Node's own for this host. */
  extraCertificates?(host: string): string[];
}

/** The only way for a source to reach the network. Every failure is a `SourceError`. */
export interface Http {
  request(request: HttpRequest): Promise<HttpResponse>;
  /** Holds its place among the parallel requests until `consume` ends, and may call it again after a fault. */
  download<T>(request: HttpRequest, consume: (download: Download) => Promise<T>): Promise<T>;
  /** The credential with the newest cookies. */
  credential(): Credential;
}

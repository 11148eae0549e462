import { type Dispatcher, fetch, FormData, type Response } from 'undici';
import { VERSION } from '../../model/package-file.ts';
import type { Settings } from '../../model/settings.ts';
import { UserError } from '../../model/user-error.ts';
import type { Credential } from '../credential.ts';
import { debug } from '../debug.ts';
import { isLoopback } from '../pasted-url.ts';
import type { Probe } from '../source.ts';
import { hasCode, SourceError } from '../source-error.ts';
import { type Body, readAnswer, readDownload } from './body.ts';
import { CookieJar } from './cookies.ts';
import { dispatcherFor } from './dispatcher.ts';
import { failureOf, networkFailure } from './failures.ts';
import { atSchool, elsewhere, firstHop, type Hop, redirectHop } from './hop.ts';
import { Pacer } from './pacer.ts';
import type { Download, Http, HttpRequest, HttpResponse, HttpRules, Outgoing } from './types.ts';

const MOST_REDIRECTS = 10;

export interface HttpOptions {
  root: string;
  rules: HttpRules;
  credential: Credential;
  settings: Settings;
  /** Ends every request, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** Asked when the school rejects the sign-in: has the student saved another meanwhile? */
  newerCredential?(): Promise<Credential | undefined>;
}

type Reply = HttpResponse & Body;

export function createHttp(options: HttpOptions): Http {
  return new Client(options);
}

export function createProbe(defaultRules: HttpRules, settings: Settings, signal?: AbortSignal): Probe {
  return (root, rules = defaultRules) => createHttp({ root, rules, credential: {}, settings, signal });
}

class Client implements Http {
  readonly #options: HttpOptions;
  readonly #root: URL;
  readonly #pacer: Pacer;
  readonly #dispatchers = new Map<string, Dispatcher>();
  #credential: Credential;
  #jar: CookieJar;
  #renewal?: Promise<void>;

  constructor(options: HttpOptions) {
    const { rules, credential, signal } = options;
    const { parallel = Infinity, perSecond, retryDelayMs } = options.settings.sync;
    this.#options = options;
    this.#root = new URL(options.root);
    this.#credential = credential;
    this.#jar = new CookieJar(credential.cookies);
    const isLocal = isLoopback(this.#root);
    if (this.#root.protocol === 'http:' && !isLocal)
      throw new UserError('A school must be reached over HTTPS.');
    // A simulated school on this computer needs no politeness, so there alone the setting may raise the rate.
    const schoolRate = (isLocal ? perSecond : undefined) ?? rules.perSecond ?? Infinity;
    this.#pacer = new Pacer({
      parallel: Math.min(rules.parallel, parallel),
      perSecond: Math.min(schoolRate, perSecond ?? Infinity),
      retryDelay: retryDelayMs,
      signal,
    });
  }

  request(request: HttpRequest): Promise<HttpResponse> {
    return this.#exchange(request, 'answer', ({ status, headers, url, text }) => ({
      status,
      headers,
      url,
      text,
    }));
  }

  download<T>(request: HttpRequest, consume: (download: Download) => Promise<T>): Promise<T> {
    return this.#exchange(request, 'download', ({ status, headers, chunks }) =>
      consume({ status, headers, body: chunks }),
    );
  }

  credential(): Credential {
    const cookies = this.#jar.lines();
    return cookies.length > 0 ? { ...this.#credential, cookies } : this.#credential;
  }

  async #exchange<T>(
    request: HttpRequest,
    expecting: 'answer' | 'download',
    consume: (reply: Reply) => T | Promise<T>,
  ): Promise<T> {
    let sentWith = this.#credential;
    const attempt = async (): Promise<T> => {
      sentWith = this.#credential;
      const finished = new AbortController();
      try {
        return await consume(await this.#follow(request, expecting, finished.signal));
      } finally {
        // Frees the connection of a body that was not read to its end.
        finished.abort();
      }
    };
    // A whole URL came in an earlier answer, as a list's next page does. Its list must not wait behind all others.
    const isUrgent = expecting === 'answer' && URL.canParse(request.url);
    const run = (): Promise<T> => this.#pacer.run(attempt, { retry: !request.once, isUrgent });
    try {
      return await run();
    } catch (error) {
      if (request.once || !hasCode(error, 'signed-out')) throw error;
      await (this.#renewal ??= this.#adoptNewerCredential());
      if (this.#credential === sentWith) throw error;
      return run();
    }
  }

  async #adoptNewerCredential(): Promise<void> {
    const newer = await this.#options.newerCredential?.();
    if (!newer) return;
    this.#credential = newer;
    this.#jar = new CookieJar(newer.cookies);
  }

  async #follow(
    request: HttpRequest,
    expecting: 'answer' | 'download',
    finished: AbortSignal,
  ): Promise<Reply> {
    const { rules, root, signal, settings } = this.#options;
    const patience = { signal, seconds: settings.sync.timeoutSeconds };
    let hop = firstHop(request, root);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const isSchool = hop.url.origin === this.#root.origin;
      const mayLeave = request.anonymous === true || (expecting === 'download' && redirects > 0);
      const outgoing = isSchool
        ? this.#toSchool(hop, request)
        : mayLeave
          ? elsewhere(hop, this.#root)
          : undefined;
      if (!outgoing) throw refusal(redirects);

      const isSignedIn = isSchool && !request.anonymous;
      const response = await this.#send(outgoing, isSignedIn, finished);
      const body = await (expecting === 'answer' ? readAnswer : readDownload)(response, patience);
      const reply = { status: response.status, headers: response.headers, url: hop.url, ...body };
      // A token and a cookie must not be sent together, and an error page may hand out a blank session.
      if (isSignedIn && !this.#credential.token && reply.status < 400)
        this.#jar.absorb(reply.headers.getSetCookie());

      const failure = isSchool
        ? (rules.classify?.(reply, outgoing) ?? failureOf(reply))
        : failureElsewhere(reply);
      if (failure) throw failure;
      const location = reply.status >= 300 ? reply.headers.get('location') : null;
      if (location === null) return reply;
      hop = redirectHop(hop, location);
    }
    throw new SourceError('unrecognised', `The school redirected more than ${MOST_REDIRECTS} times.`);
  }

  #toSchool(hop: Hop, { anonymous }: HttpRequest): Outgoing | undefined {
    const { rules } = this.#options;
    const outgoing = atSchool(hop, this.#root, rules.headers ?? {});
    if (!outgoing || !rules.allows(outgoing)) return undefined;
    if (anonymous) return outgoing;
    rules.authorize?.(outgoing, this.#credential);
    const cookies = this.#jar.headerFor(outgoing.url);
    if (cookies) outgoing.headers.set('cookie', cookies);
    return outgoing;
  }

  async #send(outgoing: Outgoing, isSignedIn: boolean, finished: AbortSignal): Promise<Response> {
    const { method, url, headers, form, multipart, json } = outgoing;
    const { settings, signal } = this.#options;
    const userAgent = this.#credential.userAgent ?? settings.sync.userAgent ?? headers.get('user-agent');
    headers.set('user-agent', userAgent ?? `Coursepack/${VERSION}`);
    if (form && !multipart) headers.set('content-type', 'application/x-www-form-urlencoded');
    if (json !== undefined) headers.set('content-type', 'application/json');
    const dispatcher = this.#dispatcher(url);

    await this.#pacer.turn();
    // Queries may hold secrets, and so may the paths of feeds and signed links.
    const logged = `${method} ${url.host}${isSignedIn ? url.pathname : '/…'}`;
    const startedAt = performance.now();
    try {
      const response = await fetch(url, {
        method,
        headers: [...headers],
        body: form && multipart ? partsOf(form) : (form?.toString() ?? JSON.stringify(json)),
        redirect: 'manual',
        signal: signal ? AbortSignal.any([signal, finished]) : finished,
        dispatcher,
      });
      debug(`${logged} ${response.status} ${Math.round(performance.now() - startedAt)} ms`);
      return response;
    } catch (error) {
      signal?.throwIfAborted();
      const failure = networkFailure(error);
      debug(`${logged} ${failure.message}`);
      throw failure;
    }
  }

  #dispatcher(url: URL): Dispatcher {
    const { rules, settings } = this.#options;
    const dispatcher =
      this.#dispatchers.get(url.origin) ??
      dispatcherFor(url, settings.sync, rules.extraCertificates?.(url.hostname) ?? []);
    this.#dispatchers.set(url.origin, dispatcher);
    return dispatcher;
  }
}

function partsOf(form: URLSearchParams): FormData {
  const parts = new FormData();
  for (const [name, value] of form) parts.append(name, value);
  return parts;
}

function refusal(redirects: number): SourceError {
  return redirects > 0
    ? new SourceError('unrecognised', 'The school redirected to a page that Coursepack does not request.')
    : new SourceError('internal', 'Coursepack refused to send a request that is not on its allowlist.');
}

/** Another host knows nothing of the sign-in, so its refusal must not end it. */
function failureElsewhere(reply: HttpResponse): SourceError | undefined {
  const failure = failureOf(reply);
  return hasCode(failure, 'signed-out', 'closed')
    ? new SourceError(
        'unrecognised',
        `The host that the school pointed to refused us (HTTP ${reply.status}).`,
      )
    : failure;
}

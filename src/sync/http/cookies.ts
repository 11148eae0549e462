import { Cookie, pathMatch } from 'tough-cookie';

/**
 * The cookies of one origin. They are kept by name alone, because a pasted cookie has no path
 * and must still give way when the school sends a newer one.
 */
export class CookieJar {
  readonly #byName = new Map<string, Cookie>();

  constructor(lines: string[] = []) {
    this.absorb(lines);
  }

  absorb(lines: string[]): void {
    for (const line of lines) {
      const cookie = Cookie.parse(line);
      if (!cookie) continue;
      // Max-Age counts from now, which a saved line would forget.
      if (cookie.maxAge !== null) Object.assign(cookie, { expires: cookie.expiryDate(), maxAge: null });
      this.#byName.set(cookie.key, cookie);
    }
  }

  headerFor(url: URL): string {
    return this.#alive()
      .filter((cookie) => pathMatch(url.pathname, cookie.path ?? '/'))
      .map((cookie) => cookie.cookieString())
      .join('; ');
  }

  lines(): string[] {
    return this.#alive().map(String);
  }

  #alive(): Cookie[] {
    return [...this.#byName.values()].filter((cookie) => cookie.TTL() > 0);
  }
}

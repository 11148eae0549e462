interface BrowserCookie {
  name: string;
  value: string;
  domain: string;
  path: string;
}

/** Cloudflare sets these for a whole domain, and turns away a request without them. */
const FIREWALL_COOKIES = ['cf_clearance', '__cf_bm'];

/**
 * The school's own cookies, as `Set-Cookie` lines. Single sign-on often sets its cookie for the whole of the
 * university's domain, and that one opens mail and records too: so a wider cookie is kept only by name.
 */
export function schoolCookies(cookies: BrowserCookie[], root: string, names: string[]): string[] {
  const { hostname, pathname } = new URL(root);
  return cookies
    .filter(({ name, domain, path }) => {
      const isOwnHost = domain.replace(/^\./, '') === hostname;
      const isSent = isOwnHost || (domain.startsWith('.') && hostname.endsWith(domain));
      if (names.includes(name) || FIREWALL_COOKIES.includes(name)) return isSent;
      return isOwnHost && `${pathname}/`.startsWith(path.replace(/\/?$/, '/'));
    })
    .map(({ name, value, path }) => `${name}=${value}; Path=${path}`)
    .sort();
}

import { UserError } from '../../model/user-error.ts';
import type { Credential } from '../credential.ts';
import type { Source } from '../source.ts';

export type Pasted = { token: string } | { cookie: string };

const LONGEST_PASTE = 32_000;
const PRINTABLE = /^[ -~]*$/;
const COOKIE_PAIR = /^([\w!#$%&'*+.^`|~-]+)\s*=\s*(.*)$/;
const COOKIE_ATTRIBUTE =
  /^(?:(?:path|domain|expires|max-age|samesite|priority)=|(?:secure|httponly|partitioned)$)/i;

/** A token or cookie as people paste it. The errors never repeat what was pasted. */
export function pastedCredential(source: Pick<Source, 'label' | 'signIn'>, pasted: Pasted): Credential {
  const { token, cookie } = source.signIn;
  if ('token' in pasted && token) {
    const text = tidy(pasted.token, 'token');
    return { token: tokenIn(token.read?.(text) ?? text) };
  }
  if ('cookie' in pasted && cookie) return cookieCredential(tidy(pasted.cookie, 'cookie'), cookie.names);
  const other = token ? ' Use --token-stdin.' : cookie ? ' Use --cookie-stdin.' : '';
  throw new UserError(`${source.label} takes no ${'token' in pasted ? 'token' : 'cookie'}.${other}`);
}

function tidy(text: string, what: string): string {
  if (text.length > LONGEST_PASTE) {
    throw new UserError(`That is far too long for a ${what}. Copy the ${what} alone and try again.`);
  }
  const tidied = unquoted(text.replace(/\p{Cf}/gu, ''));
  if (!tidied) throw new UserError(`No ${what} was given. Copy it and try again.`);
  return tidied;
}

function unquoted(text: string): string {
  const trimmed = text.trim();
  return /^["'`“‘](.*)["'`”’]$/s.exec(trimmed)?.[1]?.trim() ?? trimmed;
}

function tokenIn(text: string): string {
  const token = unquoted(text.replace(/^(?:authorization:\s*)?bearer\s+/i, '')).replace(/\r?\n/g, '');
  if (/^[!-~]+$/.test(token)) return token;
  throw new UserError('That is not a token: it holds spaces or unusual characters. Copy the token alone.');
}

/** A request copied from the browser's developer tools, as cURL or as headers, brings its User-Agent too. */
function cookieCredential(text: string, names: string[]): Credential {
  const headers = /^curl(?:\.exe)?\s/.test(text) ? curlHeaders(text) : text.split(/\r?\n/);
  const header = (name: string): string | undefined =>
    headers
      .find((line) => line.toLowerCase().startsWith(`${name}:`))
      ?.slice(name.length + 1)
      .trim();
  const [cookie, userAgent] = [header('cookie'), header('user-agent')];
  if (!cookie && (userAgent ?? text.startsWith('curl '))) {
    throw new UserError(
      'That request holds no cookie. Sign in, and copy a request that goes to the school itself.',
    );
  }
  const cookies = cookiesIn(cookie || text, names);
  return userAgent && PRINTABLE.test(userAgent) ? { cookies, userAgent } : { cookies };
}

function curlHeaders(command: string): string[] {
  // The form for Windows puts a caret before each sign.
  const text = command.includes('^"') ? command.replace(/\^(.)/gs, '$1') : command;
  const options = text.matchAll(/\s(-H|--header|-b|--cookie)\s+\$?(?:'([^']*)'|"((?:[^"\\]|\\.)*)")/g);
  return [...options].map(([, flag, single, double = '']) => {
    const value = single ?? double.replace(/\\(.)/g, '$1');
    return flag === '-b' || flag === '--cookie' ? `cookie: ${value}` : value;
  });
}

function cookiesIn(text: string, names: string[]): string[] {
  const parts = unquoted(text.replace(/^(?:set-)?cookie:?\s+|^cookie:/i, ''))
    .split(/[;\r\n]| (?=[\w.-]+=)/)
    // A row of the browser's cookie table has tabs between its name, its value and the rest.
    .map((part) => part.trim().replace(/^([^\t=]+)\t([^\t]*).*/, '$1=$2'))
    .filter((part) => part && !COOKIE_ATTRIBUTE.test(part));
  if (parts.length === 0 || !parts.every((part) => PRINTABLE.test(part))) throw notACookie();

  const [only = ''] = parts;
  // A bare value may end in the `=` of base64, which does not make it a name.
  if (parts.length === 1 && /^[^\s=]+=*(?:--\w+)?$/.test(only) && !names.includes(only.replace(/=$/, ''))) {
    return names.map((name) => `${name}=${only}`);
  }
  const cookies = parts.flatMap((part) => {
    const [, name, value] = COOKIE_PAIR.exec(part) ?? [];
    return name && value ? [`${name}=${names.includes(name) ? unquoted(value) : value}`] : [];
  });
  if (cookies.length === 0) throw notACookie();
  return cookies;
}

function notACookie(): UserError {
  return new UserError(
    'That is not a cookie, or it was cut short with "…". Copy its whole value, or the whole Cookie header.',
  );
}

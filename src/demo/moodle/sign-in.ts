import { randomBytes } from 'node:crypto';
import { cookiesOf, html, json, type Incoming, type Reply } from '../loopback.ts';
import { digest, Refusal, type Site } from './site.ts';

export const USERNAME = 'student';
export const PASSWORD = 'correct horse & battery';
const SERVICE = 'moodle_mobile_app';

/** The student's secrets. There is one token at a time, which every sign-in shares. */
export interface Keys {
  token?: { value: string; expired: boolean };
  privateToken: string;
  fileKey: string;
  feedToken: string;
  /** Browser sessions, each with whether it has yet to show a page. */
  sessions: Map<string, { fresh: boolean }>;
  pastTokens: string[];
}

const secret = (length: number): string => randomBytes(length / 2).toString('hex');

export function newKeys(): Keys {
  return {
    privateToken: secret(64),
    fileKey: secret(32),
    feedToken: secret(40),
    sessions: new Map(),
    pastTokens: [],
  };
}

export function issueToken(keys: Keys): string {
  if (!keys.token || keys.token.expired) {
    keys.token = { value: secret(32), expired: false };
    keys.pastTokens.push(keys.token.value);
  }
  return keys.token.value;
}

/** An expired token is refused once as `accessexception`, and is then unknown. */
export function requireToken({ quirks: { outage } }: Site, keys: Keys, token: unknown): void {
  if (!keys.token || keys.token.value !== token) throw new Refusal('invalidtoken');
  if (keys.token.expired) {
    keys.token = undefined;
    throw new Refusal('accessexception');
  }
  if (outage === 'maintenance') throw new Refusal('sitemaintenance');
  if (outage === 'mobile-service-off') throw new Refusal('accessexception');
  if (outage?.startsWith('wsaccessuser')) throw new Refusal(outage);
}

export function publicConfig({ root, campus, quirks }: Site): Reply {
  const data = {
    wwwroot: root,
    httpswwwroot: root,
    sitename: campus.school,
    enablewebservices: Number(quirks.outage !== 'web-services-off'),
    enablemobilewebservice: Number(quirks.outage !== 'mobile-service-off'),
    maintenanceenabled: Number(quirks.outage === 'maintenance'),
    typeoflogin: quirks.singleSignOn ? 2 : 1,
    launchurl: `${root}/admin/tool/mobile/launch.php`,
  };
  return json([{ error: false, data }]);
}

const isStudent = (form: URLSearchParams): boolean =>
  form.get('username') === USERNAME && form.get('password') === PASSWORD;

export function passwordSignIn({ quirks }: Site, keys: Keys, form: URLSearchParams): Reply {
  if (quirks.outage === 'web-services-off') throw new Refusal('enablewsdescription');
  if (quirks.singleSignOn || !isStudent(form)) throw new Refusal('invalidlogin');
  if (quirks.outage === 'maintenance') throw new Refusal('sitemaintenance');
  if (quirks.outage === 'mobile-service-off' || form.get('service') !== SERVICE)
    throw new Refusal('servicenotavailable');
  return json({ token: issueToken(keys), privatetoken: keys.privateToken });
}

export const seeOther = (location: string, headers: Reply['headers'] = {}): Reply => ({
  status: 303,
  headers: { location, ...headers },
});

export function loginPage(site: Site, keys: Keys, request: Incoming): Reply {
  if (!isStudent(new URLSearchParams(request.body))) {
    return html(
      '<form method="post"><input name="username"><input name="password" type="password"><button>Log in</button></form>',
    );
  }
  const session = secret(26);
  keys.sessions.set(session, { fresh: true });
  const wanted = decodeURIComponent(cookiesOf(request).get('wanted') ?? '/my/');
  return seeOther(new URL(wanted, site.root).href, { 'set-cookie': `MoodleSession=${session}; Path=/` });
}

export function launch({ root, quirks }: Site, keys: Keys, request: Incoming): Reply {
  const { pathname, search, searchParams: query } = request.url;
  const session = keys.sessions.get(cookiesOf(request).get('MoodleSession') ?? '');
  if (!session) {
    return seeOther(`${root}/login/index.php`, {
      'set-cookie': `wanted=${encodeURIComponent(pathname + search)}; Path=/`,
    });
  }
  const { fresh } = session;
  session.fresh = false;
  if (query.get('service') !== SERVICE || !(quirks.singleSignOn || fresh)) return html('Not enabled', 404);

  const hash = digest('md5', root + (quirks.wrongLaunchHash ? 'another' : (query.get('passport') ?? '')));
  const payload = [hash, issueToken(keys), ...(fresh ? [keys.privateToken] : [])].join(':::');
  const scheme = (quirks.anyScheme && query.get('urlscheme')?.match(/^[a-z]+$/)?.[0]) || 'moodlemobile';
  const address = `${scheme}://token=${btoa(payload)}`;
  return query.get('confirmed') === '1'
    ? html(`<a id="launchapp" href="${address}">Click here if the app does not open automatically.</a>`)
    : { status: 302, headers: { location: address } };
}

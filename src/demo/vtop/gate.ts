import { randomBytes, randomUUID } from 'node:crypto';
import { MINUTE, type Instant } from '../../model/when.ts';
import { cookiesOf, html, json, redirect, type Incoming, type Reply } from '../loopback.ts';
import type { Site } from './register.ts';

/** One browser's visit, from the role chooser on. */
export interface Visit {
  id: string;
  token: string;
  stage: 'roles' | 'form' | 'code' | 'signed-in' | 'ended';
  seenAt: Instant;
  userAgent?: string;
  captcha?: string;
  alert?: string;
  /** The menu that was opened last. */
  menu?: string;
}

export interface Gate {
  username: string;
  password: string;
  /** The code in the newest email. */
  emailedCode?: string;
  loginAttempts: number;
  /** Cookies, tokens and CAPTCHA answers. */
  secrets: string[];
  visitOf(request: Incoming): Visit | undefined;
  /** Answers the requests of a sign-in, and nothing else. */
  answer(request: Incoming, visit: Visit | undefined): Reply | undefined;
  renewToken(visit: Visit): void;
  /** What a request gets without a living sign-in. */
  turnAway(): Reply;
  /** Signs in without the form, and gives the Cookie header. */
  admit(): string;
  endAll(): void;
}

export const NOT_FOUND = html('<html><body><h1>HTTP Status 404 – Not Found</h1></body></html>', 404);

export const tokenField = (token: string): string => `<input type="hidden" name="_csrf" value="${token}"/>`;

const go = (path: string, headers?: Reply['headers']): Reply => redirect(`/vtop${path}`, headers);

export function openGate(site: Site): Gate {
  const { quirks } = site;
  const visits = new Map<string, Visit>();
  const secret = (value: string): string => (gate.secrets.push(value), value);

  function begin(stage: Visit['stage'], userAgent?: string): Visit {
    const id = secret(randomBytes(16).toString('hex').toUpperCase());
    const visit = { id, token: secret(randomUUID()), stage, seenAt: site.campus.now, userAgent };
    visits.set(id, visit);
    return visit;
  }

  const cookiesFor = ({ id }: Visit): Reply['headers'] => ({
    'set-cookie': [`JSESSIONID=${id}; Path=/vtop; HttpOnly`, 'SERVERID=s2; Path=/'],
  });

  function roles({ headers }: Incoming, known?: Visit): Reply {
    const visit = known?.stage === 'roles' ? known : begin('roles', headers['user-agent']);
    const form = (id: string, flag: string, token: string): string =>
      `<form id="${id}" action="/vtop/prelogin/setup" method="post">${tokenField(token)}` +
      `<input type="hidden" name="flag" value="${flag}"/><button>${flag}</button></form>`;
    return html(
      form('empForm', 'EMPLOYEE', 'none') + form('stdForm', 'VTOP', visit.token),
      200,
      cookiesFor(visit),
    );
  }

  function form(visit: Visit): Reply {
    visit.captcha = secret(`K${randomBytes(3).toString('hex').slice(1).toUpperCase()}`);
    return html(loginPage(visit, quirks.recaptcha));
  }

  function login(visit: Visit, fields: URLSearchParams): Reply {
    gate.loginAttempts++;
    const isOwner = fields.get('username') === gate.username && fields.get('password') === gate.password;
    if (fields.get('captchaStr') !== visit.captcha) visit.alert = 'Invalid Captcha';
    else visit.alert = isOwner ? quirks.loginNotice : 'Invalid  LoginId/Password';
    if (!visit.alert && !quirks.emailedCode) return go('/init/page', cookiesFor(replace(visit)));
    if (!visit.alert) sendCode(visit);
    return go('/login/error');
  }

  function replace(visit: Visit): Visit {
    visits.delete(visit.id);
    return begin('signed-in', visit.userAgent);
  }

  function sendCode(visit: Visit): void {
    visit.stage = 'code';
    gate.emailedCode = secret(String(100_000 + (randomBytes(3).readUIntBE(0, 3) % 900_000)));
  }

  function post(path: string, visit: Visit, fields: URLSearchParams): Reply {
    if (fields.get('_csrf') !== visit.token) return NOT_FOUND;
    switch (`${visit.stage} ${path}`) {
      case 'roles /prelogin/setup':
        if (fields.get('flag') === 'VTOP') visit.stage = 'form';
        return go('/init/page');
      case 'form /login':
        return login(visit, fields);
      case 'code /resendSecurityOtp':
        sendCode(visit);
        return json({ status: 'SUCCESS' });
      case 'code /validateSecurityOtp':
        if (fields.get('otpCode') !== gate.emailedCode)
          return json({ status: 'INVALID', message: 'Invalid OTP' });
        return json({ status: 'SUCCESS', redirectUrl: '/vtop/content' }, 200, cookiesFor(replace(visit)));
      default:
        return NOT_FOUND;
    }
  }

  function answer(request: Incoming, visit: Visit | undefined): Reply | undefined {
    const path = request.url.pathname.slice('/vtop'.length);
    const isIn = visit?.stage === 'signed-in';
    if (request.method === 'POST') {
      if (!/^\/(prelogin\/setup|login|(validate|resend)SecurityOtp)$/.test(path)) return undefined;
      return visit ? post(path, visit, fieldsOf(path, request)) : NOT_FOUND;
    }
    switch (path) {
      case '/open/page':
        return roles(request, visit);
      case '/init/page':
        return go(isIn ? '/main/page' : '/login');
      case '/main/page':
        return go('/open');
      case '/open':
        return go('/content');
      case '/login':
      case '/login/error':
        if (!request.headers['user-agent']?.startsWith('Mozilla/')) return html('Forbidden', 403);
        return visit?.stage === 'form' || visit?.stage === 'code' ? form(visit) : roles(request, visit);
      default:
        return undefined;
    }
  }

  const gate: Gate = {
    username: 'STUDENT7',
    password: 'cOrrect horse&9',
    loginAttempts: 0,
    secrets: [],
    answer,
    visitOf(request) {
      const cookies = cookiesOf(request);
      const visit = cookies.has('SERVERID') ? visits.get(cookies.get('JSESSIONID') ?? '') : undefined;
      if (!visit) return undefined;
      const { now } = site.campus;
      if (now - visit.seenAt > (quirks.idleMinutes ?? Infinity) * MINUTE) visit.stage = 'ended';
      visit.seenAt = now;
      visit.userAgent ??= request.headers['user-agent'];
      return visit.userAgent === request.headers['user-agent'] ? visit : undefined;
    },
    renewToken(visit) {
      visit.token = secret(randomUUID());
    },
    turnAway() {
      if (quirks.expiry === 'not-found') return NOT_FOUND;
      return quirks.expiry === 'login-page' ? form(begin('form')) : go('/login');
    },
    admit: () => `JSESSIONID=${begin('signed-in').id}; SERVERID=s2`,
    endAll() {
      for (const visit of visits.values()) visit.stage = 'ended';
    },
  };
  return gate;
}

/** The page sends the emailed code as multipart, and everything else as a plain form. */
function fieldsOf(path: string, { body }: Incoming): URLSearchParams {
  if (path !== '/validateSecurityOtp') return new URLSearchParams(body);
  const parts = [...body.matchAll(/name="(\w+)"\r\n\r\n(.*)/g)];
  return new URLSearchParams(parts.map(([, name = '', value = '']): [string, string] => [name, value]));
}

/** In place of a picture, the JPEG holds its answer as a comment: a test reads it as a student would look. */
function captchaImage(answer: string): string {
  const bytes = [0xff, 0xd8, 0xff, 0xfe, 0, answer.length + 2, ...Buffer.from(answer), 0xff, 0xd9];
  return `data:image/jpeg;base64,${Buffer.from(bytes).toString('base64')}`;
}

function loginPage({ stage, token, captcha = '', alert }: Visit, recaptcha = false): string {
  const challenge = recaptcha
    ? '<div class="g-recaptcha" data-size="invisible"></div><input type="hidden" id="gResponse" name="gResponse"/>'
    : `<div id="captchaBlock"><img src="${captchaImage(captcha)}"></div><input id="captchaStr" name="captchaStr">`;
  const codeForm = `<form id="securityOtpForm">${tokenField(token)}<input name="otpCode"></form>`;
  return `<html><body>
    <form id="vtopLoginForm" method="POST" action="/vtop/login">${tokenField(token)}
      <input id="username" name="username"><input type="password" id="password" name="password">
      ${challenge}<button id="submitBtn">Submit</button>
    </form>
    ${stage === 'code' ? codeForm : ''}
    ${alert ? `<span class="text-danger" role="alert"><strong> ${alert} </strong></span>` : ''}
    <form id="sessionExpireCheckForm" action="/vtop/session/expired/out"></form>
    <div id="sessionTimedOut" hidden><h3 class="text-danger"> Session Timed Out</h3></div>
    <script>var captchaType = ${recaptcha ? 2 : 1}; var csrfValue = "${token}";
      var names = ["gResponse", "captchaStr", "securityOtpForm", "/vtop/validateSecurityOtp"];</script>
  </body></html>`;
}

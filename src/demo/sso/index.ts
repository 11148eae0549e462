import { randomBytes } from 'node:crypto';
import { cookiesOf, html, listen, redirect, type Loopback, type Reply } from '../loopback.ts';

export const SSO_STUDENT = { username: 'sam', password: 'correct horse', code: '314159' };

/** A university's identity provider, on a host of its own, in front of a simulated school's sign-in page. */
export interface SingleSignOn {
  server: Loopback;
  /** The values of the provider's own cookies, which open the student's whole university account. */
  secrets: string[];
  /** Makes the provider ask for the password and code again. */
  forget(): void;
  close(): Promise<void>;
}

const RETURN_PATH = '/sso/return';
const NINETY_DAYS = 90 * 24 * 60 * 60;

const form = (fields: string): Reply => html(`<form method="post">${fields}<button>Continue</button></form>`);
const PASSWORD_FORM = form('<input name="username"><input name="password" type="password">');
const CODE_FORM = form('<label>Code from your phone <input name="code"></label>');

/** `signIn` starts a sign-in at the school and gives its Cookie header. Takes over the school's `intercept`. */
export async function startSingleSignOn(school: Loopback, signIn: () => string): Promise<SingleSignOn> {
  const secrets: string[] = [];
  const stages = new Map<string | undefined, 'needs-code' | 'signed-in'>();
  const tickets = new Set<string | null>();

  function enter(stage: 'needs-code' | 'signed-in'): Reply {
    const secret = randomBytes(16).toString('hex');
    secrets.push(secret);
    stages.set(secret, stage);
    return redirect('/', { 'set-cookie': `idp_session=${secret}; Path=/; HttpOnly; Max-Age=${NINETY_DAYS}` });
  }

  const server = await listen((request) => {
    const typed = new URLSearchParams(request.body);
    const stage = stages.get(cookiesOf(request).get('idp_session'));
    if (stage === 'needs-code')
      return typed.get('code') === SSO_STUDENT.code ? enter('signed-in') : CODE_FORM;
    if (!stage) {
      const known =
        typed.get('username') === SSO_STUDENT.username && typed.get('password') === SSO_STUDENT.password;
      return known ? enter('needs-code') : PASSWORD_FORM;
    }
    const ticket = randomBytes(16).toString('hex');
    tickets.add(ticket);
    // As in SAML, the way back is a form that sends itself.
    return html(
      `<body onload="document.forms[0].submit()"><form method="post" action="${school.origin}${RETURN_PATH}"><input type="hidden" name="ticket" value="${ticket}"></form>`,
    );
  });
  // Cookies ignore ports, so a second origin needs a second name.
  const provider = server.origin.replace('127.0.0.1', 'localhost');

  school.intercept = (request, answer) => {
    const { pathname } = request.url;
    if (pathname === RETURN_PATH && tickets.delete(new URLSearchParams(request.body).get('ticket'))) {
      const cookies = signIn().split('; ');
      return html('<h1>Welcome</h1>', 200, {
        'set-cookie': cookies.map((each) => `${each}; Path=/; HttpOnly`),
      });
    }
    const wantsSignIn = request.headers['sec-fetch-mode'] === 'navigate' && pathname.includes('/login');
    return wantsSignIn ? redirect(provider, { 'set-cookie': 'visitor=1; Path=/' }) : answer(request);
  };

  return { server, secrets, forget: () => stages.clear(), close: () => server.close() };
}

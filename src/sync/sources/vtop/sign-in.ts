import * as z from 'zod';
import type { Settings } from '../../../model/settings.ts';
import { UserError } from '../../../model/user-error.ts';
import type { Credential } from '../../credential.ts';
import type { Fields, Http, HttpRules } from '../../http/types.ts';
import { hasCode } from '../../source-error.ts';
import type { Dialogue, Probe } from '../../source.ts';
import { loginStep, type LoginFailure, type LoginStep } from './pages/login.ts';
import { blocked, signInRules, signOutRules, USER_AGENT } from './rules.ts';
import { openSession } from './session.ts';

/** VTOP locks an account after some number of failures, so we stop early. */
const MOST_TRIES = 3;

/** The one form that VTOP's sign-in page sends as multipart. */
const VALIDATE_CODE = '/validateSecurityOtp';

const FAILURES: Record<LoginFailure, string> = {
  captcha: `VTOP turned down ${MOST_TRIES} CAPTCHA answers. Wait a few minutes, then sign in again.`,
  credentials:
    'VTOP says that the username or password is wrong. Check them in a browser first: repeated failures lock the account.',
  locked: 'VTOP has locked the account. Unlock it in a browser with "Forgot Password", then sign in again.',
  'password-expired': 'VTOP says that the password has expired. Change it in a browser, then sign in again.',
  other:
    'VTOP refused the sign-in for a reason that is not known. The password or the CAPTCHA may be wrong: sign in with a browser to read its message.',
};

/** Every submission is typed by the student: nothing here is ever sent twice. */
export async function signIn(
  dialogue: Dialogue,
  { root, probe, settings }: { root: string; probe: Probe; settings: Settings },
): Promise<Credential> {
  const http = probe(root, signInRules);
  // The image lasts under a minute, so it is fetched last.
  const username = await required(() => dialogue.ask('VTOP username'), 'username');
  const password = await dialogue.ask('Password', { hidden: true });
  if (!password) throw new UserError('No password was typed, so nothing was sent. Sign in again.');

  let page = await visit(http, '/open/page');
  if (page.step === 'roles') page = await visit(http, '/prelogin/setup', { _csrf: page.token, flag: 'VTOP' });
  for (let tries = 0; page.step === 'form'; tries++) {
    const { failure = 'other', image, recaptcha, token } = page;
    if (tries > 0 && (failure !== 'captcha' || tries === MOST_TRIES)) throw new UserError(FAILURES[failure]);
    if (recaptcha && !image) return anotherWay(dialogue);
    if (!image) break;
    if (tries > 0) dialogue.say('That was not the right CAPTCHA answer. Here is a new image.');
    const captchaStr = await required(() => dialogue.askAboutImage('Letters in the image', image), 'answer');
    page = await visit(http, '/login', { _csrf: token, username, password, captchaStr });
  }
  if (page.step === 'code') page = await enterCode(dialogue, http, page.token);

  if (page.step === 'blocked') throw blocked();
  if (page.step !== 'signed-in') {
    throw new UserError(
      'VTOP showed a page that is not known. Sign in with a browser, or with its cookies (--cookie-stdin).',
    );
  }
  return { ...http.credential(), userAgent: settings.sync.userAgent ?? USER_AGENT };
}

/** VTOP's own form puts these in capitals as they are typed. */
async function required(ask: () => Promise<string>, what: string): Promise<string> {
  const answer = (await ask()).replace(/\s/g, '').toUpperCase();
  if (!answer) throw new UserError(`No ${what} was typed, so nothing was sent. Sign in again.`);
  return answer;
}

async function send(http: Http, url: string, form?: Fields): Promise<string> {
  try {
    return (await http.request({ url, form, once: true, multipart: url === VALIDATE_CODE })).text;
  } catch (error) {
    if (!hasCode(error, 'not-found')) throw error;
    throw new UserError(
      form
        ? 'VTOP had already dropped this sign-in form. Sign in again, and answer within half a minute.'
        : 'There is no VTOP sign-in page at that address. Check it, or name your campus.',
    );
  }
}

async function visit(http: Http, url: string, form?: Fields): Promise<LoginStep> {
  return loginStep(await send(http, url, form));
}

async function anotherWay(dialogue: Dialogue): Promise<Credential> {
  const way = await dialogue.choose(
    "This time VTOP wants Google's reCAPTCHA, which a terminal cannot show.",
    [
      { value: 'browser', label: 'Sign in with a browser' },
      { value: 'cookie', label: "Paste my browser's cookies (as --cookie-stdin does)" },
      { value: 'later', label: 'Try again later' },
    ],
  );
  if (way !== 'later') return dialogue.signInBy(way);
  throw new UserError(
    'Not signed in. VTOP may offer an image CAPTCHA again later; pasted cookies (--cookie-stdin) work now.',
  );
}

const codeReply = z.object({ status: z.enum(['INVALID', 'EXPIRED']) });

function refusalOfCode(text: string): 'INVALID' | 'EXPIRED' | undefined {
  try {
    return codeReply.parse(JSON.parse(text)).status;
  } catch {
    // The reply is not always JSON. The start page then tells.
    return undefined;
  }
}

async function enterCode(dialogue: Dialogue, http: Http, token: string | undefined): Promise<LoginStep> {
  dialogue.say('VTOP has emailed you a six-digit code.');
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const otpCode = await required(() => dialogue.ask('Code from the email (or "new" for another)'), 'code');
    if (otpCode === 'NEW') {
      await send(http, '/resendSecurityOtp', { _csrf: token });
      dialogue.say('VTOP has emailed you a new code.');
      continue;
    }
    const refusal = refusalOfCode(await send(http, VALIDATE_CODE, { _csrf: token, otpCode }));
    const page = refusal ? undefined : await visit(http, '/content');
    if (page && page.step !== 'code') return page;
    dialogue.say(refusal === 'EXPIRED' ? 'That code has expired.' : 'That was not the right code.');
  }
  throw new UserError('VTOP did not accept the emailed code. Sign in again for a new one.');
}

export async function signOut({
  root,
  open,
}: {
  root: string;
  open: (rules: HttpRules) => Http;
}): Promise<void> {
  try {
    const session = await openSession(open(signOutRules), root);
    await session.read({ name: 'sign-out page', path: '/logout', parse: () => undefined });
  } catch (error) {
    if (!hasCode(error, 'signed-out')) throw error;
  }
}

import { attribute, has, parseMarkup, textOf, type Markup } from './markup.ts';
import { refusalIn, studentIn, tokenIn } from './shell.ts';

export type LoginFailure = 'captcha' | 'credentials' | 'locked' | 'password-expired' | 'other';

export interface CaptchaImage {
  bytes: Uint8Array;
  extension: string;
}

/** Where a sign-in stands, judged by the page and never by its address. */
export type LoginStep =
  | { step: 'roles' | 'code'; token?: string }
  /** With no image, the form wants Google's reCAPTCHA. */
  | { step: 'form'; token?: string; image?: CaptchaImage; recaptcha: boolean; failure?: LoginFailure }
  | { step: 'signed-in' | 'blocked' | 'unknown' };

const FAILURES: [LoginFailure, RegExp][] = [
  ['captcha', /invalid captcha/i],
  ['locked', /account is locked|maximum fail attempts/i],
  ['credentials', /invalid ((login ?id|user ?name) ?\/ ?password|credentials)/i],
  ['password-expired', /months/i],
];

export function loginStep(html: string): LoginStep {
  const page = parseMarkup(html);
  const code = page.find('form#securityOtpForm');
  if (code.length > 0) return { step: 'code', token: tokenIn(code) ?? tokenIn(page, html) };

  const form = page.find('form#vtopLoginForm, form:has([name=captchaStr])').first();
  if (form.length > 0) {
    return {
      step: 'form',
      token: tokenIn(form),
      image: imageIn(form),
      recaptcha: has(form, '.g-recaptcha, input#gResponse'),
      failure: failureIn(page),
    };
  }
  if (has(page, 'form#stdForm')) return { step: 'roles', token: tokenIn(page.find('form#stdForm')) };
  if (studentIn(page, html)) return { step: 'signed-in' };
  return { step: refusalIn(page) === 'blocked' ? 'blocked' : 'unknown' };
}

function imageIn(form: Markup): CaptchaImage | undefined {
  const block = has(form, '#captchaBlock') ? form.find('#captchaBlock') : form;
  const source = attribute(block.find('img[src*="data:image/"]'), 'src') ?? '';
  const [, extension, data] = /^data:image\/(jpe?g|png|gif);base64,(.+)$/s.exec(source) ?? [];
  return extension && data ? { extension, bytes: Buffer.from(data, 'base64') } : undefined;
}

function failureIn(page: Markup): LoginFailure | undefined {
  const alert = textOf(page.find('span.text-danger[role=alert]'));
  return alert ? (FAILURES.find(([, words]) => words.test(alert))?.[0] ?? 'other') : undefined;
}

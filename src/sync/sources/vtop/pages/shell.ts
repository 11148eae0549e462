import { attribute, choicesOf, has, textOf, type Choice, type Markup, type Page } from './markup.ts';

/** The registration number on a signed-in page. */
export function studentIn(page: Markup, html: string): string | undefined {
  return (
    attribute(page.find('input#authorizedIDX'), 'value') ??
    attribute(page.find('input#authorizedID'), 'value') ??
    /\bvar\s+id\s*=\s*["'](\w+)["']/.exec(html)?.[1]
  );
}

export function tokenIn(page: Markup, html = ''): string | undefined {
  return (
    attribute(page.find('input[name=_csrf]'), 'value') ??
    /\bvar\s+csrfValue\s*=\s*["']([^"']+)["']/.exec(html)?.[1]
  );
}

/** By elements only: every sign-in page hides a "Session Timed Out" dialog, and scripts name all the forms. */
export function isSignInPage(page: Markup): boolean {
  return has(page, '#vtopLoginForm, #stdForm, #securityOtpForm, input[name=captchaStr]');
}

/**
 * The refusals that come as HTTP 200. A teacher's message may use the same words, so on a page with any
 * content they count only once that page has proved `unreadable`.
 */
export function refusalIn(page: Markup, unreadable = false): 'refused' | 'blocked' | undefined {
  if (/not available/i.test(textOf(page.find('#msgBoxInfoText')))) return 'refused';
  if (!unreadable && has(page, 'table, li, select, h5 span')) return undefined;
  const text = textOf(page);
  if (/unable to process your request/i.test(text)) return 'refused';
  return /not authori[sz]ed/i.test(text) ? 'blocked' : undefined;
}

export function semesterList(name: string, menu: string): Page<Choice[]> {
  return {
    name,
    path: menu,
    menu,
    parse: (page) => choicesOf(page, 'select#semesterSubId').map(({ id, label }) => ({ id, label })),
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import * as z from 'zod';
import type { Credential } from '../credential.ts';
import { SourceError } from '../source-error.ts';
import type { BrowserStart } from '../source.ts';
import { schoolCookies } from './school-cookies.ts';
import type { SignInSite } from './site.ts';

const LOOK_EVERY = 300;
const RETRY_FAULT_AFTER = 5000;
/** A page that passes the student on by itself may show its form for a moment first. */
const LOOKS_AT_A_PROMPT = 8;
const PROMPT = 'input:not([type=hidden], [type=submit], [type=button], [type=image]):visible';
const APP_LINKS = `[...document.links].map((link) => link.href).filter((href) => !href.startsWith('http'))`;

export type Watched =
  | { outcome: 'signed-in'; credential: Credential }
  | { outcome: 'unreachable' | 'closed' | 'prompted' | 'timeout'; refusal?: SourceError };

/**
 * Opens the school's sign-in and watches until the school accepts what the browser holds. Landing pages differ
 * from school to school, so only the school's own answer counts. Nothing is ever typed or clicked.
 */
export async function watchSignIn(
  browser: BrowserContext,
  site: SignInSite,
  start: BrowserStart,
  { patience, stopAtPrompt = false }: { patience: number; stopAtPrompt?: boolean },
): Promise<Watched> {
  const deadline = Date.now() + patience;
  const held = start.handOver ? handedOver(browser, site.root, start) : await cookiesHeld(browser, site);
  const page = browser.pages()[0] ?? (await browser.newPage());
  const opened = await page.goto(start.url, { waitUntil: 'commit' }).then(Boolean, () => false);

  let tried = { version: '', until: Infinity };
  let refusal: SourceError | undefined;
  let promptLooks = 0;
  while (Date.now() < deadline) {
    const offer = await held();
    if (offer && (offer.version !== tried.version || Date.now() > tried.until)) {
      try {
        return { outcome: 'signed-in', credential: await site.verify(offer.credential) };
      } catch (error) {
        if (!(error instanceof SourceError) || error.code === 'wrong-person') throw error;
        const isPassing = ['unreachable', 'throttled', 'school-error'].includes(error.code);
        tried = { version: offer.version, until: isPassing ? Date.now() + RETRY_FAULT_AFTER : Infinity };
        refusal = error.code === 'signed-out' ? undefined : error;
      }
    }
    if (browser.pages().length === 0) return { outcome: 'closed', refusal };
    if (!opened && page.url().startsWith('chrome-error:')) return { outcome: 'unreachable' };
    promptLooks = stopAtPrompt && (await showsPrompt(page)) ? promptLooks + 1 : 0;
    if (promptLooks >= LOOKS_AT_A_PROMPT) return { outcome: 'prompted' };
    await sleep(LOOK_EVERY);
  }
  return { outcome: 'timeout', refusal };
}

/** What the browser holds just now. The school is asked again only when `version` has moved. */
type Held = () => Promise<{ credential: Credential; version: string } | undefined>;

async function cookiesHeld(browser: BrowserContext, { root, source }: SignInSite): Promise<Held> {
  const userAgent = z
    .string()
    .optional()
    .parse(await browser.pages()[0]?.evaluate('navigator.userAgent'));
  // Some systems keep one cookie from before the sign-in to after it, so each new page counts as well.
  let pagesSeen = 0;
  browser.on('response', (response) => {
    if (response.request().isNavigationRequest() && isAt(root, response.url())) pagesSeen++;
  });
  return async () => {
    const all = await browser.cookies().catch(() => []);
    const cookies = schoolCookies(all, root, source.signIn.cookie?.names ?? []);
    if (cookies.length === 0) return undefined;
    return { credential: { cookies, userAgent }, version: [pagesSeen, ...cookies].join('\n') };
  };
}

/** The address meant for an app comes as a redirect, or as a link on the school's page. */
function handedOver(browser: BrowserContext, root: string, start: BrowserStart): Held {
  const redirects: string[] = [];
  browser.on('response', (response) => {
    const { location } = response.headers();
    if (location && isAt(root, response.url())) redirects.unshift(location);
  });
  return async () => {
    const pages = browser.pages().filter((page) => isAt(root, page.url()));
    const links = await Promise.all(pages.map((page) => page.evaluate(APP_LINKS).catch(() => [])));
    for (const address of [...redirects, ...z.array(z.string()).catch([]).parse(links.flat())]) {
      const credential = start.handOver?.(address);
      if (credential) return { credential, version: address };
    }
    return undefined;
  };
}

async function showsPrompt(page: Page): Promise<boolean> {
  const counts = await Promise.all(
    page.frames().map((frame) =>
      frame
        .locator(PROMPT)
        .count()
        .catch(() => 0),
    ),
  );
  return counts.some((count) => count > 0);
}

function isAt(root: string, address: string): boolean {
  return address.startsWith(`${new URL(root).origin}/`);
}

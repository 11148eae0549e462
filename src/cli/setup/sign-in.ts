import { existsSync } from 'node:fs';
import type { Settings } from '../../model/settings.ts';
import type { Account } from '../../store/accounts.ts';
import type { Workspace } from '../../sync/run.ts';
import { signInAgain } from '../../sync/sign-in/accounts.ts';
import { hasDisplay, installedBrowser } from '../../sync/sign-in/chromium.ts';
import type { Prompts, SignInChoices } from '../../sync/sign-in/ways.ts';
import type { Source } from '../../sync/source.ts';
import { advised } from '../sign-in.ts';
import { agrees, say, sayDone, tried } from './questions.ts';

type Way = 'token' | 'terminal' | 'browser' | 'cookie';

const LABELS: Record<Way, string> = {
  token: 'With an access token (best: it lasts longest)',
  terminal: 'Here in the terminal',
  browser: 'In a browser window, as I usually do',
  cookie: "With my browser's cookie (more fiddly)",
};

/** The ways in that this school and this computer allow, the longest-lived first. */
export function waysIn({ signIn }: Source, settings: Settings): Way[] {
  const browser = settings.signIn.browserPath ?? installedBrowser();
  const terminal = signIn.terminal !== undefined && settings.signIn.interactive;
  const cookie = signIn.cookie !== undefined;
  const allowed: Record<Way, boolean> = {
    token: signIn.token !== undefined && (signIn.token.lasting === true || !(terminal || cookie)),
    terminal,
    browser: signIn.browser !== undefined && browser !== undefined && existsSync(browser) && hasDisplay(),
    cookie,
  };
  return (['token', 'terminal', 'browser', 'cookie'] as const).filter((way) => allowed[way]);
}

/** A source's own dialogue comes with no question before it, until it has failed once. */
export async function chooseSignIn(
  source: Source,
  settings: Settings,
  prompts: Prompts,
  { isRetry = false } = {},
): Promise<SignInChoices> {
  const ways = waysIn(source, settings);
  const options = ways.map((value) => ({ value, label: LABELS[value] }));
  const isSettled = ways.length < 2 || (ways[0] === 'terminal' && !isRetry);
  const way = isSettled ? ways[0] : await prompts.choose(`How will you sign in to ${source.label}?`, options);
  const choices = { prompts, say: (text: string) => prompts.say(text) };
  if (way === 'token' || way === 'cookie') return { ...choices, way: 'paste', secret: way };
  if (way !== 'browser') return choices;

  say(
    'This sign-in lasts a day at most. If Coursepack remembers the browser, it can often renew it without you. ' +
      "That keeps your school's single sign-on on this computer, so say yes only if the computer is yours alone.",
  );
  return { ...choices, way, rememberBrowser: await agrees('Remember the browser?', false) };
}

/** Most schools reveal the feed by themselves. For the others, the student can fetch its link. */
export async function offerFeed(workspace: Workspace, account: Account, prompts: Prompts): Promise<void> {
  const source = await workspace.loadSource(account.source);
  if (!source.feed || (await workspace.vault.load(account.name))?.feedUrl) return;
  say(
    'Your calendar feed keeps due dates fresh while you are signed out. ' +
      `To get its link, open Calendar in ${source.label} and look for Subscribe, Feed or Export.`,
  );
  for (;;) {
    const feed = (
      await prompts.ask("Paste the feed's link, or press Enter to skip", { hidden: true })
    ).trim();
    if (!feed) {
      say(`You can add it later with \`coursepack login ${account.name} --feed\`.`);
      return;
    }
    if (await tried(() => advised(signInAgain(workspace, account, { feed, say })))) {
      sayDone('The feed works.');
      return;
    }
  }
}

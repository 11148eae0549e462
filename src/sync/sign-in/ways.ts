import { UserError } from '../../model/user-error.ts';
import type { Credential } from '../credential.ts';
import { hasCode } from '../source-error.ts';
import type { Dialogue } from '../source.ts';
import { signInByBrowser } from './browser.ts';
import { NoBrowser } from './chromium.ts';
import { readClipboard } from './clipboard.ts';
import { pastedCredential, type Pasted } from './pasted.ts';
import type { SignInSite } from './site.ts';

/** The student at a terminal. */
export type Prompts = Omit<Dialogue, 'signInBy'>;

type Secret = 'token' | 'cookie';

export interface SignInChoices {
  /** Already in hand, from standard input. */
  pasted?: Pasted;
  /** By default the source's terminal dialogue, else the browser, else pasting. */
  way?: 'browser' | 'paste' | 'clipboard';
  /** What will be pasted, where the student has already said. */
  secret?: Secret;
  rememberBrowser?: boolean;
  /** Absent where there is no terminal. */
  prompts?: Prompts;
  say: (text: string) => void;
}

export function isChosen({ pasted, way, rememberBrowser }: SignInChoices): boolean {
  return Boolean(pasted ?? way ?? rememberBrowser);
}

/** Gets a credential that the school has accepted, by whichever of the source's ways fits. Saves nothing. */
export async function signIn(site: SignInSite, choices: SignInChoices): Promise<Credential> {
  const { pasted, prompts, way = choices.rememberBrowser ? 'browser' : undefined } = choices;
  const { signIn: ways } = site.source;
  if (pasted) return verified(site, pasted);
  if (way === 'browser') return byBrowser(site, choices);
  if (way || !prompts) return byPasting(site, choices, choices.secret);
  if (!ways.terminal || !site.settings.signIn.interactive) {
    return ways.browser ? byBrowser(site, choices) : byPasting(site, choices);
  }
  const dialogue: Dialogue = {
    ...prompts,
    signInBy: (other) => (other === 'browser' ? byBrowser(site, choices) : byPasting(site, choices, other)),
  };
  return site.verify(await ways.terminal(dialogue, site));
}

async function byBrowser(site: SignInSite, choices: SignInChoices): Promise<Credential> {
  try {
    return await signInByBrowser(site, { remember: choices.rememberBrowser, say: choices.say });
  } catch (error) {
    if (!(error instanceof NoBrowser)) throw error;
    choices.say(`${error.message} You can sign in with your usual browser and bring the sign-in here.`);
    return byPasting(site, choices);
  }
}

async function byPasting(
  site: SignInSite,
  { prompts, way }: SignInChoices,
  only?: Secret,
): Promise<Credential> {
  const offered = (['token', 'cookie'] as const).filter(
    (each) => site.source.signIn[each] && (only ?? each) === each,
  );
  const [first] = offered;
  if (!first) throw new UserError(`${site.source.label} takes no token or cookie.`);
  if (!prompts) {
    if (way === 'clipboard') return fromClipboard(site, offered);
    throw new UserError(withoutTerminal(site, offered));
  }

  const labels = { token: 'An access token, if you have or can make one', cookie: "Your browser's cookie" };
  const options = offered.map((value) => ({ value, label: labels[value] }));
  const secret = offered.length === 1 ? first : await prompts.choose('What will you copy?', options);
  prompts.say(stepsFor(site, secret));
  if (way !== 'clipboard') {
    return verified(site, pastedAs(secret, await prompts.ask(`Paste the ${secret}`, { hidden: true })));
  }
  await prompts.ask(`Copy the ${secret}, then press Enter`, { hidden: true });
  return fromClipboard(site, [secret]);
}

/** With nobody to ask which it is, the school decides. */
async function fromClipboard(site: SignInSite, offered: Secret[]): Promise<Credential> {
  const text = await readClipboard();
  let refusal: unknown;
  for (const secret of text.includes('=') ? offered.toReversed() : offered) {
    try {
      return await verified(site, pastedAs(secret, text));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

const pastedAs = (secret: Secret, text: string): Pasted =>
  secret === 'token' ? { token: text } : { cookie: text };

async function verified(site: SignInSite, pasted: Pasted): Promise<Credential> {
  try {
    return await site.verify(pastedCredential(site.source, pasted));
  } catch (error) {
    if (!hasCode(error, 'signed-out')) throw error;
    const secret = 'token' in pasted ? 'token' : 'cookie';
    throw new UserError(
      `${site.source.label} did not accept that ${secret}: it has expired, or is not whole. To get a new one:\n${stepsFor(site, secret)}`,
    );
  }
}

function stepsFor({ source, root }: SignInSite, secret: Secret): string {
  return (source.signIn[secret]?.help(root) ?? []).map((step, index) => `${index + 1}. ${step}`).join('\n');
}

function withoutTerminal(site: SignInSite, offered: Secret[]): string {
  const browser = site.source.signIn.browser ? ', or add --browser to open a window' : '';
  return [
    `There is no terminal to ask in. Run this in a terminal${browser}.`,
    ...offered.map((secret) => `Or pipe a ${secret} to --${secret}-stdin:\n${stepsFor(site, secret)}`),
  ].join('\n\n');
}

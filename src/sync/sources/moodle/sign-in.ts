import { createHash, randomInt } from 'node:crypto';
import { unescape } from 'node:querystring';
import { UserError } from '../../../model/user-error.ts';
import type { Credential } from '../../credential.ts';
import type { Dialogue, Probe, SignInWays } from '../../source.ts';
import { parseJson, parseOne } from '../../wire.ts';
import { publicConfig } from './discovery.ts';
import { isRefusal } from './refusal.ts';
import { SIGN_IN_RULES, TOKEN_PATH } from './rules.ts';
import { tokenSchema } from './wire/site.ts';

const SERVICE = 'moodle_mobile_app';

/** A sign-in through the school's own pages, which ends by sending the browser to an address with the token. */
interface Launch {
  url: string;
  /** The hash by which Moodle shows that its answer is to this launch. */
  proof: string;
}

function newLaunch(root: string, wwwroot = root): Launch {
  const passport = String(randomInt(2 ** 47));
  return {
    url: `${root}/admin/tool/mobile/launch.php?service=${SERVICE}&passport=${passport}&urlscheme=coursepack`,
    proof: createHash('md5')
      .update(wwwroot + passport)
      .digest('hex'),
  };
}

/** Sites force a scheme of their own, and a URL parser would take the payload for a host and lower its case. */
function payloadIn(address: string): { proof: string; token: string } | undefined {
  const encoded = /:\/\/token=([\w+/=%-]+)/.exec(address.replace(/\s/g, ''))?.[1];
  if (!encoded) return undefined;
  // A third part, the private token, signs in to the website itself. It is dropped here.
  const [proof = '', token = ''] = Buffer.from(unescape(encoded), 'base64').toString().split(':::');
  if (!/^\w{32,}$/.test(token))
    throw new UserError('That link is cut short or altered. Copy its whole address again.');
  return { proof, token };
}

function handedOver(address: string, launch: Launch): Credential | undefined {
  const payload = payloadIn(address);
  if (payload && payload.proof !== launch.proof) {
    throw new UserError(
      'That link is from another sign-in or another site. Start again, and use the new link.',
    );
  }
  return payload && { token: payload.token };
}

function pasteSteps({ url }: Launch): string[] {
  return [
    `Open this in a private window of your browser, and sign in: ${url}&confirmed=1`,
    'If the browser offers to open the Moodle app, cancel.',
    'Right-click the link that offers to launch the app, and copy its address. It starts with moodlemobile://token=',
  ];
}

async function byPastedLink(dialogue: Dialogue, launch: Launch): Promise<Credential> {
  for (const step of pasteSteps(launch)) dialogue.say(step);
  const credential = handedOver(await dialogue.ask('Paste the address', { hidden: true }), launch);
  if (credential) return credential;
  throw new UserError('That is not the address of the link: it must hold "://token=". Copy it again.');
}

/** A wrong password is never sent twice: some schools lock the account. */
async function byPassword(dialogue: Dialogue, root: string, probe: Probe): Promise<Credential> {
  dialogue.say(`Your password goes to ${new URL(root).host} once, in exchange for a token, and is not kept.`);
  const username = (await dialogue.ask('Moodle username')).trim();
  const password = await dialogue.ask('Password', { hidden: true });
  try {
    const form = { username, password, service: SERVICE };
    const { text } = await probe(root, SIGN_IN_RULES).request({ url: TOKEN_PATH, form, once: true });
    return parseOne(tokenSchema, parseJson(text, 'the sign-in'), 'the sign-in');
  } catch (error) {
    if (!isRefusal(error, 'invalidlogin')) throw error;
    throw new UserError(
      'Moodle did not accept that username and password. Check them and try again. ' +
        "If you sign in on another of your school's pages, such as Microsoft's or Google's, choose the browser.",
    );
  }
}

export const signIn: SignInWays = {
  token: {
    help: (root) => [...pasteSteps(newLaunch(root)), 'That address serves as the token.'],
    read: (pasted) => payloadIn(pasted)?.token ?? pasted,
  },
  browser: {
    async start(root, probe) {
      const launch = newLaunch(root, (await publicConfig(root, probe)).wwwroot);
      return { url: launch.url, handOver: (address) => handedOver(address, launch) };
    },
  },
  async terminal(dialogue, { root, probe }) {
    const config = await publicConfig(root, probe);
    const password = { value: 'password', label: 'With my Moodle username and password' } as const;
    const throughSchool = [
      { value: 'browser', label: "On my school's sign-in page, in a browser that Coursepack opens" },
      { value: 'paste', label: 'In my own browser, pasting a link back here' },
    ] as const;
    // Schools that sign in elsewhere often leave this setting at "password", so every way is on offer.
    const prefersPassword = (config.typeoflogin ?? 1) === 1 && config.identityproviders.length === 0;
    const ways = prefersPassword ? [password, ...throughSchool] : [...throughSchool, password];
    const way = await dialogue.choose('How do you sign in to Moodle?', ways);
    if (way === 'browser') return dialogue.signInBy('browser');
    return way === 'paste'
      ? byPastedLink(dialogue, newLaunch(root, config.wwwroot))
      : byPassword(dialogue, root, probe);
  },
};

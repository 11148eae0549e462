import { UserError } from '../../../model/user-error.ts';
import { pastedUrl } from '../../pasted-url.ts';
import type { Probe, Site } from '../../source.ts';
import { SourceError } from '../../source-error.ts';
import { parseJson, parseOne } from '../../wire.ts';
import { CONFIG_PATH, SIGN_IN_RULES } from './rules.ts';
import { publicConfigSchema, type PublicConfig } from './wire/site.ts';

const DEEPEST_ROOT = 4;
/** The folders of Moodle's own that a student's links lead into. */
const MOODLE_FOLDERS =
  /^(?:admin|auth|blocks|calendar|course|enrol|grade|local|login|message|mod|my|report|user|webservice)$/;

export async function publicConfig(root: string, probe: Probe): Promise<PublicConfig> {
  const methodname = 'tool_mobile_get_public_config';
  const { text } = await probe(root, SIGN_IN_RULES).request({
    url: CONFIG_PATH,
    query: { info: methodname },
    json: [{ index: 0, methodname, args: {} }],
    anonymous: true,
    once: true,
  });
  return parseOne(publicConfigSchema, parseJson(text, "the site's settings"), "the site's settings");
}

/** Where the site may start, likeliest first. Schools keep past years' sites under paths of the current one. */
function possibleRoots({ origin, pathname }: URL): string[] {
  const segments = pathname.split('/').filter(Boolean);
  const firstOwn = segments.findIndex((segment) => MOODLE_FOLDERS.test(segment) || segment.endsWith('.php'));
  const deepest = Math.min(segments.length, DEEPEST_ROOT);
  const depths = Array.from({ length: deepest + 1 }, (_, index) => deepest - index);
  const rootAt = (depth: number): string => [origin, ...segments.slice(0, depth)].join('/');
  return [...new Set(firstOwn < 0 ? depths : [firstOwn, ...depths])]
    .map(rootAt)
    .filter((root) => !/\.php(\/|$)/.test(root.slice(origin.length)));
}

async function discover(url: URL, probe: Probe): Promise<PublicConfig | undefined> {
  let trouble: SourceError | undefined;
  for (const root of possibleRoots(url)) {
    try {
      return await publicConfig(root, probe);
    } catch (error) {
      if (!(error instanceof SourceError) || error.code === 'unreachable') throw error;
      if (error.code !== 'not-found' && error.code !== 'unrecognised') trouble ??= error;
    }
  }
  if (trouble) throw trouble;
  return undefined;
}

export async function locate(pasted: string, probe: Probe): Promise<Site> {
  const url = pastedUrl(pasted);
  const config = await discover(url, probe).catch((error: unknown) => {
    if (!(error instanceof SourceError)) throw error;
    throw new UserError(
      `Could not reach Moodle at ${url.host}. ${error.message} Check the link, or try again later.`,
    );
  });
  if (!config) {
    throw new UserError(
      `No Moodle answers at ${url.host}. Open a course in your browser and paste that page's address.`,
    );
  }
  if (!config.enablewebservices || !config.enablemobilewebservice) {
    throw new UserError(
      'This school has switched off the mobile service through which Coursepack reads Moodle. For dates alone, ' +
        'open Calendar, Import or export calendars, Export calendar, Get calendar URL, and run: coursepack add ics <that URL>',
    );
  }
  const { origin, pathname } = pastedUrl(config.wwwroot);
  return { root: origin + pathname.replace(/\/$/, '') };
}

export async function recognises(pasted: string, probe: Probe): Promise<boolean> {
  const url = pastedUrl(pasted);
  // A feed's link is for the feed source, and Moodle's own pages are known by sight even while it is down.
  if (url.pathname.endsWith('/calendar/export_execute.php')) return false;
  if (/\/(?:course|mod\/\w+)\/view\.php$/.test(url.pathname)) return true;
  return discover(url, probe).then(Boolean, (error: unknown) => {
    if (error instanceof SourceError) return false;
    throw error;
  });
}

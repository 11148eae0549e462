import { IANAZone } from 'luxon';
import * as z from 'zod';
import { DAY } from '../../../model/when.ts';
import type { Http, HttpRequest } from '../../http/types.ts';
import { attempt, hasCode, SourceError } from '../../source-error.ts';
import type { Identity, SourceContext } from '../../source.ts';
import { parseEach, parseJson, parseOne } from '../../wire.ts';
import { createApi, type Api } from './api.ts';
import { organization, productVersions, whoami, xsrfTokens } from './wire/account.ts';

/** The newest version of each half of the API: the platform, and the learning environment. */
const versionsSchema = z.object({ lp: z.string(), le: z.string() });
type Versions = z.infer<typeof versionsSchema>;

const schoolSchema = versionsSchema.extend({
  name: z.string().optional(),
  zone: z.string().optional(),
  readAt: z.number(),
});
type School = z.infer<typeof schoolSchema>;

const SCHOOL_LASTS = 7 * DAY;

export interface Session extends SourceContext {
  api: Api;
  identity: Identity;
  /** The prefixes of the routes. */
  lp: string;
  le: string;
  /** Whether the learning environment is of this version or newer. */
  offers: (version: string) => boolean;
  /** A token opens the API alone. */
  hasCookies: boolean;
}

export async function openSession(context: SourceContext): Promise<Session> {
  const { http, memory, now, depth } = context;
  const remembered = schoolSchema.safeParse(JSON.parse(memory.get('school') ?? 'null')).data;
  if (remembered && depth !== 'deep' && now - remembered.readAt < SCHOOL_LASTS) {
    try {
      return sessionOf(context, remembered, await signIn(http, remembered));
    } catch (error) {
      // The school has retired the version.
      if (!hasCode(error, 'not-found')) throw error;
    }
  }
  const versions = await readVersions(http);
  const request = { url: `/d2l/api/lp/${versions.lp}/organization/info`, anonymous: true };
  const [signedIn, info] = await Promise.all([
    signIn(http, versions),
    // A name and a zone are not worth failing a sync for, and a refusal here says nothing of the sign-in.
    read(http, request, organization, "the school's details").catch(() => undefined),
  ]);
  const zone = info?.TimeZone && IANAZone.isValidZone(info.TimeZone) ? info.TimeZone : remembered?.zone;
  const school = { ...versions, name: info?.Name ?? remembered?.name, zone, readAt: now };
  memory.set('school', JSON.stringify(school));
  return sessionOf(context, school, signedIn);
}

/** It is asked without a credential, since the route refuses a lapsed one. */
export async function readVersions(http: Http): Promise<Versions> {
  const what = 'its API versions';
  const data = await read(http, { url: '/d2l/api/versions/', anonymous: true }, z.unknown(), what);
  const { items } = parseEach(productVersions, data, what);
  const [lp, le] = ['lp', 'le'].map((code) =>
    items
      .find(({ ProductCode }) => ProductCode === code)
      ?.SupportedVersions.filter((version) => /^\d+\.\d+$/.test(version))
      .sort(byVersion)
      .at(-1),
  );
  if (lp && le) return { lp, le };
  throw new SourceError('unrecognised', 'The site does not offer the Brightspace API.');
}

/** 1.100 is newer than 1.99. */
function byVersion(a: string, b: string): number {
  const [[aMajor = 0, aMinor = 0], [bMajor = 0, bMinor = 0]] = [
    a.split('.').map(Number),
    b.split('.').map(Number),
  ];
  return aMajor - bMajor || aMinor - bMinor;
}

interface SignedIn {
  user: z.infer<typeof whoami>;
  api: Api;
}

async function signIn(http: Http, { lp }: Versions): Promise<SignedIn> {
  const withHeaders = async (headers: Record<string, string>): Promise<SignedIn> => {
    const ask = (): Promise<SignedIn['user']> =>
      read(http, { url: `/d2l/api/lp/${lp}/users/whoami`, headers }, whoami, 'your profile');
    return { user: await ask(), api: createApi(http, headers, ask) };
  };
  try {
    return await withHeaders({});
  } catch (error) {
    if (!hasCode(error, 'signed-out') || !hasCookies(http)) throw error;
    // Some schools accept cookies only together with the page's own XSRF value.
    const { value } = await attempt(() =>
      read(http, { url: '/d2l/lp/auth/xsrf-tokens' }, xsrfTokens, 'the sign-in'),
    );
    if (!value) throw error;
    return withHeaders({ 'x-csrf-token': value.referrerToken });
  }
}

function sessionOf(context: SourceContext, school: School, { user, api }: SignedIn): Session {
  const name = [user.FirstName, user.LastName].join(' ').trim() || undefined;
  return {
    ...context,
    api,
    identity: { userId: user.Identifier, name, school: school.name, zone: school.zone },
    lp: `/d2l/api/lp/${school.lp}/`,
    le: `/d2l/api/le/${school.le}/`,
    offers: (version) => byVersion(school.le, version) >= 0,
    hasCookies: hasCookies(context.http),
  };
}

function hasCookies(http: Http): boolean {
  return Boolean(http.credential().cookies?.length);
}

async function read<T>(http: Http, request: HttpRequest, schema: z.ZodType<T>, what: string): Promise<T> {
  return parseOne(schema, parseJson((await http.request(request)).text, what), what);
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import * as z from 'zod';
import type { Fields, Http } from '../../http/types.ts';
import { shared } from '../../once.ts';
import { hasCode, SourceError } from '../../source-error.ts';
import { parseJson, parseOne } from '../../wire.ts';
import { isRefusal, Refusal, refusalIn, SERVICE_OFF } from './refusal.ts';
import { BATCH, SERVICE_PATH, type FunctionName } from './rules.ts';
import { siteInfoSchema, userSchema, type SiteInfo, type User } from './wire/site.ts';

const CALLS_PER_BATCH = 20;
const PROFILE = 'core_user_get_users_by_field';

export type Arguments = { [name: string]: string | number | number[] | Arguments | Arguments[] };

interface Call {
  name: FunctionName;
  args: Arguments;
  resolve(data: unknown): void;
  reject(error: unknown): void;
}

const batchSchema = z.object({
  responses: z.array(z.object({ data: z.string().nullish(), exception: z.string().nullish() })).min(1),
});

/** Moodle's web service. Calls that are made together travel together, one batch at a time. */
export class Service {
  readonly info: SiteInfo;
  readonly #http: Http;
  readonly #queue: Call[] = [];
  #sending = false;

  private constructor(http: Http, info: SiteInfo) {
    this.#http = http;
    this.info = info;
  }

  static async open(http: Http): Promise<Service> {
    // An expired token's first refusal is the same as that of a service that is off. Its second differs.
    const info = await siteInfo(http).catch((error: unknown) => {
      if (!isRefusal(error, 'accessexception')) throw error;
      return stillServed(http);
    });
    return new Service(http, info);
  }

  offers(name: string): boolean {
    return this.info.functions.has(name);
  }

  call(name: FunctionName, args: Arguments = {}): Promise<unknown> {
    if (!this.offers(name)) return Promise.reject(new Refusal('accessexception'));
    const answer = new Promise((resolve, reject) => {
      this.#queue.push({ name, args, resolve, reject });
      if (!this.#sending) void this.#drain();
    });
    return this.explained(answer, name);
  }

  /** While a policy or a password change is pending, lists look empty or closed. This call alone says why. */
  readonly user = shared(async (): Promise<User | undefined> => {
    if (!this.offers(PROFILE)) return this.#recheck().then(() => undefined);
    const users = await this.call(PROFILE, { field: 'id', values: [this.info.userid] });
    return parseOne(z.array(userSchema), users, 'your profile')[0];
  });

  readonly #recheck = shared(() => stillServed(this.#http));

  /** Two refusals may be about one thing or about the whole account, and a further call tells which. */
  async explained<T>(request: Promise<T>, name?: FunctionName): Promise<T> {
    try {
      return await request;
    } catch (error) {
      if (isRefusal(error, 'accessexception')) await this.#recheck();
      if (isRefusal(error, 'errorcoursecontextnotvalid') && name !== PROFILE) await this.user();
      throw error;
    }
  }

  async #drain(): Promise<void> {
    this.#sending = true;
    // The pause lets readers that were waiting on the last batch add their next calls to this one.
    await nextTurn();
    while (this.#queue.length > 0) {
      const calls = this.#queue.splice(0, this.offers(BATCH) ? CALLS_PER_BATCH : 1);
      await this.#send(calls).catch((error: unknown) => {
        for (const call of calls) call.reject(error);
      });
      await nextTurn();
    }
    this.#sending = false;
  }

  async #send(calls: Call[]): Promise<void> {
    try {
      if (calls.length > 1) {
        await this.#sendBatch(calls);
        return;
      }
    } catch (error) {
      if (!hasCode(error, 'school-error', 'unrecognised', 'too-large', 'closed')) throw error;
      // One call can crash a whole batch. If the site is up, each is sent alone, to spoil only itself.
      await this.#recheck();
    }
    for (const call of calls) {
      await post(this.#http, call.name, call.args).then(
        (data) => call.resolve(data),
        (error: unknown) => call.reject(error),
      );
    }
  }

  async #sendBatch(calls: Call[]): Promise<void> {
    const requests = calls.map(({ name, args }) => ({
      function: name,
      arguments: JSON.stringify(args),
      settingfilter: 1,
      settingfileurl: 1,
    }));
    const reply = await post(this.#http, BATCH, { requests });
    const answers = parseOne(batchSchema, reply, 'a batch of answers').responses.map(({ data, exception }) =>
      exception
        ? { error: refusalIn(exception) ?? new Refusal('') }
        : { data: parseJson(data ?? '', 'a batch of answers') },
    );
    for (const [index, { error, data }] of answers.entries()) {
      if (error) calls[index]?.reject(error);
      else calls[index]?.resolve(data);
    }
    // Moodle stops a batch at its first error.
    this.#queue.unshift(...calls.slice(answers.length));
  }
}

async function siteInfo(http: Http): Promise<SiteInfo> {
  return parseOne(
    siteInfoSchema,
    await post(http, 'core_webservice_get_site_info', {}),
    'the site information',
  );
}

function stillServed(http: Http): Promise<SiteInfo> {
  return siteInfo(http).catch((error: unknown) => {
    throw isRefusal(error, 'accessexception') ? new SourceError('blocked', SERVICE_OFF) : error;
  });
}

async function post(http: Http, name: FunctionName | typeof BATCH, args: Arguments): Promise<unknown> {
  const form = {
    wsfunction: name,
    moodlewsrestformat: 'json',
    moodlewssettingfilter: 'true',
    ...formFields(args),
  };
  return parseJson((await http.request({ url: SERVICE_PATH, form })).text, name);
}

/** Nests arguments as PHP reads them: `events[courseids][0]=2`. */
function formFields(args: Arguments | Arguments[] | number[], prefix = ''): Fields {
  const fields: Fields = {};
  for (const [key, value] of Object.entries<Arguments[string]>(args)) {
    const name = prefix ? `${prefix}[${key}]` : key;
    Object.assign(fields, typeof value === 'object' ? formFields(value, name) : { [name]: value });
  }
  return fields;
}

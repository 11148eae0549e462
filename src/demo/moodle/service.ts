import * as z from 'zod';
import { json, type Reply } from '../loopback.ts';
import { escapeHtml } from '../markup.ts';
import { flag, int, list, nested, serviceFunction, type ServiceFunction } from './arguments.ts';
import { calendarFunctions } from './calendar.ts';
import { conversationFunctions } from './conversations.ts';
import { courseFunctions } from './courses.ts';
import { gradeFunctions } from './grades.ts';
import { requireToken, type Keys } from './sign-in.ts';
import { pendingChore, Refusal, SITE_COURSE, type Site, type View } from './site.ts';
import { workFunctions } from './work.ts';

const NEW_IN_5 = 'mod_quiz_get_user_quiz_attempts';

const EXCEPTIONS: Record<string, string> = {
  accessexception: 'webservice_access_exception',
  invalidparameter: 'invalid_parameter_exception',
  invalidrecord: 'dml_missing_record_exception',
  nopermissions: 'required_capability_exception',
  requireloginerror: 'require_login_exception',
};

/** The message says nothing of the cause, so a client has only the code to go by. */
export function refusalOf(
  { quirks }: Site,
  error: unknown,
): { exception: string; errorcode: string; message: string } {
  if (!(error instanceof Refusal)) throw error;
  const name = EXCEPTIONS[error.message] ?? 'moodle_exception';
  return {
    exception: quirks.version === '5.0' ? `core\\exception\\${name}` : name,
    errorcode: error.message,
    message: quirks.german ? 'Das ist nicht möglich' : 'That cannot be done',
  };
}

/** Answers `webservice/rest/server.php`. It knows reading functions only: any other is a violation. */
export function webService(site: Site, keys: Keys): (form: URLSearchParams) => Reply {
  const batched = z.strictObject({
    function: z.string(),
    arguments: z.string(),
    settingfilter: flag.optional(),
    settingfileurl: flag.optional(),
  });
  const functions: Record<string, ServiceFunction> = {
    ...courseFunctions,
    ...workFunctions,
    ...conversationFunctions,
    ...gradeFunctions,
    ...calendarFunctions,
    core_webservice_get_site_info: serviceFunction({}, ({ campus, quirks, root }) => ({
      sitename: escapeHtml(campus.school),
      siteurl: root,
      siteid: SITE_COURSE,
      userid: campus.student.id,
      fullname: campus.student.name,
      lang: quirks.german ? 'de' : 'en',
      release: quirks.version ?? '4.3',
      downloadfiles: 1,
      userprivateaccesskey: keys.fileKey,
      functions: Object.keys(functions)
        .filter(isOffered)
        .map((name) => ({ name })),
    })),
    tool_mobile_get_config: serviceFunction({}, ({ campus }) => ({
      settings: [
        { name: 'numsections', value: 1 },
        { name: 'timezone', value: campus.zone },
        { name: 'forcetimezone', value: '99' },
      ],
    })),
    core_user_get_users_by_field: serviceFunction(
      { field: z.literal('id'), values: list(int) },
      (view, { values }) => {
        const chore = pendingChore(view);
        if (chore) throw new Refusal(chore);
        const { id, name } = view.campus.student;
        const preferences = [{ name: '_lastloaded', value: view.traces.calls.length }];
        return values.includes(id) ? [{ id, fullname: name, timezone: '99', preferences }] : [];
      },
    ),
    core_calendar_get_calendar_export_token: serviceFunction({}, () => ({
      token: keys.feedToken,
      warnings: [],
    })),
    tool_mobile_call_external_functions: serviceFunction(
      { requests: list(batched) },
      (view, { requests }) => {
        const responses: object[] = [];
        for (const request of requests) {
          try {
            const data = call(
              { ...view, filtered: request.settingfilter === 1 },
              request.function,
              JSON.parse(request.arguments),
            );
            responses.push({ error: false, data: JSON.stringify(data) });
          } catch (error) {
            responses.push({
              error: true,
              exception: JSON.stringify({ ...refusalOf(view, error), exception: undefined }),
            });
            break;
          }
        }
        return { responses };
      },
    ),
  };

  const exists = (name: string): boolean => name !== NEW_IN_5 || site.quirks.version === '5.0';

  function isOffered(name: string): boolean {
    return exists(name) && !site.quirks.disabledFunctions?.includes(name);
  }

  function call(view: View, name: string, args: unknown): unknown {
    site.traces.calls.push(name);
    const run = Object.hasOwn(functions, name) ? functions[name] : undefined;
    if (!run) {
      site.violations.push(`Called ${name}, which is not a harmless read.`);
      if (/_view_|_mark_/.test(name)) site.traces.viewed.push(name);
      return { status: true, warnings: [] };
    }
    if (!isOffered(name)) throw new Refusal(exists(name) ? 'accessexception' : 'invalidrecord');
    return run(view, args);
  }

  return (form) => {
    const {
      wstoken,
      wsfunction,
      moodlewsrestformat,
      moodlewssettingfilter,
      moodlewssettingfileurl,
      ...args
    } = nested(form);
    if (moodlewsrestformat !== 'json') {
      return {
        headers: { 'content-type': 'application/xml' },
        body: '<?xml version="1.0" encoding="UTF-8" ?>\n<RESPONSE></RESPONSE>',
      };
    }
    try {
      requireToken(site, keys, wstoken);
      const filtered = moodlewssettingfilter === 'true' || moodlewssettingfilter === '1';
      return json(call({ ...site, filtered }, typeof wsfunction === 'string' ? wsfunction : '', args));
    } catch (error) {
      return json(refusalOf(site, error));
    }
  };
}

import type { HttpResponse, HttpRules, Outgoing } from '../../http/types.ts';
import { SourceError } from '../../source-error.ts';
import { refusalIn, SERVICE_OFF } from './refusal.ts';

export const SERVICE_PATH = '/webservice/rest/server.php';
export const FILES_PATH = '/webservice/pluginfile.php';
export const CONFIG_PATH = '/lib/ajax/service-nologin.php';
export const TOKEN_PATH = '/login/token.php';

export const BATCH = 'tool_mobile_call_external_functions';

/**
 * Writes use the same address and verb as reads, and some functions named `get` close quiz attempts,
 * so the allowlist is of whole names. None of these sets a read mark, a completion or an access time.
 */
const READS = [
  'core_webservice_get_site_info',
  'tool_mobile_get_config',
  'core_user_get_users_by_field',
  'core_enrol_get_users_courses',
  'core_group_get_course_user_groups',
  'core_course_get_contents',
  'mod_assign_get_assignments',
  'mod_assign_get_submission_status',
  'mod_quiz_get_quizzes_by_courses',
  'mod_quiz_get_user_attempts',
  'mod_quiz_get_user_quiz_attempts',
  'mod_forum_get_forums_by_courses',
  'mod_forum_get_forum_discussions',
  'mod_forum_get_discussion_posts',
  'mod_page_get_pages_by_courses',
  'mod_label_get_labels_by_courses',
  'gradereport_user_get_grade_items',
  'gradereport_user_get_grades_table',
  'gradereport_overview_get_course_grades',
  'core_calendar_get_calendar_events',
  'core_calendar_get_calendar_event_by_id',
  'core_calendar_get_action_events_by_timesort',
  'core_calendar_get_calendar_export_token',
  'core_message_get_conversations',
  'core_message_get_conversation_messages',
] as const;
export type FunctionName = (typeof READS)[number];

const isRead = (name: string): boolean => READS.some((read) => read === name);

const isFile = (path: string): boolean => `${path}/`.startsWith(`${FILES_PATH}/`);

/** A batch runs whatever it holds, writes included. */
function onlyReads(form: URLSearchParams): boolean {
  const named = [...form].filter(([key]) => key.includes('function'));
  return (
    named.length > 0 && named.every(([key, name]) => isRead(name) || (key === 'wsfunction' && name === BATCH))
  );
}

function classify({ status, headers, text }: HttpResponse, { path }: Outgoing): SourceError | undefined {
  // Only a real file has this header, and it may well hold JSON that looks like an error.
  if (isFile(path) && headers.has('content-disposition')) return undefined;
  // The service never answers 403 about one thing: either it is off, or the request did not reach it.
  if (status === 403 && text.trim() === '') return new SourceError('blocked', SERVICE_OFF);
  if (status === 403 && !isFile(path))
    return new SourceError('blocked', "The school's firewall turned the request away.");
  const isPage = isFile(path) && status === 200 && /html/.test(headers.get('content-type') ?? '');
  return (
    refusalIn(text) ??
    (isPage ? new SourceError('unrecognised', 'Moodle sent a web page in place of the file.') : undefined)
  );
}

export const SYNC_RULES: HttpRules = {
  allows: ({ method, path, url, form }) =>
    method === 'POST' &&
    form !== undefined &&
    (isFile(path) || (path === SERVICE_PATH && !url.search && onlyReads(form))),
  // As a form field the token stays out of the school's access logs.
  authorize: ({ path, form }, { token = '' }) => form?.set(isFile(path) ? 'token' : 'wstoken', token),
  classify,
  // Calls go one batch at a time. The other places are for downloads.
  parallel: 3,
};

export const SIGN_IN_RULES: HttpRules = {
  allows: ({ method, path }) => method === 'POST' && (path === CONFIG_PATH || path === TOKEN_PATH),
  classify,
  parallel: 1,
};

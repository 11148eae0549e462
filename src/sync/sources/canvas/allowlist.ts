import type { Outgoing } from '../../http/types.ts';
import { ID } from './ids.ts';

/** Each parameter that may be sent, with the values that it may take. */
type Parameters = Record<string, 'any' | readonly string[]>;

interface Route {
  path: RegExp;
  parameters: Parameters;
  required: string[];
}

export const COURSE_INCLUDES = [
  'term',
  'total_scores',
  'current_grading_period_scores',
  'syllabus_body',
  'teachers',
  'grading_scheme',
];
export const SUBMISSION_INCLUDES = ['submission_comments', 'rubric_assessment', 'sub_assignment_submissions'];
export const ASSIGNMENT_INCLUDES = ['submission', 'checkpoints', 'score_statistics'];
export const GROUP_INCLUDES = [
  'assignments',
  'discussion_topic',
  ...ASSIGNMENT_INCLUDES,
  ...SUBMISSION_INCLUDES,
];

const PAGED: Parameters = { page: 'any', per_page: 'any' };
const DATED: Parameters = { start_date: 'any', end_date: 'any' };
const SHARED: Parameters = { verifier: 'any', location: 'any' };
const OWNER = '(?:/(?:courses|groups|users)/:id)?';

function api(path: string, parameters: Parameters = {}, required: string[] = []): Route {
  return { path: new RegExp(`^/api/v1${path.replaceAll(':id', ID)}$`), parameters, required };
}

/**
 * Many GETs leave a mark in Canvas: one assignment, page bodies in a list, a submission's read state, a
 * conversation, any web page. None of them is here. A page, the front page and a file's download count as a
 * view only towards a module's requirement, and are asked for only where there is none to meet.
 */
const ROUTES = [
  api('/users/self(?:/profile)?'),
  api('/courses', { ...PAGED, enrollment_state: ['active', 'completed'], 'include[]': COURSE_INCLUDES }),
  api('/courses/:id/assignment_groups', { ...PAGED, 'include[]': GROUP_INCLUDES }),
  api('/courses/:id/assignments', { ...PAGED, 'include[]': ASSIGNMENT_INCLUDES }),
  api('/courses/:id/students/submissions', { ...PAGED, 'include[]': SUBMISSION_INCLUDES }),
  api('/courses/:id/(?:quizzes|pages|files|folders)', PAGED),
  api('/courses/:id/discussion_topics', { ...PAGED, only_announcements: ['true'] }),
  api('/(?:courses|groups)/:id/discussion_topics/:id/view', { include_new_entries: ['1'] }),
  api('/courses/:id/modules', { ...PAGED, 'include[]': ['items', 'content_details'] }),
  api('/courses/:id/modules/:id/items', { ...PAGED, 'include[]': ['content_details'] }),
  api('/courses/:id/pages/[^/]+/revisions/latest', { summary: ['true'] }),
  api('/courses/:id/(?:pages/[^/]+|front_page)'),
  api(`${OWNER}/files/:id`, {
    ...SHARED,
    replacement_chain_context_type: ['course'],
    replacement_chain_context_id: 'any',
  }),
  api('/files/:id/public_url', SHARED),
  api('/announcements', { ...PAGED, ...DATED, 'context_codes[]': 'any' }),
  api('/calendar_events', { ...PAGED, type: ['event'], all_events: ['true'], 'context_codes[]': 'any' }),
  api('/planner/items', { ...PAGED, ...DATED }),
  api('/conversations', { ...PAGED, scope: ['archived'] }),
  api('/conversations/:id', { auto_mark_as_read: ['false'] }, ['auto_mark_as_read']),
];

/** Canvas writes these addresses itself, and signs them with parameters of its own choosing. */
const DOWNLOAD = new RegExp(`^${OWNER}/files/:id/download(?:\\.\\w+)?$`.replaceAll(':id', ID));

export function allows({ method, path, url: { searchParams } }: Outgoing): boolean {
  if (method !== 'GET') return false;
  if (DOWNLOAD.test(path)) return true;
  const route = ROUTES.find((each) => each.path.test(path));
  if (!route?.required.every((name) => searchParams.has(name))) return false;
  return [...searchParams].every(([name, value]) => {
    const values = Object.hasOwn(route.parameters, name) ? route.parameters[name] : undefined;
    return values === 'any' || values?.includes(value);
  });
}

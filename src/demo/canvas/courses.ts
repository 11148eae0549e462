import type { CampusCourse } from '../campus.ts';
import {
  api,
  courseApi,
  courseQuirks,
  includes,
  ok,
  param,
  person,
  stamp,
  wireId,
  type Call,
  type Route,
  type Site,
} from './call.ts';
import { paged } from './paging.ts';
import { richText } from './rich-text.ts';
import { courseScore } from './totals.ts';

const TABS = [
  'home',
  'announcements',
  'assignments',
  'discussions',
  'grades',
  'pages',
  'files',
  'syllabus',
  'quizzes',
  'modules',
];

export const feedPath = (site: Site): string => `/feeds/calendars/user_${site.keys.feed}.ics`;

export const isTabHidden = (site: Site, course: CampusCourse, tab: string): boolean =>
  courseQuirks(site, course).hiddenTabs?.some((hidden) => hidden === tab) ?? false;

function user(call: Call): object {
  const { id, name } = call.campus.student;
  return { id: wireId(call, id), name, short_name: name, effective_locale: 'en', locale: null };
}

function profile(call: Call): object {
  const login = call.campus.student.name.toLowerCase().replace(/\W+/g, '.');
  return {
    ...user(call),
    primary_email: `${login}@school.invalid`,
    login_id: login,
    time_zone: call.campus.zone,
    calendar: { ics: call.url.origin + feedPath(call) },
  };
}

function totals(call: Call, course: CampusCourse): object {
  const { gradingScheme, gradingPeriod } = courseQuirks(call, course);
  const letter = (score: number | null): string | null =>
    gradingScheme?.find(([, least]) => score !== null && score >= least)?.[0] ?? null;
  const current = courseScore(call, course);
  const final = courseScore(call, course, 0);
  return {
    computed_current_score: current,
    computed_current_grade: letter(current),
    computed_final_score: final,
    computed_final_grade: letter(final),
    ...(gradingPeriod &&
      includes(call, 'current_grading_period_scores') && {
        current_grading_period_title: gradingPeriod.title,
        current_period_computed_current_score: gradingPeriod.score,
      }),
  };
}

function courseJson(call: Call, course: CampusCourse): object {
  const id = wireId(call, course.id);
  const quirks = courseQuirks(call, course);
  if (quirks.restricted) return { id, access_restricted_by_date: true };

  const { nickname, roles = ['student'], hiddenTotals = false, enrollmentState = 'active', undated } = quirks;
  const term = {
    id: wireId(call, call.campus.courses.findIndex((each) => each.term === course.term) + 1),
    name: course.term,
    start_at: undated ? null : stamp(course.startsAt),
    end_at: undated ? null : stamp(course.endsAt),
  };
  const uuid = `${call.keys.uuid}c${course.id}`;
  return {
    id,
    name: nickname ?? course.name,
    ...(nickname && { original_name: course.name }),
    course_code: course.code,
    uuid,
    calendar: { ics: `${call.url.origin}/feeds/calendars/course_${uuid}.ics` },
    enrollment_term_id: term.id,
    start_at: null,
    end_at: null,
    time_zone: call.campus.zone,
    workflow_state: 'available',
    default_view: 'modules',
    is_public: quirks.public ?? false,
    apply_assignment_group_weights: !quirks.unweighted,
    hide_final_grades: hiddenTotals,
    enrollments: roles.map((type) => ({
      type,
      role: `${type.charAt(0).toUpperCase()}${type.slice(1)}Enrollment`,
      user_id: wireId(call, call.campus.student.id),
      enrollment_state: enrollmentState === 'invited_or_pending' ? 'invited' : enrollmentState,
      ...(type === 'student' && !hiddenTotals && includes(call, 'total_scores') && totals(call, course)),
    })),
    ...(includes(call, 'term') && { term }),
    ...(includes(call, 'syllabus_body') && { syllabus_body: richText(call, course.syllabus) || null }),
    ...(includes(call, 'teachers') && { teachers: [person(call, course.teacher)] }),
    ...(includes(call, 'favorites') && { is_favorite: course.endsAt > call.campus.now }),
    ...(includes(call, 'concluded') && {
      concluded: enrollmentState === 'completed' || (!undated && course.endsAt < call.campus.now),
    }),
    ...(includes(call, 'grading_scheme') && {
      grading_scheme: quirks.gradingScheme?.map(([letter, least]) => [letter, least / 100]) ?? null,
    }),
    ...(includes(call, 'tabs') && {
      tabs: TABS.filter((tab) => !isTabHidden(call, course, tab)).map((tab) => ({
        id: tab,
        label: tab.charAt(0).toUpperCase() + tab.slice(1),
        type: 'internal',
        html_url: `/courses/${id}/${tab}`,
      })),
    }),
  };
}

export const courseRoutes: Route[] = [
  api('users/self', (call) => ok(call, user(call))),
  api('users/self/profile', (call) => ok(call, profile(call))),
  api('courses', (call) => {
    const wanted = param(call, 'enrollment_state');
    const courses = call.campus.courses.filter(
      (course) => !wanted || wanted === (courseQuirks(call, course).enrollmentState ?? 'active'),
    );
    return paged(call, courses, (course) => courseJson(call, course));
  }),
  courseApi('', (call, course) => ok(call, courseJson(call, course))),
];

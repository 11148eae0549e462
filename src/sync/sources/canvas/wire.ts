import { IANAZone } from 'luxon';
import { z } from 'zod';
import { fullId, ID } from './ids.ts';

// Schools switch features on and off, so nearly every key is optional. A key that is not named here is
// dropped on arrival, which keeps most of Canvas's secrets and self-moving values out.

const maybe = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
const listOf = <T>(schema: z.ZodType<T>): z.ZodType<T[]> =>
  maybe(z.array(schema)).transform((all) => all ?? []);

const id = z
  .union([z.string().regex(new RegExp(`^${ID}$`)), z.int()])
  .transform((raw) => fullId(String(raw)));
const text = maybe(z.string());
const number = maybe(z.number());
const flag = maybe(z.boolean());
const instant = maybe(z.iso.datetime({ offset: true }).transform((iso) => Date.parse(iso)));
const label = z.union([z.string(), z.number()]).transform(String);

const lock = z.object({ locked_for_user: flag, lock_info: maybe(z.object({ can_view: flag })) });
export type Lock = z.infer<typeof lock>;

const dates = z.object({ unlock_at: instant, due_at: instant, lock_at: instant });
export type Dates = z.infer<typeof dates>;

export const refusal = z.object({
  status: z.unknown().optional(),
  message: z.unknown().optional(),
  errors: z.unknown().optional(),
});

export const profile = z.object({
  id,
  name: text,
  time_zone: text.transform((zone) => (zone && IANAZone.isValidZone(zone) ? zone : undefined)),
  calendar: maybe(z.object({ ics: text })),
});
export type Profile = z.infer<typeof profile>;

const enrollment = z.object({
  type: text,
  /** Null until something is graded, and absent where the total is not shown. */
  computed_current_score: z.number().nullish(),
  computed_current_grade: maybe(label),
  current_grading_period_title: text,
  current_period_computed_current_score: number,
});

export const course = z.object({
  id,
  name: text,
  original_name: text,
  course_code: text,
  access_restricted_by_date: flag,
  start_at: instant,
  end_at: instant,
  apply_assignment_group_weights: flag,
  hide_final_grades: flag,
  /** Null where there is none, and absent where Canvas did not say. */
  syllabus_body: z.string().nullish(),
  term: maybe(z.object({ name: text, start_at: instant, end_at: instant })),
  teachers: listOf(z.object({ display_name: text })),
  enrollments: listOf(enrollment),
  grading_scheme: maybe(z.array(z.tuple([label, z.number()]))).catch(undefined),
});
export type Course = z.infer<typeof course>;

export const file = z.object({
  id,
  folder_id: maybe(id),
  display_name: text,
  filename: text,
  'content-type': text,
  size: number,
  modified_at: instant,
  /** A secret. Empty while the file is locked. */
  url: text,
  ...lock.shape,
});
export type File = z.infer<typeof file>;

export const folder = z.object({ id, full_name: text });

export const publicUrl = z.object({ public_url: z.url() });

const comment = z.object({
  author_name: text,
  comment: text,
  created_at: instant,
  attachments: listOf(file),
  media_comment: z.unknown().optional(),
});
export type Comment = z.infer<typeof comment>;

const attempt = z.object({
  workflow_state: text,
  submitted_at: instant,
  /** Null until graded, and absent until the teacher posts the grade. */
  score: z.number().nullish(),
  grade: maybe(label),
  excused: flag,
  late: flag,
  missing: flag,
  redo_request: flag,
});
export type Attempt = z.infer<typeof attempt>;

export const submission = attempt.extend({
  assignment_id: maybe(id),
  attempt: number,
  graded_at: instant,
  points_deducted: number,
  grade_matches_current_submission: flag,
  submission_type: text,
  body: text,
  url: text,
  attachments: listOf(file),
  submission_comments: maybe(z.array(comment)),
  rubric_assessment: maybe(
    z.record(z.string(), z.object({ rating_id: maybe(label), points: number, comments: text })),
  ),
  sub_assignment_submissions: listOf(attempt.extend({ sub_assignment_tag: text })),
});
export type Submission = z.infer<typeof submission>;

const rating = z.object({ id: maybe(label), description: text, long_description: text, points: number });
const criterion = rating.extend({ ratings: listOf(rating) });

export const assignment = z.object({
  id,
  assignment_group_id: maybe(id),
  name: text,
  description: text,
  html_url: text,
  points_possible: number,
  grading_type: text,
  submission_types: listOf(z.string()),
  allowed_extensions: listOf(z.string()),
  allowed_attempts: number,
  omit_from_final_grade: flag,
  restrict_quantitative_data: flag,
  group_category_id: maybe(id),
  peer_reviews: flag,
  quiz_id: maybe(id),
  is_quiz_lti_assignment: flag,
  discussion_topic: maybe(z.object({ id, attachments: listOf(file) })),
  rubric: listOf(criterion),
  rubric_settings: maybe(z.object({ hide_points: flag })),
  score_statistics: maybe(z.object({ min: number, max: number, mean: number, median: number })),
  checkpoints: listOf(dates.extend({ tag: z.string(), points_possible: number })),
  submission: maybe(submission),
  ...dates.shape,
  ...lock.shape,
});
export type Assignment = z.infer<typeof assignment>;

export const assignmentGroup = z.object({
  id,
  name: text,
  group_weight: number,
  rules: maybe(z.object({ drop_lowest: number, drop_highest: number, never_drop: maybe(z.array(id)) })),
  /** Validated one by one, so that a bad assignment does not spoil its group. */
  assignments: maybe(z.array(z.unknown())),
});
export type AssignmentGroup = z.infer<typeof assignmentGroup>;

export const quiz = z.object({
  id,
  assignment_id: maybe(id),
  title: text,
  description: text,
  html_url: text,
  quiz_type: text,
  time_limit: number,
  allowed_attempts: number,
  question_count: number,
  points_possible: number,
  ...dates.shape,
  ...lock.shape,
});
export type Quiz = z.infer<typeof quiz>;

/** A discussion or an announcement. */
export const topic = z.object({
  id,
  assignment_id: maybe(id),
  title: text,
  message: text,
  html_url: text,
  is_announcement: flag,
  context_code: text,
  posted_at: instant,
  delayed_post_at: instant,
  created_at: instant,
  lock_at: instant,
  todo_date: instant,
  author: maybe(z.object({ display_name: text })),
  user_name: text,
  attachments: listOf(file),
  last_reply_at: instant,
  discussion_subentry_count: number,
  user_can_see_posts: flag,
  anonymous_state: text,
  group_topic_children: listOf(z.object({ id, group_id: id })),
  ...lock.shape,
});
export type Topic = z.infer<typeof topic>;

const reply = z.object({
  id,
  user_id: maybe(id),
  parent_id: maybe(id),
  message: text,
  deleted: flag,
});
export type Reply = z.infer<typeof reply> & { replies?: Reply[] };
const replyTree: z.ZodType<Reply> = reply.extend({
  replies: z.lazy(() => maybe(z.array(replyTree))).optional(),
});

export const thread = z.object({
  participants: listOf(z.object({ id, display_name: text })),
  view: z.array(replyTree),
  new_entries: listOf(replyTree),
});
export type Thread = z.infer<typeof thread>;

export const moduleItem = z.object({
  id,
  type: text,
  title: text,
  content_id: maybe(id),
  page_url: text,
  external_url: text,
  html_url: text,
  completion_requirement: maybe(z.object({ type: text, completed: flag })),
  content_details: maybe(z.object({ ...dates.shape, ...lock.shape })),
});
export type ModuleItem = z.infer<typeof moduleItem>;

export const courseModule = z.object({
  id,
  name: text,
  position: number,
  state: text,
  unlock_at: instant,
  /** Absent where there are too many for one page. */
  items: maybe(z.array(z.unknown())),
});
export type Module = z.infer<typeof courseModule>;

/** A row of the page list, or a whole page. */
export const page = z.object({
  page_id: maybe(id),
  url: z.string(),
  title: text,
  body: text,
  updated_at: instant,
  ...lock.shape,
});
export type Page = z.infer<typeof page>;

export const revision = z.object({ revision_id: maybe(id), updated_at: instant, body: text });
export type Revision = z.infer<typeof revision>;

export const calendarEvent = z.object({
  id,
  title: text,
  description: text,
  html_url: text,
  start_at: instant,
  end_at: instant,
  all_day: flag,
  all_day_date: maybe(z.iso.date()),
  location_name: text,
  location_address: text,
  context_code: text,
  effective_context_code: text,
  hidden: flag,
  workflow_state: text,
});
export type CalendarEvent = z.infer<typeof calendarEvent>;

export const plannerItem = z.object({
  plannable_type: z.string(),
  plannable_id: id,
  plannable_date: instant,
  course_id: maybe(id),
  html_url: text,
  planner_override: maybe(z.object({ marked_complete: flag })),
  plannable: maybe(
    z.object({
      title: text,
      details: text,
      assignment_id: maybe(id),
      course_id: maybe(id),
      workflow_state: text,
    }),
  ),
});
export type PlannerItem = z.infer<typeof plannerItem>;

const message = z.object({
  author_id: maybe(id),
  created_at: instant,
  body: text,
  attachments: listOf(file),
});

export const conversation = z.object({
  id,
  subject: text,
  last_message_at: instant,
  message_count: number,
  context_code: text,
  participants: listOf(z.object({ id, name: text, full_name: text })),
  messages: listOf(message.extend({ forwarded_messages: listOf(message) })),
});
export type Conversation = z.infer<typeof conversation>;

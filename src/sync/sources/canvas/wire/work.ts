import * as z from 'zod';
import { file } from './materials.ts';
import { dates, flag, id, instant, label, listOf, lock, maybe, number, text } from './values.ts';

const comment = z.object({
  author_name: text,
  comment: text,
  created_at: instant,
  attachments: listOf(file),
  media_comment: z.unknown().optional(),
});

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

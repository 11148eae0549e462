import { IANAZone } from 'luxon';
import * as z from 'zod';
import { file } from './materials.ts';
import { flag, id, instant, label, listOf, maybe, number, text } from './values.ts';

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

import { createHash } from 'node:crypto';
import { DAY, type Instant } from '../../model/when.ts';
import type { CampusCourse, CampusWork } from '../campus.ts';
import type { Reply } from '../loopback.ts';
import { courseEvents, eventEnd, eventUrl, type CalendarEvent } from './calendar.ts';
import {
  activeCourses,
  api,
  campusId,
  dateParam,
  openCourses,
  params,
  stamp,
  urlId,
  wireId,
  type Call,
  type Route,
} from './call.ts';
import { refuse } from './faults.ts';
import { pagesOf } from './pages.ts';
import { paged } from './paging.ts';
import { postedAnnouncements } from './topics.ts';
import { dueAt, faceOf, standing, workQuirks } from './work.ts';

interface Plannable {
  type: string;
  id: number;
  title: string;
  at: Instant | undefined;
  course?: CampusCourse;
  /** Under the course, unless it is absolute. */
  url?: string;
  fields?: object;
  submissions?: object;
  done?: boolean;
}

function submissionFlags(call: Call, work: CampusWork): object {
  const { excused = false, redoRequested = false } = workQuirks(call, work);
  const { late, missing } = standing(call, work);
  const released = work.grade?.released ? work.grade : undefined;
  return {
    submitted: work.submittedAt !== undefined,
    excused,
    graded: released !== undefined,
    posted_at: stamp(released?.gradedAt),
    late,
    missing,
    needs_grading: work.submittedAt !== undefined && !work.grade,
    has_feedback: released?.comment !== undefined,
    redo_request: redoRequested,
  };
}

function workPlannables(call: Call, work: CampusWork): Plannable[] {
  const { ungraded, override, checkpoints = [], peerReview, markedDone } = workQuirks(call, work);
  const { type, id, path } = faceOf(call, work);
  const shared = { title: work.title, url: `${path}/${urlId(call, id)}` };
  const due = stamp(override?.classDueAt ?? work.dueAt);
  const fields = {
    ...(ungraded && type === 'discussion_topic'
      ? { todo_date: due }
      : { due_at: due, points_possible: work.points }),
    ...(type !== 'assignment' && { assignment_id: ungraded ? null : wireId(call, work.id) }),
  };
  const submissions = ungraded ? undefined : submissionFlags(call, work);
  return [
    { ...shared, type, id, at: dueAt(call, work), fields, submissions, done: markedDone },
    ...checkpoints.map(({ tag, dueAt: at, points, submittedAt }) => ({
      ...shared,
      type: 'sub_assignment',
      id: checkpointId(work, tag),
      url: `assignments/${urlId(call, work.id)}`,
      at,
      fields: { sub_assignment_tag: tag, due_at: stamp(at), points_possible: points },
      submissions: submissionFlags(call, { ...work, submittedAt }),
    })),
    {
      type: 'assessment_request',
      id: work.id,
      title: work.title,
      url: `assignments/${urlId(call, work.id)}/submissions/${urlId(call, 4242)}`,
      at: peerReview?.dueAt,
      fields: {
        todo_date: stamp(peerReview?.dueAt),
        workflow_state: peerReview?.done ? 'completed' : 'assigned',
      },
    },
  ];
}

export const checkpointId = (work: CampusWork, tag: string): number =>
  work.id + (tag === 'reply_to_topic' ? 7e8 : 8e8);

function eventPlannable(call: Call, event: CalendarEvent): Plannable {
  const { id, title, startsAt, course, allDay, room } = event;
  const fields = {
    start_at: stamp(startsAt),
    end_at: stamp(eventEnd(event)),
    all_day: Boolean(allDay),
    location_name: room,
  };
  return { type: 'calendar_event', id, title, at: startsAt, course, url: eventUrl(call, event), fields };
}

function coursePlannables(call: Call, course: CampusCourse, from: Instant): Plannable[] {
  // Most courses of a degree are long over, and working out their meetings would be the bulk of the cost.
  const events = courseEvents(call, course.endsAt < from ? { ...course, classes: [] } : course);
  return [
    ...course.work.flatMap((work) => workPlannables(call, work)),
    ...events.map((event) => eventPlannable(call, event)),
    ...postedAnnouncements(call, course).map(({ id, title, postedAt }) => ({
      type: 'announcement',
      id,
      title,
      at: postedAt,
      url: `discussion_topics/${urlId(call, id)}`,
    })),
    ...pagesOf(call, course).map(({ id, title, slug, todoAt }) => ({
      type: 'wiki_page',
      id,
      title,
      at: todoAt,
      url: `pages/${encodeURIComponent(slug)}`,
      fields: { todo_date: stamp(todoAt), url: slug },
    })),
  ].map((plannable) => ({ ...plannable, course }));
}

function personalPlannables(call: Call): Plannable[] {
  const { notes = [], personalEvents = [] } = call.quirks;
  return [
    ...personalEvents.map((event) => eventPlannable(call, event)),
    ...notes.map(({ details = null, courseId, ...note }) => ({
      ...note,
      type: 'planner_note',
      course: call.campus.courses.find(({ id }) => id === courseId),
      fields: { details, todo_date: stamp(note.at), course_id: courseId ? wireId(call, courseId) : null },
    })),
  ];
}

function plannableJson(
  call: Call,
  { type, id, title, at, course, url, fields, submissions, done }: Plannable,
): object {
  return {
    ...(course && { context_type: 'Course', course_id: wireId(call, course.id), context_name: course.name }),
    plannable_type: type,
    plannable_id: wireId(call, id),
    plannable_date: stamp(at),
    plannable: { id: wireId(call, id), title, ...fields },
    planner_override: done ? { marked_complete: true, dismissed: false } : null,
    submissions: submissions ?? false,
    new_activity: false,
    html_url: url && course && !URL.canParse(url) ? `/courses/${urlId(call, course.id)}/${url}` : url,
  };
}

function plannerItems(call: Call): Reply {
  if (call.quirks.limitedAccess) refuse('unauthorized');
  const [start, end] = [dateParam(call, 'start_date'), dateParam(call, 'end_date')];
  const reach = (start ?? end) ? 3653 * DAY : 14 * DAY;
  const from = start ?? call.campus.now - reach;
  const to = end ?? call.campus.now + reach;

  const codes = params(call, 'context_codes');
  const named = codes
    .filter((code) => code.startsWith('course_'))
    .map(
      (code) =>
        openCourses(call).find(({ id }) => id === campusId(code.slice('course_'.length))) ??
        refuse('unauthorized'),
    );
  const rows = [
    ...(codes.length > 0 ? named : activeCourses(call)).flatMap((course) =>
      coursePlannables(call, course, from),
    ),
    ...(codes.length === 0 || codes.length > named.length ? personalPlannables(call) : []),
  ]
    .filter(({ at = NaN }) => from <= at && at <= to)
    .sort((a, b) => Number(a.at) - Number(b.at));

  const reply = paged(call, rows, (row) => plannableJson(call, row));
  const etag = `W/"${createHash('sha1')
    .update(reply.body ?? '')
    .digest('hex')}"`;
  return call.headers['if-none-match'] === etag
    ? { status: 304, headers: { etag } }
    : { ...reply, headers: { ...reply.headers, etag } };
}

export const plannerRoutes: Route[] = [api('planner/items', plannerItems)];

import type { Observation, Submission } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { DAY } from '../../../model/when.ts';
import { when } from '../../item-fields.ts';
import { titleOf } from './fields.ts';
import { plainText, webUrl } from './rich-text.ts';
import { distinct, type Run } from './run.ts';
import * as wire from './wire.ts';

const LOOK_BACK = 28 * DAY;
const LOOK_AHEAD = 180 * DAY;

const REVIEW_STATES = new Map<string | undefined, Submission['state']>([
  ['assigned', 'unsubmitted'],
  ['completed', 'submitted'],
]);

/** The planner alone has the student's own notes, peer reviews, pages to read by a date, and ticks. */
export async function readPlanner({ api, now, root }: Run): Promise<Listing<Observation>> {
  const window = { from: now - LOOK_BACK, to: now + LOOK_AHEAD };
  const { items, problem } = await api.all(wire.plannerItem, 'the planner', '/planner/items', {
    start_date: new Date(window.from).toISOString(),
    end_date: new Date(window.to).toISOString(),
  });
  return listingOf(distinct(items.flatMap((row) => observe(row, root) ?? [])), [problem], window);
}

function observe(row: wire.PlannerItem, root: string): Observation | undefined {
  const { plannable_id: id, plannable } = row;
  const ticked = row.planner_override?.marked_complete ? true : undefined;
  const common = {
    title: titleOf(plannable?.title),
    course: row.course_id ?? plannable?.course_id,
    url: webUrl(row.html_url, root),
    // The date inside `plannable` may lack the student's own extension.
    dates: { due: when(row.plannable_date) },
  };
  const task = (key: string, prefix: string, state: Submission['state']): Observation => ({
    ...common,
    key,
    kind: 'task',
    title: prefix + common.title,
    submission: { state, ticked },
  });
  const work = (kind: 'assignment' | 'quiz' | 'discussion'): Observation | undefined => {
    // A group's discussion is a copy of one in its course.
    if (!common.course) return undefined;
    const assignment = kind === 'assignment' ? id : plannable?.assignment_id;
    const key = assignment ? `assignment:${assignment}` : `${kind}:${id}`;
    return { ...common, key, kind, origin: 'calendar', submission: ticked && { state: 'unknown', ticked } };
  };

  switch (row.plannable_type) {
    case 'assignment':
      return work('assignment');
    case 'quiz':
      return work('quiz');
    case 'discussion_topic':
      return work('discussion');
    case 'planner_note':
      return { ...task(`planner-note:${id}`, '', 'unsubmitted'), body: plainText(plannable?.details) };
    case 'assessment_request':
      return task(
        `peer-review:${id}`,
        'Peer review: ',
        REVIEW_STATES.get(plannable?.workflow_state) ?? 'unknown',
      );
    case 'wiki_page':
      return task(`page-to-do:${id}`, 'Read: ', 'unknown');
    default:
      // Announcements and events are no deadlines, and checkpoints come with their assignment.
      return undefined;
  }
}

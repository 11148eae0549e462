import type { Observation } from '../../../model/item.ts';
import { listingOf, type Listing, type Scope } from '../../../model/listing.ts';
import type { Course } from './course.ts';
import type { CrossCourse } from './cross-course.ts';
import { markdownOf } from './prose.ts';
import { BETWEEN_SIGNS, unlessUnchanged } from './revisit.ts';
import { entriesOf, joined } from './side-reads.ts';
import { datesOf, headingOf } from './tools.ts';
import { checklist, checklistItem } from './wire/coursework.ts';

/** A checklist's dates are in the calendar too, which tells when to look. The student's ticks are not exposed. */
export async function readChecklists(
  course: Course,
  scope: Scope,
  cross: CrossCourse,
): Promise<Listing<Observation>> {
  const { items: events } = await entriesOf(() => cross.calendar(course));
  const signs = events.filter(({ AssociatedEntity }) =>
    AssociatedEntity?.AssociatedEntityType.includes('Checklist'),
  );
  return unlessUnchanged(course, scope, { signs, every: BETWEEN_SIGNS }, async () => {
    const checklists = await course.api.linked(course.route('checklists/', 'the checklists'), checklist);
    const lists = checklists.items.map(async ({ ChecklistId, Name: Checklist }) => {
      const route = course.route(`checklists/${ChecklistId}/items/`, 'a checklist');
      const { items, problem } = await entriesOf(() => course.api.linked(route, checklistItem));
      const tasks = items.map(({ ChecklistItemId, Name, Description, DueDate }): Observation => ({
        ...headingOf(course, 'checklist-item', ChecklistItemId, Name),
        body: markdownOf(course, Description),
        dates: datesOf(undefined, DueDate),
        facts: { Checklist },
      }));
      return { items: tasks, problem };
    });
    const { items, problem } = joined(await Promise.all(lists));
    return listingOf(items, [checklists.problem, problem]);
  });
}

import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { exactly } from '../../../model/when.ts';
import { withoutSecrets } from '../../../readers/html/secrets.ts';
import { attempt } from '../../source-error.ts';
import { activityKey, datesFor, datesOf, moduleItem } from './activity.ts';
import type { Run } from './catalogue.ts';
import { attachments, linkedFiles, withContent } from './files.ts';
import { filled, plain } from './text.ts';
import type { Module, Section } from './wire/activities.ts';

/** Activities that stay on Moodle's to-do list exactly until they are answered. */
const ANSWERED_ONCE = ['choice', 'feedback'];

const sectionKey = ({ id }: Section): ItemKey => `section:${id}`;

export async function readOutline(run: Run, course: CourseInfo): Promise<Listing<Observation>> {
  const { items, problem } = await run.catalogue.sections(course);
  const sections = items.filter(({ visible, uservisible }) => visible || uservisible);
  const isNested = ({ component }: Section): boolean => component === 'mod_subsection';

  function childKey({ id, modname, instance }: Module): ItemKey[] {
    if (modname !== 'subsection') return [activityKey(id)];
    return sections.filter((section) => isNested(section) && section.itemid === instance).map(sectionKey);
  }

  const observations = sections.flatMap((section, position) => {
    const item: Observation = {
      key: sectionKey(section),
      kind: 'module',
      title: plain(section.name),
      position: isNested(section) ? undefined : position,
      locked: !section.uservisible || undefined,
      facts: filled({ Restriction: plain(section.availabilityinfo) }),
      children: section.modules.flatMap(childKey),
    };
    const activities = section.modules.filter(({ modname }) => modname !== 'subsection');
    return [
      ...described(run, item, section.summary),
      ...activities.flatMap((module) => outlineEntry(run, module)),
    ];
  });
  return listingOf(observations, [problem]);
}

function described({ root }: Run, item: Observation, html: string): Observation[] {
  return withContent(root, item, html, attachments(root, item.key, 'intro', linkedFiles(root, html)));
}

/** Kinds with a list of their own get a thin sighting. Of a link or a plug-in, the course page is all we read. */
function outlineEntry(run: Run, module: Module): Observation[] {
  const item = moduleItem(run.root, module);
  const address = module.contents.find(({ type }) => type === 'url')?.fileurl;
  const facts = filled({
    Address: module.uservisible && address && withoutSecrets(address),
    Restriction: !module.uservisible && plain(module.availabilityinfo),
  });
  const isAllWeRead = (item.kind === 'link' || item.kind === 'task') && module.uservisible;
  return isAllWeRead ? described(run, { ...item, facts }, module.description) : [{ ...item, facts }];
}

/** The course page dates every kind of activity, and restricted work, which is in no list and no calendar. */
export async function readActivityDates(run: Run, course: CourseInfo): Promise<Listing<Observation>> {
  const { items: modules, problem } = await run.catalogue.modules(course);
  const dated = new Map<ItemKey, Observation>();
  for (const { item, role, at } of modules.flatMap((module) => datesOf(run.root, module))) {
    dated.set(item.key, {
      ...item,
      dates: { ...dated.get(item.key)?.dates, ...datesFor(role, exactly(at)) },
    });
  }
  const awaitingAnswer = modules.filter(
    ({ modname, uservisible, dates }) =>
      ANSWERED_ONCE.includes(modname) &&
      uservisible &&
      dates.some(({ timestamp = 0 }) => timestamp > run.now),
  );
  // Being off the list proves nothing, so without it the state is merely unknown.
  const { value: toDo } = awaitingAnswer.length > 0 ? await attempt(() => run.catalogue.toDo()) : {};
  const unanswered = new Set(
    awaitingAnswer.filter(({ id }) => toDo?.has(id)).map(({ id }) => activityKey(id)),
  );
  const items = [...dated.values()].map((item): Observation => ({
    ...item,
    submission: unanswered.has(item.key) ? { state: 'unsubmitted' } : undefined,
  }));
  return listingOf(items, [problem]);
}

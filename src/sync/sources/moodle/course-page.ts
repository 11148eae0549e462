import type { CourseInfo } from '../../../model/course.ts';
import type { ItemKey, Observation } from '../../../model/item.ts';
import { listingOf, type Listing } from '../../../model/listing.ts';
import { exactly } from '../../../model/when.ts';
import { withoutSecrets } from '../../../readers/html/secrets.ts';
import { labelled } from '../../item-fields.ts';
import { attempt } from '../../source-error.ts';
import { activityKey, datesFor, datesOf, moduleItem } from './activity.ts';
import type { Run } from './catalogue.ts';
import { noteWork } from './feed-notes.ts';
import { attachments, linkedFiles, withContent } from './files.ts';
import { listingFrom } from './reading.ts';
import { plain } from './text.ts';
import type { Module, Section } from './wire/activities.ts';

/** Activities that stay on Moodle's to-do list exactly until they are answered. */
const ANSWERED_ONCE = ['choice', 'feedback'];

/** Moodle gathers what the student can reach in hidden sections into one of its own, with this id in every course. */
const UNLISTED = -1;

export async function readOutline(run: Run, course: CourseInfo): Promise<Listing<Observation>> {
  const { items, problem } = await run.catalogue.sections(course);
  const sections = items.filter(({ id, visible, uservisible, modules }) =>
    id === UNLISTED ? modules.length > 0 : visible || uservisible,
  );
  const sectionKey = ({ id }: Section): ItemKey =>
    id === UNLISTED ? `unlisted:${course.key}` : `section:${id}`;
  const isNested = ({ component }: Section): boolean => component === 'mod_subsection';

  function childKey({ id, modname, instance }: Module): ItemKey[] {
    if (modname !== 'subsection') return [activityKey(id)];
    return sections.filter((section) => isNested(section) && section.itemid === instance).map(sectionKey);
  }

  const observations = sections.flatMap((section, position) => {
    const item: Observation = {
      key: sectionKey(section),
      kind: 'module',
      title: section.id === UNLISTED ? 'Not shown on the course page' : plain(section.name),
      position: isNested(section) ? undefined : position,
      locked: !section.uservisible || undefined,
      facts: labelled({ Restriction: plain(section.availabilityinfo) }),
      children: section.modules.flatMap(childKey),
    };
    // Dated activities are left to `readActivityDates`, so that a quick sync sees one being deleted.
    const undated = section.modules.filter(
      (module) => module.modname !== 'subsection' && datesOf(run.root, module).length === 0,
    );
    return [
      ...described(run, item, section.summary),
      ...undated.flatMap((module) => outlineEntry(run, module)),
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
  const facts = labelled({
    Address: module.uservisible && address && withoutSecrets(address),
    Restriction: !module.uservisible && plain(module.availabilityinfo),
  });
  const isAllWeRead = (item.kind === 'link' || item.kind === 'task') && module.uservisible;
  return isAllWeRead ? described(run, { ...item, facts }, module.description) : [{ ...item, facts }];
}

/** The course page dates every kind of activity, and restricted work, which is in no list and no calendar. */
export async function readActivityDates(run: Run, course: CourseInfo): Promise<Listing<Observation>> {
  const { items: modules, problem } = await run.catalogue.modules(course);
  const dated = modules.filter((module) => datesOf(run.root, module).length > 0);
  noteWork(
    run.memory,
    course.key,
    dated.map((module) => moduleItem(run.root, module)),
  );
  const readings = dated.map(async (module) => {
    const items = new Map(outlineEntry(run, module).map((entry) => [entry.key, entry]));
    const submission = (await isUnanswered(run, module)) ? ({ state: 'unsubmitted' } as const) : undefined;
    for (const { item, role, at } of datesOf(run.root, module)) {
      const entry = items.get(item.key) ?? item;
      items.set(item.key, {
        ...entry,
        submission,
        dates: { ...entry.dates, ...datesFor(role, exactly(at)) },
      });
    }
    return { items: [...items.values()] };
  });
  return listingFrom(readings, problem);
}

/** Being off the to-do list proves nothing, so the state is otherwise left unknown. */
async function isUnanswered(run: Run, { id, modname, uservisible, dates }: Module): Promise<boolean> {
  const isOpen = uservisible && dates.some(({ timestamp = 0 }) => timestamp > run.now);
  if (!isOpen || !ANSWERED_ONCE.includes(modname)) return false;
  return (await attempt(() => run.catalogue.toDo())).value?.has(id) ?? false;
}
